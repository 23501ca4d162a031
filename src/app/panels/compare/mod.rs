//! The panels of Compare mode.

pub(super) mod benchmark;
mod plots;
pub(super) mod race;
mod results;

use bevy_egui::egui::Ui;

use super::widgets::tabs_ui;
use crate::app::{
    intent::{Intent, Intents},
    mode::Mode,
};

fn pages_ui(ui: &mut Ui, mode: Mode, intents: &mut Intents) {
    let pages = [("Race", Mode::Race), ("Benchmark", Mode::Benchmark)];
    if let Some(index) = tabs_ui(ui, &pages.map(|(name, page)| (name, page == mode))) {
        intents.push(Intent::SetMode(pages[index].1));
    }
}
