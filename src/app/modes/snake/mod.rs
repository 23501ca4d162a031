//! Watch mode: one recorded game, which can be watched, played, rewound and branched.

pub mod analysis;
mod branching;
mod clips;
pub mod control;
mod editing;
pub mod lessons;
mod links;
mod panels;
mod programs;
mod rewind;
pub mod session;
mod spotlight;
pub mod verdicts;
pub mod wave;
mod welcome;

use bevy::prelude::*;
use tailchaser_snake::playthrough::Playthrough;

use self::{
    analysis::Analysis,
    session::{SnakeSession, SnakeState},
    verdicts::MoveVerdicts,
};
use crate::{
    app::{
        board::{
            self,
            game::Board,
            group::Live,
            overlays::ShownOverlays,
            setup::{Setup, ShowGame},
        },
        capture::capturable::Capturable,
        core::{
            Launched, clock, keys,
            mode::{self, Mode},
            requests::{Request, Requests},
            settings::Settings,
        },
    },
    launch::{Launch, Opening},
};

pub const MODE: Mode = Mode(msgid!("Watch"));

pub fn plugin(app: &mut App) {
    mode::add(app, MODE);
    clock::bind_with_rewind(keys::bind(app, MODE, msgid!("Playing")));
    app.add_plugins((session::plugin, control::plugin, rewind::plugin, wave::plugin, lessons::plugin));
    app.add_plugins((analysis::plugin, verdicts::plugin, spotlight::plugin, programs::plugin, editing::plugin));
    app.add_plugins((welcome::plugin, clips::plugin, links::plugin, panels::plugin));

    let mut setup = app.world().resource::<Setup>().clone();
    let game = Playthrough::recorded(setup.first_game.clone(), setup.player.clone());
    let group = board::group(app, MODE, *setup.speed());
    let board = board::board(MODE, Board::new(game), app.world().resource::<Settings>().overlays);
    let analysis = (Analysis::default(), MoveVerdicts::default());
    let clips = (Capturable::new(&clips::SnakeClips), clips::HeldSubtitle::default());
    let mut snake = app.world_mut().spawn((group, board, SnakeSession::new(setup), analysis, clips));
    snake.entry::<ShownOverlays>().and_modify(|mut shown| shown.tells_reason = true);
    let snake = snake.id();
    let start = move |mut commands: Commands| _ = commands.entity(snake).insert(Live);
    let stop = move |mut commands: Commands| _ = commands.entity(snake).remove::<Live>();
    app.add_systems(OnEnter(SnakeState::Live), start).add_systems(OnExit(SnakeState::Live), stop);
    follow_launch(app.world_mut(), snake);
}

/// The first screen offers a game, unless the launch says what to watch.
fn follow_launch(world: &mut World, snake: Entity) {
    let Launch { player, opening, .. } = &**world.resource::<Launched>();
    if let (None, Opening::Game) = (player, opening) {
        world.entity_mut(snake).insert(welcome::Welcome);
    }
    let mut launched = world.resource_mut::<Launched>();
    let speed = launched.speed;
    let opening = match std::mem::take(&mut launched.opening) {
        Opening::Game => Request::NOTHING,
        Opening::Replay(replay) => ShowGame::Replay(replay).into(),
        other => return launched.opening = other,
    };
    let speed = speed.map_or(Request::NOTHING, |speed| control::SetLaunchSpeed(speed).into());
    world.resource_mut::<Requests>().send(opening.then(speed));
}
