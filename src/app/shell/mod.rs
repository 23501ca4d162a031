//! The window round the modes: its layout, tabs, help and settings, its title, and its sleep.

mod about;
pub mod backup;
mod bar;
mod dialogs;
mod help;
mod history;
mod idle;
mod keyboard;
pub mod layout;
mod preferences;
mod question;
mod screen;
mod side_panel;
mod status_bar;
mod window_info;

use bevy::prelude::*;

use super::core::{
    keys::{self, Shortcut},
    mode::SwitchMode,
    quit::Quit,
};

pub fn plugin(app: &mut App) {
    keys::bind(app, None, msgid!("Pictures and clips")).key(dialogs::EXPORT_OPTIONS);
    keys::bind(app, None, msgid!("Files")).key(dialogs::HISTORY);
    keys::bind(app, None, msgid!("Window"))
        .key(Shortcut::new("M", msgid!("Next mode"), SwitchMode::Next))
        .key(side_panel::TOGGLE)
        .key(dialogs::KEYS)
        .key(dialogs::SETTINGS)
        .key(preferences::FULL_SCREEN)
        .key(dialogs::ESCAPE)
        .key(Shortcut::new("Ctrl+Q", msgid!("Quit"), Quit::NOW));
    app.add_plugins((side_panel::plugin, dialogs::plugin, preferences::plugin, window_info::plugin, backup::plugin));
}

/// What needs a real screen.
pub fn screen_plugin(app: &mut App) {
    app.add_plugins((screen::plugin, keyboard::plugin, idle::plugin));
}
