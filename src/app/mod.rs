//! The window. This is the only module that knows Bevy or egui.
//!
//! Keys and panels only record [intent](intent::Intent). One system applies it, the ticks that are
//! due run, and the result is painted.

mod action;
mod apply;
mod arena;
mod clock;
mod dialog;
mod frame_rate;
mod input;
mod intent;
mod notices;
mod panels;
mod platform;
mod screens;
mod screenshot;
mod snake;
mod steering;
#[cfg(test)]
mod tests;
mod tick;
mod title;

use bevy::prelude::*;

pub(crate) use self::snake::Setup;
use crate::{playthrough::Speed, replay::Replay};

/// What the window opens with.
pub(crate) struct Launch {
    pub setup: Setup,
    pub speed: Option<Speed>,
    pub replay: Option<Replay>,
}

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
pub(crate) fn run(launch: Launch) -> anyhow::Result<()> {
    let mut app = App::new();
    add_simulation(&mut app, launch)?;
    platform::open_window(&mut app)?;
    app.add_plugins((
        panels::plugin,
        screens::plugin,
        snake::render::plugin,
        screenshot::plugin,
        title::plugin,
        frame_rate::plugin,
    ));
    platform::run(app)
}

/// Everything that works without a screen.
fn add_simulation(app: &mut App, launch: Launch) -> anyhow::Result<()> {
    use FrameSystems::{Apply, Input, Paint, Show, Tick};
    app.insert_resource(snake::SnakeMode::launch(launch)?)
        .configure_sets(Update, (Input, Apply, Tick, Paint, Show).chain())
        .add_plugins((input::plugin, apply::plugin, notices::plugin, tick::plugin, snake::plugin));
    Ok(())
}
