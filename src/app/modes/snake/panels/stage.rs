//! The board, with the lesson's card or the wave's queue beside it.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, CursorIcon, FontId, RichText, ScrollArea, Ui};

use crate::{
    app::{
        board::{controls, viewport::Viewport},
        core::requests::Requests,
        modes::snake::{lessons::Teach, session::SnakeReadOnly, wave::MoveFood},
        ui::{frontier, stage, widgets::section_ui},
    },
    lesson::Lesson,
};

const QUEUE_WIDTH: f32 = 170.0;
const LESSON_WIDTH: f32 = 290.0;

pub fn stage_ui(InMut(ui): InMut<Ui>, snake: Single<(SnakeReadOnly, &mut Viewport)>, mut requests: ResMut<Requests>) {
    let (snake, mut viewport) = snake.into_inner();
    match (&snake.session.wave, snake.session.lesson) {
        (Some(wave), _) => stage::aside_ui(ui, QUEUE_WIDTH, |ui| frontier::ui(ui, &wave.playback)),
        (None, Some(lesson)) => stage::aside_ui(ui, LESSON_WIDTH, |ui| lesson_ui(ui, lesson, &mut requests)),
        (None, None) => {}
    }
    let response = controls::board_ui(ui, stage::room(ui), &mut viewport, &mut requests);
    if let Some(count) = snake.clock.countdown() {
        let colour = ui.visuals().text_color().gamma_multiply(0.55);
        ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, count, FontId::proportional(120.0), colour);
    }
    let placement = viewport.placement(snake.board.position().size());
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let cell = pointer.and_then(|pointer| placement.cell_at(stage::physical_point(ui, pointer)));
    if let Some(cell) = cell.filter(|&cell| snake.seen().can_move_food_to(cell)) {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        if response.clicked() {
            requests.send(MoveFood(cell));
        }
    }
}

/// What the lesson's strategy is about to get wrong.
fn lesson_ui(ui: &mut Ui, lesson: &'static Lesson, requests: &mut Requests) {
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        section_ui(ui, "Lesson");
        ui.label(RichText::new(lesson.title).size(16.0).color(ui.visuals().hyperlink_color));
        ui.label(lesson.why);
        ui.add_space(4.0);
        let cure = Button::new(format!("Let {} try", lesson.cure)).selected(true);
        let buttons = [
            (cure, "Go back to the lesson's position, and see what the cure would do. Space plays on", Teach::Cure),
            (Button::new("Try again"), "Go back to the lesson's position", Teach::Start(lesson)),
            (Button::new("Close"), "End the lesson  [ Escape ]", Teach::End),
        ];
        ui.horizontal_wrapped(|ui| {
            for (button, tooltip, request) in buttons {
                if ui.add(button).on_hover_text(tooltip).clicked() {
                    requests.send(request);
                }
            }
        });
    });
}
