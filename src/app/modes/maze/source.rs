//! Where a new maze comes from: a generator, a file or a blank grid.

use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_maze::Maze;
use tailchaser_snake::game::Seed;

use super::{
    MODE,
    control::LOCKED,
    document::{Recipe, Source},
    saving,
    session::MazeSession,
};
use crate::{
    app::{
        core::{
            clock::Transport,
            frame::FrameSystems,
            job::{self, BackgroundJob, JobLabel},
            keys::{self, Shortcut},
            mode::SwitchMode,
            notices::{Notices, Notify},
            requests::Request,
        },
        files::import::ShowMaze,
        tasks,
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

pub const GENERATE: Shortcut<NewMaze> = Shortcut::new("Ctrl+G", msgid!("Generate a maze"), NewMaze::Generated);
pub const NEW_SEED: Shortcut<NewMaze> =
    Shortcut::new("N", msgid!("Generate one from a new seed"), NewMaze::FromNewSeed);
pub const WATCH: Shortcut<NewMaze> = Shortcut::new("G", msgid!("Watch the maze being generated"), NewMaze::Watched);

#[derive(Event, Clone, Copy)]
pub struct Reread;

pub const REREAD: Shortcut<Reread> =
    Shortcut::new("", msgid!("Invert this maze, say what its symbols are, or swap its ends"), Reread);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, msgid!("Editing")).key(GENERATE).key(NEW_SEED).key(WATCH);
    app.init_resource::<ToGenerate>()
        .add_systems(Update, generate.run_if(in_state(MODE)).in_set(FrameSystems::Tick))
        .add_observer(new_maze)
        .add_observer(show_maze)
        .add_observer(reread)
        .add_observer(take_generated)
        .add_observer(watch_generation)
        .add_observer(ask_before_taking)
        .add_observer(take);
}

/// The maze to generate next, with what is to follow. A huge one takes seconds, so presses meanwhile only set this.
#[derive(Resource, Default)]
pub struct ToGenerate(pub Option<(Recipe, Request)>);

/// With what follows, unless another maze has been asked for since.
#[derive(Event, Clone)]
struct Generated(Request);

/// A maze that is to take the place of the one on show, and what follows if it does.
#[derive(Event, Clone)]
struct Offer(Arc<(Maze, Source)>, Request);

#[derive(Event, Clone)]
struct Take(Offer);

#[derive(Event, Clone)]
struct WatchGeneration;

#[derive(Component)]
struct Generating;

fn new_maze(
    asked: On<NewMaze>,
    mut session: Single<&mut MazeSession>,
    mut next: ResMut<ToGenerate>,
    fields: Res<FieldFaults>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let needed: &[&str] = match *asked {
        // To watch how the maze on show was made replaces nothing.
        NewMaze::Watched if session.look.presents && session.origin().is_some() => {
            return commands.trigger(WatchGeneration);
        }
        _ if session.look.presents => return notices.tell(tr!(LOCKED).to_owned()),
        NewMaze::Generated | NewMaze::Watched => &[msgid!("Size"), msgid!("Seed")],
        NewMaze::FromNewSeed => &[msgid!("Size")],
        NewMaze::Blank | NewMaze::Classroom => &[],
    };
    if notices.report(fields.check(MODE, needed)).is_none() {
        return;
    }
    let mut show = |maze, name| commands.queue(offer(maze, Source::named(name), Request::NOTHING));
    match *asked {
        NewMaze::Generated => next.0 = Some((session.recipe, Request::NOTHING)),
        NewMaze::FromNewSeed => {
            session.recipe.options.seed = Seed::random();
            next.0 = Some((session.recipe, Request::NOTHING));
        }
        NewMaze::Watched => {
            if notices.report(session.recipe.options.check_animatable().context(tr!("Cannot show that"))).is_some() {
                next.0 = Some((session.recipe, WatchGeneration.into()));
            }
        }
        NewMaze::Blank => notices.report(blank()).into_iter().for_each(|maze| show(maze, "maze".to_owned())),
        NewMaze::Classroom => {
            let MazeOpening { maze, name, .. } = MazeOpening::default();
            show(maze, name);
        }
    }
}

fn watch_generation(_: On<WatchGeneration>, mut session: Single<&mut MazeSession>) {
    session.look.shows_generation = true;
    session.drop_stale_searches();
    [Transport::Seek(0), Transport::TogglePause].into_iter().for_each(|transport| session.drive(transport));
}

fn blank() -> Result<Maze> {
    let (mut grid, last) = (Grid::open(BLANK_SIZE), BLANK_SIZE.width() - 1);
    let is_outer = |cell: &Cell| [cell.row, cell.column].iter().any(|&line| line == 0 || line == last);
    BLANK_SIZE.cells().filter(is_outer).for_each(|cell| grid.set_wall(cell, true));
    Ok(Maze::new(grid, Cell::new(1, 1), [Cell::new(last - 1, last - 1)])?)
}

fn generate(
    session: Single<&MazeSession>,
    running: Query<(), With<Generating>>,
    mut next: ResMut<ToGenerate>,
    mut commands: Commands,
) {
    let Some((recipe, then)) = next.0.take_if(|_| running.is_empty()) else { return };
    let Recipe { generator, options } = recipe;
    let Some(generator) = session.catalog.generators().get(generator).cloned() else { return };
    let job = BackgroundJob::start(tr!("Cannot generate that maze"), async move || {
        let name = format!("{}-{}-seed-{}", generator.name(), options.size, options.seed);
        let maze = tasks::GENERATE_MAZE.run((generator, options)).await?;
        let source = Source { recipe: Some(recipe), ..Source::named(name) };
        Ok(Generated(offer(maze, source, then)).into())
    });
    commands.spawn((job, Generating, JobLabel(tr!("Generating the maze…").to_owned()), DespawnOnExit(MODE)));
}

fn take_generated(generated: On<Generated>, next: Res<ToGenerate>, mut commands: Commands) {
    if next.0.is_none() {
        commands.queue(generated.0.clone());
    }
}

fn show_maze(shown: On<ShowMaze>, mut commands: Commands) {
    let ShowMaze { parsed, file } = &*shown;
    let source = Source { file: Some(file.clone()), ..Source::named(&file.name) };
    let news = Notify::News(tr!("Read as {description}", description = parsed.description));
    commands.queue(offer(parsed.maze.clone(), source, news.into()));
}

fn reread(_: On<Reread>, session: Single<&MazeSession>, mut commands: Commands) {
    session.editor.source.file.clone().into_iter().for_each(|file| commands.trigger(file));
}

pub fn offer(maze: Maze, source: Source, then: Request) -> Request {
    Request::from(SwitchMode::To(MODE)).then(Offer(Arc::new((maze, source)), then))
}

/// The question comes only now, so a file that does not open asks nothing, and no maze lands on an edit.
fn ask_before_taking(offer: On<Offer>, session: Single<&MazeSession>, mut commands: Commands) {
    // A generated maze that is still on its way must not land on this one.
    commands.queue(job::cancel_all::<Generating>);
    if session.look.presents {
        return commands.trigger(Notify::News(tr!(LOCKED).to_owned()));
    }
    commands.insert_resource(ToGenerate(None));
    match saving::ask_first(&session.editor, Take(offer.clone())) {
        Some(question) => commands.trigger(question),
        None => commands.trigger(Take(offer.clone())),
    }
}

fn take(taken: On<Take>, mut session: Single<&mut MazeSession>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let Offer(incoming, then) = &taken.0;
    if session.lesson.is_some() {
        // It takes the place of the user's own maze, which may have a question of its own.
        session.close_lesson();
        return commands.trigger(taken.0.clone());
    }
    let (maze, source) = (**incoming).clone();
    session.replace(maze, source);
    notices.clear_failures();
    commands.queue(then.clone());
}
