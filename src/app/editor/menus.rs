//! The Learn menu: the lessons, the exercises, and the user's own code.

use bevy_egui::egui::{Button, Ui, containers::menu::is_in_menu};

use super::{Editor, OpenCode, draft, opening::OpenDraft};
use crate::{
    app::{
        core::{
            course::{OpenExercise, OpenLesson},
            requests::Requests,
            settings::Settings,
        },
        ui::{
            cards::{course_ui, step_ui},
            widgets::{named, section_ui},
        },
    },
    exercise::{COURSE, CourseExercise, Subject},
    lesson::LessonId,
    link::CodeLink,
};

/// In a narrower window the exercises stand under the lessons.
const MIN_WIDTH_FOR_COLUMNS: f32 = 700.0;
const COLUMN_WIDTH: f32 = 250.0;

/// `lesson` names the one under way.
pub fn learn_ui(ui: &mut Ui, lesson: Option<&str>, editor: &Editor, settings: &Settings, requests: &mut Requests) {
    if ui.ctx().viewport_rect().width() < MIN_WIDTH_FOR_COLUMNS || !is_in_menu(ui) {
        course_ui(ui, lesson, settings, requests);
        return code_ui(ui, editor, settings, requests);
    }
    ui.set_width(2.0 * COLUMN_WIDTH);
    ui.columns_const(|[left, right]| {
        course_ui(left, lesson, settings, requests);
        code_ui(right, editor, settings, requests);
    });
}

fn code_ui(ui: &mut Ui, editor: &Editor, settings: &Settings, requests: &mut Requests) {
    let is_done = |key: &String| settings.exercises_done.get(key) == Some(&true);
    let next = COURSE.iter().find(|entry| !is_done(&draft::course_key(entry))).map(|entry| entry.name);
    let mut last_subject = None;
    for entry in &COURSE {
        if last_subject.replace(entry.subject()) != Some(entry.subject()) {
            section_ui(
                ui,
                [tr!("Maze exercises, in Python"), tr!("Snake exercises, in Python")][entry.subject() as usize],
            );
        }
        let (key, is_next) = (draft::course_key(entry), next == Some(entry.name));
        let step = step_ui(ui, entry.number(), entry.title(), [is_done(&key), is_next, editor.open == Some(key)]);
        requests.send_if(step.clicked(), OpenExercise(entry));
    }
    section_ui(ui, tr!("Your own code"));
    for (text, subject) in [(tr!("Write a maze solver"), Subject::Maze), (tr!("Write a snake"), Subject::Snake)] {
        let button = Button::new(text).selected(editor.open == Some(draft::own_key(subject)));
        requests.send_if(ui.add(button).clicked(), OpenCode(CodeLink::own(subject), None));
    }
    let has_own_entry = |key: &str| key.starts_with("exercise-") || key.starts_with("my-");
    for draft in editor
        .drafts
        .iter()
        .filter(|draft| !has_own_entry(&draft.key) && (draft.is_written_in() || draft.key.starts_with("task-")))
    {
        let button = Button::new(draft.title()).selected(editor.open.as_ref() == Some(&draft.key)).truncate();
        let button = button.shortcut_text(if is_done(&draft.key) { "✔" } else { "" });
        requests.send_if(named(ui.add(button), draft.title()).clicked(), OpenDraft(draft.key.clone()));
    }
}

/// For a side panel: the first lesson and exercise that are not done, and the editor.
pub fn next_steps_ui(ui: &mut Ui, subject: Subject, settings: &Settings, requests: &mut Requests) {
    let is_due = |lesson: &LessonId| {
        matches!(lesson, LessonId::Maze(_)) == (subject == Subject::Maze)
            && settings.lessons_done.get(lesson.name()) != Some(&true)
    };
    section_ui(ui, tr!("Next"));
    ui.columns_const(|[left, right]| {
        if let Some(lesson) = LessonId::all().find(is_due) {
            let button =
                left.vertical_centered_justified(|ui| ui.add(Button::new(tr!("Take a lesson")).selected(true))).inner;
            requests.send_if(button.on_hover_text(lesson.title()).clicked(), OpenLesson(lesson));
        }
        let is_due = |entry: &&CourseExercise| {
            entry.subject() == subject && settings.exercises_done.get(&draft::course_key(entry)) != Some(&true)
        };
        if let Some(entry) = COURSE.iter().find(is_due) {
            let button = right.vertical_centered_justified(|ui| ui.button(tr!("Python exercise"))).inner;
            requests.send_if(button.on_hover_text(entry.title()).clicked(), OpenExercise(entry));
        }
    });
    ui.vertical_centered_justified(|ui| {
        let button = ui.button(tr!("Write your own, or make an exercise"));
        requests.send_if(
            button.on_hover_text(tr!("In Python, beside the board")).clicked(),
            OpenCode(CodeLink::own(subject), None),
        );
    });
}

/// For a File menu.
pub fn write_item_ui(ui: &mut Ui, subject: Subject, requests: &mut Requests) {
    let item = ui.button([tr!("Write your own solver"), tr!("Write your own snake")][subject as usize]);
    requests.send_if(
        item.on_hover_text(tr!("In Python, in an editor beside the board")).clicked(),
        OpenCode(CodeLink::own(subject), None),
    );
}
