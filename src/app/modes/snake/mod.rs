//! Snake mode: one recorded game, which can be watched, played, rewound and branched.

mod attendance;
mod branching;
pub mod control;
mod film;
pub mod findings;
pub mod hindsight;
mod invitation;
pub mod lessons;
mod links;
mod panels;
pub mod prospects;
mod rewind;
pub mod session;
mod spotlight;
pub mod wave;

use bevy::prelude::*;
use tailchaser_snake::playthrough::Playthrough;

use self::{
    findings::Hindsight,
    prospects::Prospects,
    session::{Session, View},
};
use crate::{
    app::{
        board::{
            self,
            game::Board,
            overlays::ShownOverlays,
            setup::{Setup, ShowGame},
            table::Live,
        },
        capture::subject::Subject,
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
    app.add_plugins((hindsight::plugin, prospects::plugin, spotlight::plugin));
    app.add_plugins((invitation::plugin, film::plugin, links::plugin, panels::plugin));

    let mut setup = app.world().resource::<Setup>().clone();
    let game = Playthrough::recorded(setup.first_game.clone(), setup.player.clone());
    let table = board::table(app, MODE, *setup.speed());
    let board = board::board(MODE, Board::new(game), app.world().resource::<Settings>().overlays);
    let findings = (Hindsight::default(), Prospects::default(), film::HeldSubtitle::default());
    let mut snake = app.world_mut().spawn((table, board, Session::new(setup), findings, Subject::new(&film::Game)));
    snake.entry::<ShownOverlays>().and_modify(|mut shown| shown.tells_reason = true);
    let entity = snake.id();
    app.add_systems(OnEnter(View::Live), move |mut commands: Commands| _ = commands.entity(entity).insert(Live))
        .add_systems(OnExit(View::Live), move |mut commands: Commands| _ = commands.entity(entity).remove::<Live>());
    follow_launch(app.world_mut(), entity);
}

/// The first screen invites a game, unless the launch says what to watch.
fn follow_launch(world: &mut World, snake: Entity) {
    let Launch { player, opening, .. } = &**world.resource::<Launched>();
    if let (None, Opening::Game) = (player, opening) {
        world.entity_mut(snake).insert(invitation::Inviting);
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
