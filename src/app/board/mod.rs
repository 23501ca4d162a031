//! Games of Snake as entities. Play and Snake have one each and a race up to four, and the same systems serve both.
//!
//! The rules stay inside [`Playthrough`](tailchaser_snake::playthrough::Playthrough), so that a seed gives the same game
//! with no window.

pub mod controls;
pub mod effects;
mod food;
pub mod game;
pub mod group;
mod guarantee;
pub mod history;
pub mod input;
pub mod legend;
mod movement;
pub mod overlays;
mod pathfinding;
pub mod rendering;
pub mod setup;
pub mod steering;
pub mod tick;
pub mod viewport;
pub mod words;

use bevy::prelude::*;
use tailchaser_render::scene::{OVERLAYS, OverlayChoice};
use tailchaser_snake::playthrough::Speed;

use self::{
    effects::Effects, game::Board, group::BoardGroup, history::History, overlays::ShownOverlays, steering::Steering,
    viewport::Viewport,
};
use super::core::{
    clock::Clock,
    keys,
    mode::{BelongsTo, Mode},
    zoom,
};
use crate::app::core::mode::SwitchMode;

pub fn plugin(app: &mut App) {
    app.add_observer(|back: On<setup::GoBack>, mut commands: Commands| commands.trigger(SwitchMode::To(back.0)));
    app.add_plugins((game::plugin, tick::plugin, input::plugin, pathfinding::PathfindingPlugin));
    app.add_plugins((movement::plugin, food::plugin, overlays::plugin, effects::plugin, viewport::plugin));
    app.add_plugins(history::plugin).add_observer(guarantee::start);
}

/// A game on the screen.
pub fn board(mode: Mode, board: Board, overlays: OverlayChoice) -> impl Bundle {
    (BelongsTo(mode), board, Steering::default(), ShownOverlays::new(overlays), Effects::default(), Viewport::default())
}

/// Readies a mode for boards, with their keys, and gives the components that they share.
pub fn group(app: &mut App, mode: Mode, speed: Speed) -> impl Bundle + use<> {
    app.add_systems(OnExit(mode), input::pause_for_human);
    let keys = keys::bind(app, mode, msgid!("Board")).key(setup::RESTART).key(setup::NEW_SEED);
    zoom::bind(keys).note(msgid!("Arrows WASD"), msgid!("Steer, when you play; so does a swipe"));
    OVERLAYS.iter().map(overlays::shortcut).fold(keys::bind(app, mode, msgid!("Overlays")), keys::Binder::key);
    (BoardGroup::default(), Clock::new(speed), History::default())
}
