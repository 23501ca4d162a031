//! The window. This is the only module that knows Bevy or egui.
//!
//! Keys and panels only record [requests](core::requests). Those are carried out in order, the ticks that are
//! due run, the panels lay the window out, and the boards are drawn in the room that they leave.

// Imports point up this list and never down.
mod platform;

mod tasks;

mod core;

mod ui;

mod board;

mod sound;

mod records;

mod files;

mod capture;

mod editor;

mod modes;

mod shell;

#[cfg(test)]
mod tests;

use anyhow::Result;
use bevy::prelude::App;

use self::platform::Platform;
use crate::launch::Launch;

/// Opens the window, and on the desktop returns when it is closed.
pub(crate) fn run(launch: Launch) -> Result<()> {
    #[cfg(target_arch = "wasm32")]
    if !platform::is_page() {
        platform::worker::serve(tasks::run_by_name);
        return Ok(());
    }
    let mut app = App::new();
    prepare(&mut app, launch, Platform::for_window())?;
    platform::display::open(&mut app)?;
    app.add_plugins((program, board::rendering::plugin, sound::speaker_plugin, shell::screen_plugin));
    platform::display::run(app)
}

/// Reads the settings and sets the first board up, so that a bad flag opens no window.
fn prepare(app: &mut App, mut launch: Launch, platform: Platform) -> Result<()> {
    // What goes wrong with the settings is told before their own language is known.
    launch.language.unwrap_or(platform.language).speak();
    let settings = core::settings::load(app, &platform);
    core::language::begin(app, launch.language, &settings, &platform);
    app.insert_resource(board::setup::Setup::new(&launch, &settings)?);
    launch.is_plain = launch.asks_nothing();
    app.insert_resource(core::Launched(launch)).insert_resource(platform);
    Ok(())
}

/// Everything that works without a screen.
fn program(app: &mut App) {
    app.add_plugins((core::plugin, ui::plugin, board::plugin, sound::plugin, records::plugin));
    app.add_plugins((files::plugin, capture::plugin, editor::plugin, modes::plugin, shell::plugin));
}
