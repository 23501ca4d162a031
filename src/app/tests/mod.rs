//! The whole window but its screen. Keys go in, controls are found by their labels, and frames are stepped.

mod allocation;
mod backup;
mod benchmark;
mod chinese;
mod editor;
mod exercises;
mod files;
mod flow;
mod history;
mod keys;
mod layers;
mod layout;
mod lessons;
mod links;
mod maze;
mod play;
mod programs;
mod race;
mod random_input;
mod records;
mod recovery;
mod reviewing;
mod settings;
mod snake;
mod solver_programs;
mod sound;
mod structure;
mod sweep;
mod teaching;
mod touch;
mod window;

use bevy::prelude::*;
use tailchaser_grid::Grid;
use tailchaser_snake::{game::Seed, playthrough::Player, strategy::Catalog};

use crate::{
    app::core::keys::Choose,
    launch::{Launch, MazeOpening, Opening},
};

fn player(name: &str) -> Player {
    Catalog::default().find(name).map_or(Player::Human, |entry| entry.clone().into())
}

fn choose(name: &str) -> Choose {
    Choose(Catalog::default().entries().iter().position(|entry| entry.name() == name).unwrap())
}

fn launch(name: &str, size: &str, seed: u64) -> Launch {
    let grid = Some((Grid::open(size.parse().unwrap()), String::new()));
    Launch { player: Some(player(name)), grid, seed: Some(Seed(seed)), ..Launch::default() }
}

/// Every message of a kind so far.
#[derive(Resource)]
struct Heard<M: Message>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    let hear = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(messages.read().cloned());
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, hear);
}

fn maze_launch() -> Launch {
    Launch { opening: Opening::Maze(MazeOpening::default()), ..Launch::default() }
}
