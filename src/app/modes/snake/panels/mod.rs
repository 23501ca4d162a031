//! The panels of Watch mode.

mod aside;
mod bar;
mod cards;
mod markers;
mod side;
mod stage;
mod status;

use bevy::prelude::App;

use super::MODE;
use crate::app::{
    board::controls,
    ui::slots::{self, Slot},
};

pub fn plugin(app: &mut App) {
    app.add_observer(status::toggle_tour);
    slots::fill_status(app, MODE, status::status);
    slots::fill(app, MODE, Slot::Side, side::side_ui);
    slots::fill(app, MODE, Slot::Stage, stage::stage_ui);
    slots::note_one_board(app, MODE);
    slots::fill(app, MODE, Slot::Bar, bar::bar_ui);
    slots::fill(app, MODE, Slot::Menu(msgid!("Learn")), bar::learn_ui);
    slots::fill(app, MODE, Slot::Menu(msgid!("View")), controls::view_ui);
    slots::fill(app, MODE, Slot::Menu(msgid!("File")), bar::file_ui);
}
