//! The window round the modes: its layout, tabs, help and settings, its facade, and its sleep.

mod about;
mod bar;
mod facade;
mod fold;
mod frame_rate;
mod help;
mod history;
mod idle;
pub mod layout;
mod preferences;
mod question;
mod screen;
mod sheets;
mod side;
mod strip;

use bevy::prelude::*;

use super::core::{
    keys::{self, Shortcut},
    mode::SwitchMode,
    quit::Quit,
};

pub fn plugin(app: &mut App) {
    keys::bind(app, None, "Pictures and clips").key(sheets::EXPORT_OPTIONS);
    keys::bind(app, None, "Files").key(sheets::HISTORY);
    keys::bind(app, None, "Window")
        .key(Shortcut::new("M", "Next mode", SwitchMode::Next))
        .key(fold::FOLD)
        .key(sheets::KEYS)
        .key(sheets::SETTINGS)
        .key(preferences::FULL_SCREEN)
        .key(sheets::ESCAPE)
        .key(Shortcut::new("Ctrl+Q", "Quit", Quit::NOW));
    app.add_plugins((fold::plugin, sheets::plugin, preferences::plugin, facade::plugin));
}

/// What needs a real screen.
pub fn screen_plugin(app: &mut App) {
    app.add_plugins((screen::plugin, idle::plugin, frame_rate::plugin));
}
