//! Where a new maze comes from: a generator, a file or a blank sheet.

use anyhow::{Context, Result};
use bevy::prelude::*;

use super::{MODE, control::LOCKED, saving, search::Recipe, study::Study};
use crate::{
    app::{
        core::{
            clock::Transport,
            frame::FrameSystems,
            job::{self, Doing, Errand},
            keys::{self, Shortcut},
            mode::SwitchMode,
            notices::Notices,
            requests::Request,
        },
        files::draft::ShowMaze,
        platform::work,
    },
    game::Seed,
    grid::{Cell, Grid, Size},
    launch::MazeOpening,
    maze::{Generator, Maze},
};

const BLANK_SIZE: Size = Size::clamped(15, 15);

#[derive(Event, Clone, Copy)]
pub enum NewMaze {
    Generated,
    FromNewSeed,
    /// Generated step by step.
    Watched,
    /// An outer wall with nothing in it.
    Blank,
    Classroom,
}

pub const GENERATE: Shortcut<NewMaze> = Shortcut::new("Ctrl+G", "Generate a maze", NewMaze::Generated);
pub const NEW_SEED: Shortcut<NewMaze> = Shortcut::new("N", "Generate one from a new seed", NewMaze::FromNewSeed);
pub const WATCH: Shortcut<NewMaze> = Shortcut::new("G", "Watch the maze being made", NewMaze::Watched);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Editing").key(GENERATE).key(NEW_SEED).key(WATCH);
    app.init_resource::<Incoming>()
        .add_systems(Update, generate.run_if(in_state(MODE)).in_set(FrameSystems::Tick))
        .add_observer(new_maze)
        .add_observer(show_maze)
        .add_observer(take_offered);
}

/// A maze that is to take the place of the one on show.
pub struct Newcomer {
    pub maze: Maze,
    pub name: String,
    /// What it was generated from, if it was.
    pub recipe: Option<Recipe>,
}

#[derive(Resource, Default)]
pub struct Incoming {
    /// With what is to follow. A huge maze takes seconds, so presses that come meanwhile only set this.
    pub to_generate: Option<(Recipe, Request)>,
    /// With what is to follow, while the user is asked about the maze that it would replace.
    offered: Option<(Newcomer, Request)>,
}

#[derive(Event, Clone, Copy)]
struct TakeOffered;

#[derive(Component)]
struct Generating;

fn new_maze(
    asked: On<NewMaze>,
    mut study: Single<&mut Study>,
    mut incoming: ResMut<Incoming>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if study.look.presents && !matches!(*asked, NewMaze::Watched) {
        return notices.tell(LOCKED.to_owned());
    }
    match *asked {
        NewMaze::Generated => incoming.to_generate = Some((study.recipe, Request::nothing())),
        NewMaze::FromNewSeed => {
            study.recipe.plan.seed = Seed::random();
            commands.trigger(NewMaze::Generated);
        }
        NewMaze::Watched => {
            if notices.report(study.recipe.plan.check_watchable().context("Cannot show that")).is_some() {
                incoming.to_generate = Some((study.recipe, Request::new(watch_making)));
            }
        }
        NewMaze::Blank => {
            if let Some(maze) = notices.report(blank()) {
                commands.trigger(ShowMaze { maze, name: "maze".to_owned() });
            }
        }
        NewMaze::Classroom => {
            let MazeOpening { maze, name, .. } = MazeOpening::default();
            commands.trigger(ShowMaze { maze, name });
        }
    }
}

fn watch_making(world: &mut World) {
    for mut study in world.query::<&mut Study>().iter_mut(world) {
        study.look.shows_making = true;
        study.drop_stale_searches();
        [Transport::Seek(0), Transport::TogglePause].into_iter().for_each(|transport| study.drive(transport));
    }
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
    let Some((recipe, then)) = incoming.to_generate.take_if(|_| running.is_empty()) else { return };
    let Recipe { generator, plan } = recipe;
    let Some(generator) = study.catalog.generators().get(generator).cloned() else { return };
    let errand = Errand::start("Cannot generate that maze", async move || {
        let name = format!("{}-{}-seed-{}", generator.name(), plan.size, plan.seed);
        let maze =
            work::apart((generator, plan), |(generator, plan): (Generator, _)| Ok(generator.make(plan)?)).await?;
        Ok(Request::new(move |world| {
            if world.resource::<Incoming>().to_generate.is_none() {
                offer(Newcomer { maze, name, recipe: Some(recipe) }, then).apply(world);
            }
        }))
    });
    commands.spawn((errand, Generating, Doing("Making the maze…".to_owned()), DespawnOnExit(MODE)));
}

fn show_maze(shown: On<ShowMaze>, mut commands: Commands) {
    let newcomer = Newcomer { maze: shown.maze.clone(), name: shown.name.clone(), recipe: None };
    commands.queue(offer(newcomer, Request::nothing()));
}

/// The question comes only now, so a file that does not open asks nothing, and no maze lands on an edit.
pub fn offer(newcomer: Newcomer, then: Request) -> Request {
    Request::from(SwitchMode::To(MODE)).then(Request::new(|world| {
        // A generated maze that is still on its way must not land on this one.
        job::call_off::<Generating>(world);
        world.insert_resource(Incoming { to_generate: None, offered: Some((newcomer, then)) });
        match world.query::<&Study>().iter(world).find_map(|study| saving::ask_first(study, TakeOffered)) {
            Some(question) => question.apply(world),
            None => world.trigger(TakeOffered),
        }
    }))
}

fn take_offered(
    _: On<TakeOffered>,
    mut study: Single<&mut Study>,
    mut incoming: ResMut<Incoming>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if let Some((Newcomer { maze, name, recipe }, then)) = incoming.offered.take() {
        study.replace(maze, name, recipe);
        notices.clear_failures();
        commands.queue(then);
    }
}
