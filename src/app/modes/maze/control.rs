//! What each request does to the maze, its search and its view.

use anyhow::Context;
use bevy::prelude::*;
use tailchaser_grid::{Cell, Size};
use tailchaser_maze::{CellKind, Maze, SearchOptions};
use tailchaser_render::scene::{MazeView, Point};
use tailchaser_snake::game::{Rules, Seed};

use super::{
    MODE, document::Recipe, drag::Drag, lessons::LessonAction, lineup::Lineup, quiz::Quiz, session::MazeSession,
};
use crate::{
    app::{
        board::setup::{PlayByHand, Start, WatchAi},
        core::{
            activity::Activity,
            clock::{self, ChangeSpeed, Transport},
            frame::FrameSystems,
            job::{self, BackgroundJob, JobLabel},
            keys::{self, Choose, Dismiss, Shortcut},
            notices::Notices,
            playback,
            question::Interrupt,
            requests::Request,
            zoom::{self, Zoom},
        },
        tasks,
        ui::slots::FillsWindow,
    },
    level,
};

#[derive(Event, Clone, Copy, Debug)]
pub enum Edit {
    Press(Cell),
    DragTo(Cell),
    Release,
    ToggleExit(Cell),
    Undo,
    Redo,
}

#[derive(Event, Clone, Copy)]
pub struct Resize(pub Size);

#[derive(Event, Clone, Copy, Debug)]
pub enum Adjust {
    /// About a point of the room.
    ZoomAt(Point, f32),
    Pan(Point),
    Lineup(Lineup),
    /// The solvers beside the user's program.
    Company(Option<Lineup>),
    Options(SearchOptions),
    Recipe(Recipe),
    Brush(CellKind),
    Guess(Cell),
    TogglePseudocode,
    ToggleNumbers,
    TogglePresenting,
    TogglePredicting,
    EndGeneration,
    CancelSearch,
}

#[derive(Event, Clone, Copy)]
pub struct PlaySnakeHere {
    pub by_hand: bool,
}

pub const UNDO: Shortcut<Edit> = Shortcut::new("Ctrl+Z", msgid!("Undo an edit"), Edit::Undo);
pub const REDO: Shortcut<Edit> = Shortcut::new("Ctrl+Y Ctrl+Shift+Z", msgid!("Redo an edit"), Edit::Redo);
pub const CANCEL_SEARCH: Shortcut<Adjust> = Shortcut::new("", msgid!("Give this search up"), Adjust::CancelSearch);
pub const PSEUDOCODE: Shortcut<Adjust> = Shortcut::new("K", msgid!("Show the pseudocode"), Adjust::TogglePseudocode);
pub const NUMBERS: Shortcut<Adjust> =
    Shortcut::new("T", msgid!("Show the numbers and the search tree"), Adjust::ToggleNumbers);
pub const PRESENT: Shortcut<Adjust> =
    Shortcut::new("V", msgid!("Presenter view: large type, no controls and no editing"), Adjust::TogglePresenting);
pub const PREDICT: Shortcut<Adjust> =
    Shortcut::new("Q", msgid!("Predict: guess each next cell"), Adjust::TogglePredicting);
pub const SOLVE_IT: Shortcut<Adjust> = Shortcut::new("", msgid!("Go on to search this maze"), Adjust::EndGeneration);

pub const LOCKED: &str = msgid!("The maze is locked in the presenter view. Escape leaves it.");

pub fn plugin(app: &mut App) {
    clock::bind_with_rewind(keys::bind(app, MODE, msgid!("Playing")))
        .key(Shortcut::repeating("PageDown", msgid!("Step forward, as a clicker does"), Transport::Step))
        .key(Shortcut::repeating("PageUp", msgid!("Step back"), Transport::StepBack))
        .key(Shortcut::new("R", msgid!("Start the search again"), Transport::Seek(0)))
        .note(msgid!("1 to 9"), msgid!("Choose a solver"));
    keys::bind(app, MODE, msgid!("Editing"))
        .note(msgid!("Drag"), msgid!("Draw or erase walls or costs; move the entrance or an exit"))
        .note(msgid!("Shift+click"), msgid!("Add or remove an exit"))
        .key(UNDO)
        .key(REDO);
    zoom::bind(keys::bind(app, MODE, msgid!("View")))
        .note(msgid!("Right drag"), msgid!("Pan"))
        .key(PSEUDOCODE)
        .key(NUMBERS);
    keys::bind(app, MODE, msgid!("Teaching"))
        .key(PRESENT)
        .key(PREDICT)
        .note(msgid!("Point"), msgid!("Show the way to a cell, and its place"));

    let drive = |transport: On<Transport>, mut session: Single<&mut MazeSession>| session.drive(*transport);
    let change_speed = |change: On<ChangeSpeed>, mut session: Single<&mut MazeSession>| {
        session.clock.change_speed(*change);
        session.keeps_speed = true;
    };
    app.add_systems(Update, play.run_if(in_state(MODE)).in_set(FrameSystems::Tick))
        .add_systems(Update, fill_window.in_set(FrameSystems::Show))
        .add_systems(OnExit(MODE), |mut commands: Commands| commands.trigger(Edit::Release))
        .add_observer(|_: On<Interrupt>, mut commands: Commands| commands.trigger(Edit::Release))
        .add_observer(drive.run_if(in_state(MODE)))
        .add_observer(change_speed.run_if(in_state(MODE)))
        .add_observer(choose_solver.run_if(in_state(MODE)))
        .add_observer(zoom_by_key.run_if(in_state(MODE)))
        .add_observer(dismiss.run_if(in_state(MODE)))
        .add_observer(edit)
        .add_observer(resize)
        .add_observer(take_resized)
        .add_observer(adjust)
        .add_observer(play_snake_here);
}

fn play(time: Res<Time>, mut session: Single<&mut MazeSession>, mut activity: ResMut<Activity>) {
    session.refresh_searches();
    let MazeSession { searches, clock, .. } = &mut **session;
    activity.moves_if(!clock.paused);
    activity.waits_if(searches.is_busy());
    if let Some(animation) = searches.animation_mut() {
        let before = animation.step();
        playback::play(animation, clock, time.delta_secs_f64());
        if animation.step() != before {
            session.follow_search();
        }
    }
}

fn fill_window(session: Single<(Entity, &MazeSession, Has<FillsWindow>)>, mut commands: Commands) {
    let (entity, session, fills_window) = *session;
    if session.look.presents != fills_window {
        commands.entity(entity).remove::<FillsWindow>().insert_if(FillsWindow, || session.look.presents);
    }
}

/// Leaves one thing at a time, the one that hides most first.
fn dismiss(_: On<Dismiss>, mut session: Single<&mut MazeSession>, mut commands: Commands) {
    let look = &mut session.look;
    match [&mut look.presents, &mut look.predicts, &mut look.shows_generation].into_iter().find(|is_on| **is_on) {
        Some(is_on) => *is_on = false,
        None => commands.trigger(LessonAction::End),
    }
    session.drop_stale_searches();
}

fn edit(edit: On<Edit>, mut session: Single<&mut MazeSession>, mut notices: ResMut<Notices>) {
    if session.look.presents && !matches!(*edit, Edit::Release) {
        return notices.tell(tr!(LOCKED).to_owned());
    }
    if session.script_maze().is_some() && !matches!(*edit, Edit::Release) {
        return notices.tell(tr!("This maze is the program's own. Edit its file, or close it.").to_owned());
    }
    if session.is_asking() && matches!(*edit, Edit::Undo | Edit::Redo) {
        return notices.tell(tr!("The maze stays as it is while you predict.").to_owned());
    }
    let MazeSession { editor, drag, brush, .. } = &mut **session;
    match *edit {
        Edit::Press(cell) => *drag = Some(Drag::start(editor, cell, *brush)),
        Edit::DragTo(cell) => drag.iter_mut().for_each(|drag| drag.go_to(editor, cell)),
        Edit::Release => *drag = None,
        Edit::ToggleExit(cell) => editor.toggle_exit(cell),
        Edit::Undo => editor.undo(),
        Edit::Redo => editor.redo(),
    }
    if !matches!(*edit, Edit::Press(_) | Edit::DragTo(_)) {
        *drag = None;
        editor.end_stroke();
    }
    session.drop_stale_searches();
}

#[derive(Component)]
struct Resizing;

/// With the editor's revision that it was made from.
#[derive(Event, Clone)]
struct Resized(u64, Maze);

fn resize(size: On<Resize>, session: Single<&MazeSession>, mut commands: Commands) {
    commands.queue(job::cancel_all::<Resizing>);
    let (input, revision) = ((session.editor.maze().clone(), size.0), session.editor.revision());
    let job = BackgroundJob::start(tr!("Cannot resize the maze"), async move || {
        Ok(Resized(revision, tasks::RESIZE_MAZE.run(input).await?).into())
    });
    commands.spawn((job, Resizing, JobLabel(tr!("Resizing the maze…").to_owned())));
}

/// It must not land on an edit that was made meanwhile.
fn take_resized(resized: On<Resized>, mut session: Single<&mut MazeSession>) {
    if session.editor.revision() == resized.0 {
        session.editor.replace(resized.1.clone());
        session.drag = None;
        session.drop_stale_searches();
    }
}

fn adjust(adjust: On<Adjust>, mut session: Single<&mut MazeSession>, mut notices: ResMut<Notices>) {
    let layout = if let Adjust::ZoomAt(anchor, _) = *adjust { session.lane_at(anchor).1 } else { session.layout() };
    match *adjust {
        Adjust::ZoomAt(anchor, factor) => session.view.zoom_at(layout, anchor, factor),
        Adjust::Pan(offset) => session.view.pan(layout, offset),
        Adjust::Lineup(lineup) => {
            (session.lineup, session.look.shows_generation) = (lineup, false);
            session.look.predicts &= lineup.len() == 1;
        }
        Adjust::Company(lineup) => {
            session.lineup = lineup.unwrap_or(session.lineup);
            session.program.iter_mut().for_each(|program| program.has_company = lineup.is_some());
        }
        Adjust::Options(options) => session.options = options,
        Adjust::Recipe(recipe) => session.recipe = recipe,
        Adjust::Brush(brush) => session.brush = brush,
        Adjust::Guess(cell) => session.guess(cell),
        Adjust::TogglePseudocode => session.look.hides_pseudocode ^= true,
        Adjust::ToggleNumbers => session.look.hides_numbers ^= true,
        Adjust::TogglePresenting => session.look.presents ^= true,
        Adjust::TogglePredicting if session.shown_program().is_some() => {
            notices.tell(tr!("Predicting is for our solvers. Close the program first.").to_owned());
        }
        Adjust::TogglePredicting => {
            session.look.predicts ^= true;
            (session.quiz, session.look.shows_generation) = (Quiz::default(), false);
            if session.look.predicts && session.lineup.len() > 1 {
                notices.tell(tr!(
                    "Predicting is for one search, so {name} starts again alone.",
                    name = session.solver().name()
                ));
            }
            // A search that is over has nothing left to guess.
            if session.look.predicts && session.searches.is_finished() {
                session.drive(Transport::Seek(0));
            }
            session.clock.paused = true;
        }
        Adjust::EndGeneration => session.look.shows_generation = false,
        Adjust::CancelSearch => session.searches.cancel(),
    }
    session.drop_stale_searches();
}

fn choose_solver(chosen: On<Choose>, session: Single<&MazeSession>, mut commands: Commands) {
    if chosen.0 < session.catalog.solvers().len() {
        let lineup = Lineup::new([chosen.0]);
        commands.trigger(if session.running_program().is_some() {
            Adjust::Company(Some(lineup))
        } else {
            Adjust::Lineup(lineup)
        });
    }
}

fn zoom_by_key(zoom: On<Zoom>, mut session: Single<&mut MazeSession>) {
    let layout = session.layout();
    match *zoom {
        Zoom::By(factor) => session.view.zoom_at(layout, layout.board().centre(), factor),
        Zoom::Fit => session.view = MazeView::default(),
    }
    session.follow_search();
}

fn play_snake_here(
    asked: On<PlaySnakeHere>,
    session: Single<&MazeSession>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let maze = session.maze();
    let level = level::widen(&level::with_start(maze.grid(), Some(maze.entrance())));
    if let Some(grid) = notices.report(level.context(tr!("Cannot play Snake in this maze"))) {
        let start = Start::new(grid, session.name(), Rules::CLASSIC, Seed::random());
        if notices.report(start.game().context(tr!("Cannot play Snake in this maze"))).is_some() {
            commands.queue(if asked.by_hand {
                PlayByHand::on(start).into()
            } else {
                Request::from(WatchAi(Some(start)))
            });
        }
    }
}
