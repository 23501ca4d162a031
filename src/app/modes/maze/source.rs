//! Where a new maze comes from: a generator, a file, the clipboard or a blank sheet.

use anyhow::{Context, Result};
use bevy::prelude::*;

use super::{
    MODE, saving,
    study::{Recipe, Study},
};
use crate::{
    app::{
        core::{
            frame::FrameSystems,
            job::{Doing, Errand},
            keys::{self, Shortcut},
            mode::SwitchMode,
            notices::Notices,
            requests::Request,
        },
        files::open::ShowMaze,
        platform::clipboard::Clipboard,
    },
    game::Seed,
    grid::{Cell, Grid, Size},
    launch::MazeOpening,
    maze::Maze,
};

const BLANK_SIZE: Size = Size::clamped(15, 15);

#[derive(Event, Clone, Copy)]
pub enum NewMaze {
    Generated,
    FromNewSeed,
    Pasted,
    /// An outer wall with nothing in it.
    Blank,
    Classroom,
}

pub const GENERATE: Shortcut<NewMaze> = Shortcut::new("Ctrl+G", "Generate a maze", NewMaze::Generated);
pub const NEW_SEED: Shortcut<NewMaze> = Shortcut::new("N", "Generate one from a new seed", NewMaze::FromNewSeed);
pub const PASTE: Shortcut<NewMaze> = Shortcut::new("Ctrl+V", "Paste a matrix or a drawn maze", NewMaze::Pasted);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Editing").key(GENERATE).key(NEW_SEED).key(PASTE);
    app.init_resource::<Incoming>()
        .add_systems(Update, generate.run_if(in_state(MODE)).in_set(FrameSystems::Tick))
        .add_observer(new_maze)
        .add_observer(offer)
        .add_observer(take_offered);
}

#[derive(Resource, Default)]
struct Incoming {
    /// A huge maze takes seconds, so presses that come meanwhile only set this, and start no job of their own.
    wants_generated: bool,
    /// A maze and its name, while the user is asked about the one that it would replace.
    offered: Option<(Maze, String)>,
}

#[derive(Event, Clone, Copy)]
struct TakeOffered;

#[derive(Component)]
struct Generating;

fn new_maze(
    asked: On<NewMaze>,
    mut study: Single<&mut Study>,
    mut incoming: ResMut<Incoming>,
    mut clipboard: Clipboard,
    mut commands: Commands,
) {
    let made = |maze, name: &str| Ok(ShowMaze { maze, name: name.to_owned() }.into());
    let errand = match *asked {
        NewMaze::Generated => return incoming.wants_generated = true,
        NewMaze::FromNewSeed => return (study.recipe.seed, incoming.wants_generated) = (Seed::random(), true),
        NewMaze::Pasted => {
            let text = clipboard.text().context("the clipboard holds no text");
            Errand::start("Cannot paste that as a maze", move || made(text?.parse()?, "pasted"))
        }
        NewMaze::Blank => Errand::start("Cannot make a blank maze", move || made(blank()?, "maze")),
        NewMaze::Classroom => {
            let MazeOpening { maze, name, .. } = MazeOpening::default();
            return commands.trigger(ShowMaze { maze, name });
        }
    };
    commands.spawn((errand, DespawnOnExit(MODE)));
}

fn blank() -> Result<Maze> {
    let (mut grid, last) = (Grid::open(BLANK_SIZE), BLANK_SIZE.width() - 1);
    let is_outer = |cell: &Cell| [cell.row, cell.column].iter().any(|&line| line == 0 || line == last);
    BLANK_SIZE.cells().filter(is_outer).for_each(|cell| grid.set_wall(cell, true));
    Ok(Maze::new(grid, Cell::new(1, 1), [Cell::new(last - 1, last - 1)])?)
}

fn generate(
    study: Single<&Study>,
    running: Query<(), With<Generating>>,
    mut incoming: ResMut<Incoming>,
    mut commands: Commands,
) {
    if !running.is_empty() || !std::mem::take(&mut incoming.wants_generated) {
        return;
    }
    let Recipe { generator, size, seed, loop_percent } = study.recipe;
    let Some(generator) = study.catalog.generators().get(generator).cloned() else { return };
    let errand = Errand::start("Cannot generate that maze", move || {
        let (maze, name) =
            (generator.generate(size, seed, loop_percent)?, format!("{}-{size}-seed-{seed}", generator.name()));
        Ok(Request::new(|world| {
            if !world.resource::<Incoming>().wants_generated {
                offer_maze(world, maze, name);
            }
        }))
    });
    commands.spawn((errand, Generating, Doing("Making the maze…".to_owned()), DespawnOnExit(MODE)));
}

/// A generated maze that is still on its way must not land on this one.
fn offer(shown: On<ShowMaze>, generating: Query<Entity, With<Generating>>, mut commands: Commands) {
    generating.iter().for_each(|errand| commands.entity(errand).despawn());
    let (maze, name) = (shown.maze.clone(), shown.name.clone());
    commands.queue(Request::from(SwitchMode::To(MODE)).then(Request::new(|world| offer_maze(world, maze, name))));
}

/// The question comes only now, so a file that does not open asks nothing, and no maze lands on an edit.
fn offer_maze(world: &mut World, maze: Maze, name: String) {
    world.resource_mut::<Incoming>().offered = Some((maze, name));
    match world.query::<&Study>().iter(world).find_map(|study| saving::ask_first(study, TakeOffered)) {
        Some(question) => question.apply(world),
        None => world.trigger(TakeOffered),
    }
}

fn take_offered(
    _: On<TakeOffered>,
    mut study: Single<&mut Study>,
    mut incoming: ResMut<Incoming>,
    mut notices: ResMut<Notices>,
) {
    if let Some((maze, name)) = incoming.offered.take() {
        study.replace(maze, name);
        notices.clear_failures();
    }
}
