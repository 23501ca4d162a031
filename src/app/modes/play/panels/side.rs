//! The drawer, which has any speed and board, and what is said of the game outside the window.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use tailchaser_common::words::capitalised;

use crate::app::{
    board::{controls, history::UNDO, words},
    core::{requests::Requests, settings::Settings},
    files::{links::COPY_LINK, save::SAVE_REPLAY},
    modes::play::session::PlayReadOnly,
    ui::{
        slots::Status,
        transport::speed_ui,
        widgets::{item_ui, section_ui},
    },
};

pub fn status(play: Single<PlayReadOnly>) -> Status {
    let game = &play.board.game;
    let headline = match words::ending(game) {
        Some(ending) if play.attempt.is_new_best(play.board) => {
            tr!("{ending}. {new_best}!", new_best = capitalised(play.attempt.name_of_best(play.board, true)))
        }
        Some(ending) => ending,
        None if play.play_state().waits_for_key => tr!("Your turn").to_owned(),
        None => words::by_hand(game, play.clock.countdown()),
    };
    Status { title: words::title(game, play.clock.paused), ..Status::plain(headline, "") }
}

pub fn side_ui(
    InMut(ui): InMut<Ui>,
    play: Single<PlayReadOnly>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    section_ui(ui, tr!("Game"));
    speed_ui(ui, play.clock.speed, &mut requests);
    controls::restart_ui(ui, &mut requests);
    controls::start_ui(ui, &play.session.setup.start, &mut requests);
    controls::overlays_ui(ui, tr!("Hints, for no record"), play.overlays.hints, &settings.palette(), &mut requests);
}

pub fn file_ui(InMut(ui): InMut<Ui>, mut requests: ResMut<Requests>) {
    item_ui(ui, tr!("Save replay…"), SAVE_REPLAY, &mut requests);
    item_ui(ui, tr!("Copy link"), COPY_LINK, &mut requests);
    item_ui(ui, tr!("Previous game"), UNDO, &mut requests);
}
