//! Where a new maze comes from: a generator, a file or a blank symbol grid.

use anyhow::{Context, Result};
use bevy::prelude::*;
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_maze::{Generator, Maze};
use tailchaser_snake::game::Seed;

use super::{
    MODE,
    control::LOCKED,
    document::{Recipe, Source},
    saving,
    study::Study,
};
use crate::{
    app::{
        core::{
            clock::Transport,
            frame::FrameSystems,
            job::{self, Doing, Errand},
            keys::{self, Shortcut},
            mode::SwitchMode,
            notices::{self, Notices},
            requests::Request,
        },
        files::draft::ShowMaze,
        platform::work,
        ui::fields::FieldFaults,
    },
    launch::MazeOpening,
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

#[derive(Event, Clone, Copy)]
pub struct Reread;

pub const REREAD: Shortcut<Reread> =
    Shortcut::new("", "Invert this maze, say what its symbols are, or swap its ends", Reread);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Editing").key(GENERATE).key(NEW_SEED).key(WATCH);
    app.init_resource::<Incoming>()
        .add_systems(Update, generate.run_if(in_state(MODE)).in_set(FrameSystems::Tick))
        .add_observer(new_maze)
        .add_observer(show_maze)
        .add_observer(reread)
        .add_observer(take_offered);
}

/// A maze that is to take the place of the one on show.
pub struct Newcomer {
    pub maze: Maze,
    pub source: Source,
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
    fields: Res<FieldFaults>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let needed: &[&str] = match *asked {
        // To watch how the maze on show was made replaces nothing.
        NewMaze::Watched if study.look.presents && study.origin().is_some() => return commands.queue(watch_generation),
        _ if study.look.presents => return notices.tell(LOCKED.to_owned()),
        NewMaze::Generated | NewMaze::Watched => &["Size", "Seed"],
        NewMaze::FromNewSeed => &["Size"],
        NewMaze::Blank | NewMaze::Classroom => &[],
    };
    if notices.report(fields.check(MODE, needed)).is_none() {
        return;
    }
    let mut animation =
        |maze, name| commands.queue(offer(Newcomer { maze, source: Source::named(name) }, Request::nothing()));
    match *asked {
        NewMaze::Generated => incoming.to_generate = Some((study.recipe, Request::nothing())),
        NewMaze::FromNewSeed => {
            study.recipe.plan.seed = Seed::random();
            incoming.to_generate = Some((study.recipe, Request::nothing()));
        }
        NewMaze::Watched => {
            if notices.report(study.recipe.plan.check_watchable().context("Cannot show that")).is_some() {
                incoming.to_generate = Some((study.recipe, Request::new(watch_generation)));
            }
        }
        NewMaze::Blank => notices.report(blank()).into_iter().for_each(|maze| animation(maze, "maze".to_owned())),
        NewMaze::Classroom => {
            let MazeOpening { maze, name, .. } = MazeOpening::default();
            animation(maze, name);
        }
    }
}

fn watch_generation(world: &mut World) {
    for mut study in world.query::<&mut Study>().iter_mut(world) {
        study.look.shows_generation = true;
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
                offer(Newcomer { maze, source: Source { recipe: Some(recipe), ..Source::named(name) } }, then)
                    .apply(world);
            }
        }))
    });
    commands.spawn((errand, Generating, Doing("Making the maze…".to_owned()), DespawnOnExit(MODE)));
}

fn show_maze(shown: On<ShowMaze>, mut commands: Commands) {
    let ShowMaze { reading, file } = &*shown;
    let source = Source { file: Some(file.clone()), ..Source::named(&file.name) };
    commands.queue(offer(
        Newcomer { maze: reading.maze.clone(), source },
        notices::news(format!("Read as {}", reading.how)),
    ));
}

fn reread(_: On<Reread>, study: Single<&Study>, mut commands: Commands) {
    study.editor.source.file.clone().into_iter().for_each(|file| commands.queue(file.open()));
}

/// The question comes only now, so a file that does not open asks nothing, and no maze lands on an edit.
pub fn offer(newcomer: Newcomer, then: Request) -> Request {
    Request::from(SwitchMode::To(MODE)).then(Request::new(|world| {
        // A generated maze that is still on its way must not land on this one.
        job::call_off::<Generating>(world);
        let Ok(study) = world.query::<&Study>().single(world) else { return };
        if study.look.presents {
            return world.resource_mut::<Notices>().tell(LOCKED.to_owned());
        }
        let question = saving::ask_first(&study.editor, TakeOffered);
        world.insert_resource(Incoming { to_generate: None, offered: Some((newcomer, then)) });
        match question {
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
    let Some((newcomer, then)) = incoming.offered.take() else { return };
    if study.lesson.is_some() {
        // It takes the place of the user's own maze, which may have a question of its own.
        study.close_lesson();
        return commands.queue(offer(newcomer, then));
    }
    study.replace(newcomer.maze, newcomer.source);
    notices.clear_failures();
    commands.queue(then);
}
