//! The card that says what a lesson's strategy is about to get wrong.

use bevy_egui::egui::{Button, Frame, Margin, Panel, RichText, Ui};

use crate::{
    app::{
        action::Action,
        intent::{Intent, Intents},
        panels::widgets::button_ui,
    },
    lesson::{LESSONS, Lesson},
};

/// In less room the card would leave none for the board.
const LEAST_SIDE: f32 = 320.0;

pub(super) fn ui(ui: &mut Ui, lesson: &Lesson, intents: &mut Intents) {
    if ui.available_size().min_elem() < LEAST_SIDE {
        return;
    }
    let card = Frame::new().fill(ui.visuals().panel_fill).corner_radius(10).inner_margin(12);
    let card = card.outer_margin(Margin { left: 16, right: 16, top: 6, bottom: 0 });
    Panel::top("lesson").resizable(false).show_separator_line(false).frame(card).show(ui, |ui| {
        ui.label(RichText::new(format!("Lesson: {}", lesson.title)).size(16.0).color(ui.visuals().hyperlink_color));
        ui.label(lesson.why);
        ui.horizontal_wrapped(|ui| {
            let cure = ui.add(Button::new(format!("Let {} try", lesson.cure)).selected(true));
            if cure
                .on_hover_text("Go back to the lesson's position, and see what the cure would do. Space plays on")
                .clicked()
            {
                intents.push(Intent::Cure);
            }
            let again = ui.button("Try again").on_hover_text("Go back to the lesson's position");
            if let Some(index) =
                LESSONS.iter().position(|other| other.title == lesson.title).filter(|_| again.clicked())
            {
                intents.push(Intent::Lesson(index));
            }
            button_ui(ui, "Close", Action::Dismiss, intents);
        });
    });
}
