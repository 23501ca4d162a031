//! The bar at the foot, and its menus.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    app::{
        core::requests::Requests,
        files::{
            links::COPY_LINK,
            open::{OPEN, PASTE},
        },
        modes::snake::{
            control::UNDO,
            film::SAVE,
            lessons::Teach,
            session::{Session, SnakeReadOnly, Wave},
            wave::WAVE,
        },
        ui::{
            transport::{timeline_ui, transport_ui},
            widgets::{item_ui, switch_item_ui, zoom_items_ui},
        },
    },
    lesson::LESSONS,
};

pub fn bar_ui(InMut(ui): InMut<Ui>, snake: Single<SnakeReadOnly>, mut requests: ResMut<Requests>) {
    if let Some(Wave { playback, clock }) = &snake.session.wave {
        transport_ui(ui, !clock.paused, &mut requests);
        return timeline_ui(ui, playback.step() as u64, playback.step_count() as u64, &[], &mut requests);
    }
    let replay = snake.seen().replay();
    let switches: Vec<_> = replay.switches().iter().map(|switch| (switch.from_move, &*switch.name)).collect();
    transport_ui(ui, !snake.clock.paused && !snake.seen().has_ended(), &mut requests);
    timeline_ui(ui, snake.board.position().moves(), replay.move_count(), &switches, &mut requests);
}

pub fn learn_ui(InMut(ui): InMut<Ui>, session: Single<&Session>, mut requests: ResMut<Requests>) {
    for lesson in &LESSONS {
        if ui.button(lesson.title).on_hover_text("A position in which a strategy is about to fail").clicked() {
            requests.send(Teach::Start(lesson));
        }
    }
    ui.separator();
    switch_item_ui(ui, "BFS wave", session.wave.is_some(), WAVE, &mut requests);
}

pub fn view_ui(InMut(ui): InMut<Ui>, mut requests: ResMut<Requests>) {
    zoom_items_ui(ui, &mut requests);
}

pub fn file_ui(InMut(ui): InMut<Ui>, session: Single<&Session>, mut requests: ResMut<Requests>) {
    item_ui(ui, "Open…", OPEN, &mut requests);
    item_ui(ui, "Save replay…", SAVE, &mut requests);
    item_ui(ui, "Paste", PASTE, &mut requests);
    item_ui(ui, "Copy link", COPY_LINK, &mut requests);
    ui.add_enabled_ui(session.abandoned.is_some(), |ui| item_ui(ui, "Previous game", UNDO, &mut requests));
}
