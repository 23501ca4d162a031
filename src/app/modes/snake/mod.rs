//! Snake mode: one recorded game, which can be watched, played, rewound and branched.

mod active_lesson;
pub mod analysis;
pub mod analysis_results;
mod branching;
mod clips;
pub mod control;
pub mod lessons;
mod links;
mod panels;
mod rewind;
pub mod session;
mod spotlight;
pub mod verdicts;
pub mod wave;
mod welcome;

use bevy::prelude::*;
use tailchaser_snake::playthrough::Playthrough;

use self::{
    analysis_results::Analysis,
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

pub const MODE: Mode = Mode("Snake");

pub fn plugin(app: &mut App) {
    mode::add(app, MODE);
    clock::bind_with_rewind(keys::bind(app, MODE, "Playing"));
    app.add_plugins((session::plugin, control::plugin, rewind::plugin, wave::plugin, lessons::plugin));
    app.add_plugins((analysis::plugin, verdicts::plugin, spotlight::plugin));
    app.add_plugins((welcome::plugin, clips::plugin, links::plugin, panels::plugin));

    let mut setup = app.world().resource::<Setup>().clone();
    let game = Playthrough::recorded(setup.first_game.clone(), setup.player.clone());
    let group = board::group(app, MODE, *setup.speed());
    let board = board::board(MODE, Board::new(game), app.world().resource::<Settings>().overlays);
    let analysis_results = (Analysis::default(), MoveVerdicts::default(), clips::HeldSubtitle::default());
    let mut snake = app.world_mut().spawn((
        group,
        board,
        SnakeSession::new(setup),
        analysis_results,
        Capturable::new(&clips::Game),
    ));
    snake.entry::<ShownOverlays>().and_modify(|mut shown| shown.tells_reason = true);
    let entity = snake.id();
    app.add_systems(OnEnter(SnakeState::Live), move |mut commands: Commands| _ = commands.entity(entity).insert(Live))
        .add_systems(OnExit(SnakeState::Live), move |mut commands: Commands| {
            _ = commands.entity(entity).remove::<Live>()
        });
    follow_launch(app.world_mut(), entity);
}

/// The first screen invites a game, unless the launch says what to watch.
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
    let speed = speed.map_or(Request::NOTHING, |speed| control::SpeedOfFlag(speed).into());
    world.resource_mut::<Requests>().send(opening.then(speed));
}
