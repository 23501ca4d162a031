//! Cards beside a board, and the list of lessons.

use bevy_egui::egui::{AsIdSalt, Button, Response, RichText, ScrollArea, Ui};
use tailchaser_render::scene::Palette;

use super::{
    alerts,
    theme::rgb,
    widgets::{named, prose, section_ui, text_scale},
};
use crate::{
    app::core::{
        course::OpenLesson,
        requests::{Request, Requests},
        settings::Settings,
    },
    lesson::{Feedback, LessonId},
};

/// Each card keeps its own place, so a new text is read from its top.
pub fn card_ui(ui: &mut Ui, (section, title): (&str, &str), page: impl AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt((title, page)).auto_shrink([false, true]).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 7.0;
        section_ui(ui, section);
        ui.label(RichText::new(title).size(17.0 * text_scale(ui)).color(ui.visuals().hyperlink_color));
        contents(ui);
    });
}

pub fn lesson_card_ui(ui: &mut Ui, lesson: LessonId, page: impl AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    let section = tr!("Lesson {number} of {count}", number = lesson.number(), count = LessonId::all().count());
    card_ui(ui, (&section, lesson.title()), page, contents);
}

pub fn feedback_ui(ui: &mut Ui, Feedback { is_right, text }: &Feedback, palette: &Palette) {
    let colour = if *is_right { palette.success } else { palette.danger };
    alerts::label_ui(ui, prose(ui, text, 14.0).color(rgb(colour)));
}

/// The first is the one to press next, if `leads`.
pub fn buttons_ui(ui: &mut Ui, buttons: Vec<(String, Request)>, leads: bool, requests: &mut Requests) {
    ui.horizontal_wrapped(|ui| {
        for (index, (text, request)) in buttons.into_iter().enumerate() {
            requests.send_if(ui.add(Button::new(text).selected(leads && index == 0)).clicked(), request);
        }
    });
}

/// Every lesson, as entries of a menu. `open` names the one under way.
pub fn course_ui(ui: &mut Ui, open: Option<&str>, settings: &Settings, requests: &mut Requests) {
    let is_done = |lesson: LessonId| settings.lessons_done.get(lesson.name()) == Some(&true);
    let next = LessonId::all().find(|&lesson| !is_done(lesson)).map(LessonId::number);
    let mut last_subject = "";
    for lesson in LessonId::all() {
        let (number, title) = (lesson.number(), lesson.title());
        if std::mem::replace(&mut last_subject, lesson.subject()) != lesson.subject() {
            section_ui(ui, lesson.subject());
        }
        let step = step_ui(ui, number, title, [is_done(lesson), next == Some(number), open == Some(lesson.name())]);
        requests.send_if(step.clicked(), OpenLesson(lesson));
    }
}

/// A lesson or an exercise, as an entry of a menu.
pub fn step_ui(ui: &mut Ui, number: usize, title: &str, [is_done, is_next, is_open]: [bool; 3]) -> Response {
    let (mark, name) = match is_done {
        true => ("✔", tr!("{title} (done)")),
        false => (if is_next { tr!("next") } else { "" }, title.to_owned()),
    };
    named(ui.add(Button::new(format!("{number}.  {title}")).selected(is_open).shortcut_text(mark)), &name)
}
