//! The panels of Maze mode.

mod bar;
mod card;
mod legend;
mod marks;
mod pointer;
mod presenter;
mod program;
mod side;
mod solvers;
mod stage;
mod status;

use bevy::prelude::App;

use super::MODE;
use crate::app::ui::slots::{self, Slot};

pub fn plugin(app: &mut App) {
    slots::fill_status(app, MODE, status::status);
    slots::fill(app, MODE, Slot::Side, side::side_ui);
    slots::fill(app, MODE, Slot::Stage, stage::stage_ui);
    slots::note_one_board(app, MODE);
    slots::fill(app, MODE, Slot::Bar, bar::bar_ui);
    slots::fill(app, MODE, Slot::Menu(msgid!("Learn")), bar::learn_ui);
    slots::fill(app, MODE, Slot::Menu(msgid!("View")), bar::view_ui);
    slots::fill(app, MODE, Slot::Menu(msgid!("File")), bar::file_ui);
}
