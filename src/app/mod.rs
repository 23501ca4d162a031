//! The window. This is the only module that knows Bevy or egui.
//!
//! Keys and panels only record [intent](intent::Intent). One system applies it, the ticks that are
//! due run, and the result is painted.

mod action;
mod apply;
mod arena;
mod board;
mod capture;
mod clock;
mod compare;
mod dialog;
mod frame_rate;
mod idle;
mod input;
mod intent;
mod job;
mod maze;
mod mode;
mod modes;
mod notices;
mod paint;
mod panels;
mod platform;
mod screens;
mod settings;
mod setup;
mod sheets;
mod snake;
mod steering;
#[cfg(test)]
mod tests;
mod tick;
mod transport;
mod window;

use std::path::PathBuf;

use anyhow::Result;
use bevy::prelude::*;

use self::{
    notices::Notices,
    settings::{Settings, SettingsFile},
    setup::Setup,
};
use crate::launch::Launch;

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FrameSystems {
    Input,
    Apply,
    Tick,
    Paint,
    Show,
}

/// Opens the window, and returns when it is closed.
pub(crate) fn run(launch: Launch) -> Result<()> {
    let mut app = App::new();
    add_simulation(&mut app, launch, SettingsFile::usual_path())?;
    platform::open_window(&mut app)?;
    app.add_plugins((
        panels::plugin,
        paint::plugin,
        screens::plugin,
        capture::plugin,
        window::plugin,
        idle::plugin,
        frame_rate::plugin,
    ));
    platform::run(app)
}

/// Everything that works without a screen.
fn add_simulation(app: &mut App, launch: Launch, settings_path: Option<PathBuf>) -> Result<()> {
    use FrameSystems::{Apply, Input, Paint, Show, Tick};
    let (file, settings, complaint): (SettingsFile, Settings, _) = SettingsFile::load(settings_path);
    modes::insert(app, launch, &settings)?;
    app.insert_resource(file)
        .insert_resource(settings)
        .configure_sets(Update, (Input, Apply, Tick, Paint, Show).chain())
        .add_plugins((input::plugin, apply::plugin, notices::plugin, settings::plugin, tick::plugin))
        .add_plugins((snake::plugin, maze::plugin, compare::plugin));
    if let Some(complaint) = complaint {
        app.world_mut().resource_mut::<Notices>().failure(&complaint);
    }
    Ok(())
}
