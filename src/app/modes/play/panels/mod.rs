//! The panels of Play mode.

mod end_card;
mod options;
mod record_list;
mod score;
mod side;
mod stage;

use bevy::prelude::App;

use super::MODE;
use crate::app::ui::slots::{self, Slot};

pub fn plugin(app: &mut App) {
    slots::fill_status(app, MODE, side::status);
    slots::fill(app, MODE, Slot::Side, side::side_ui);
    slots::fill(app, MODE, Slot::Stage, stage::stage_ui);
    slots::fill(app, MODE, Slot::Menu(msgid!("File")), side::file_ui);
}
