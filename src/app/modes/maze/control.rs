//! What each request does to the maze, its search and its view.

use anyhow::Context;
use bevy::prelude::*;

use super::{
    MODE,
    drag::Drag,
    study::{Recipe, Study},
};
use crate::{
    app::{
        board::setup::{Level, ShowGame},
        core::{
            activity::Activity,
            clock::{self, ChangeSpeed, Transport},
            frame::FrameSystems,
            job::{self, Doing, Errand},
            keys::{self, Choose, Shortcut},
            notices::Notices,
            playback,
            question::Interrupt,
            requests::Request,
            zoom::{self, Zoom},
        },
        platform::work,
    },
    grid::{Cell, Size},
    level,
    maze::{Order, editor},
    scene::{MazeView, Point},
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
    Order(Order),
    Recipe(Recipe),
    TogglePseudocode,
    CancelSearch,
}

#[derive(Event, Clone, Copy)]
pub struct PlaySnakeHere;

pub const UNDO: Shortcut<Edit> = Shortcut::new("Ctrl+Z", "Undo an edit", Edit::Undo);
pub const REDO: Shortcut<Edit> = Shortcut::new("Ctrl+Y Ctrl+Shift+Z", "Redo an edit", Edit::Redo);
pub const CANCEL_SEARCH: Shortcut<Adjust> = Shortcut::new("", "Give this search up", Adjust::CancelSearch);
pub const PSEUDOCODE: Shortcut<Adjust> = Shortcut::new("K", "Show the pseudocode", Adjust::TogglePseudocode);

pub fn plugin(app: &mut App) {
    clock::bind_with_rewind(keys::bind(app, MODE, "Playing"))
        .key(Shortcut::new("R", "Start the search again", Transport::Seek(0)))
        .note("1 to 9", "Choose a solver");
    keys::bind(app, MODE, "Editing")
        .note("Drag", "Draw or erase walls; move the entrance or an exit")
        .note("Shift+click", "Add or remove an exit")
        .key(UNDO)
        .key(REDO);
    zoom::bind(keys::bind(app, MODE, "View")).note("Right drag", "Pan").key(PSEUDOCODE);

    let drive = |transport: On<Transport>, mut study: Single<&mut Study>| study.drive(*transport);
    let change_speed = |change: On<ChangeSpeed>, mut study: Single<&mut Study>| study.clock.change_speed(*change);
    app.add_systems(Update, play.run_if(in_state(MODE)).in_set(FrameSystems::Tick))
        .add_systems(OnExit(MODE), |mut commands: Commands| commands.trigger(Edit::Release))
        .add_observer(|_: On<Interrupt>, mut commands: Commands| commands.trigger(Edit::Release))
        .add_observer(drive.run_if(in_state(MODE)))
        .add_observer(change_speed.run_if(in_state(MODE)))
        .add_observer(choose_solver.run_if(in_state(MODE)))
        .add_observer(zoom_by_key.run_if(in_state(MODE)))
        .add_observer(edit)
        .add_observer(resize)
        .add_observer(adjust)
        .add_observer(play_snake_here);
}

fn play(time: Res<Time>, mut study: Single<&mut Study>, mut activity: ResMut<Activity>) {
    study.refresh_searches();
    let Study { searches, clock, .. } = &mut **study;
    activity.moves_if(!clock.paused);
    activity.waits_if(searches.is_busy());
    if let Some(search) = searches.playback_mut() {
        let before = search.step();
        playback::play(search, clock, time.delta_secs_f64());
        if search.step() != before {
            study.follow_search();
        }
    }
}

fn edit(edit: On<Edit>, mut study: Single<&mut Study>) {
    let Study { editor, drag, .. } = &mut **study;
    match *edit {
        Edit::Press(cell) => *drag = Some(Drag::start(editor, cell)),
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
    study.drop_stale_searches();
}

#[derive(Component)]
struct Resizing;

fn resize(size: On<Resize>, study: Single<(Entity, &Study)>, mut commands: Commands) {
    commands.queue(job::call_off::<Resizing>);
    let (entity, study) = *study;
    let (size, maze, revision) = (size.0, study.editor.maze().clone(), study.editor.revision());
    let errand = Errand::start("Cannot resize the maze", async move || {
        let resized = work::apart((maze, size), |(maze, size)| Ok(editor::resized(&maze, size))).await?;
        Ok(Request::new(move |world| {
            // It must not land on an edit that was made meanwhile.
            if let Some(mut study) = world.get_mut::<Study>(entity).filter(|study| study.editor.revision() == revision)
            {
                study.editor.replace(resized);
                study.drag = None;
                study.drop_stale_searches();
            }
        }))
    });
    commands.spawn((errand, Resizing, Doing("Resizing the maze…".to_owned())));
}

fn adjust(adjust: On<Adjust>, mut study: Single<&mut Study>) {
    let layout = study.layout();
    match *adjust {
        Adjust::ZoomAt(anchor, factor) => study.view.zoom_at(layout, anchor, factor),
        Adjust::Pan(offset) => study.view.pan(layout, offset),
        Adjust::Order(order) => study.order = order,
        Adjust::Recipe(recipe) => study.recipe = recipe,
        Adjust::TogglePseudocode => study.shows_pseudocode ^= true,
        Adjust::CancelSearch => study.searches.cancel(),
    }
    study.drop_stale_searches();
}

fn choose_solver(chosen: On<Choose>, mut study: Single<&mut Study>) {
    if chosen.0 < study.catalog.solvers().len() {
        study.solver = chosen.0;
        study.drop_stale_searches();
    }
}

fn zoom_by_key(zoom: On<Zoom>, mut study: Single<&mut Study>) {
    let layout = study.layout();
    match *zoom {
        Zoom::By(factor) => study.view.zoom_at(layout, layout.board().centre(), factor),
        Zoom::Fit => study.view = MazeView::default(),
    }
    study.follow_search();
}

fn play_snake_here(_: On<PlaySnakeHere>, study: Single<&Study>, mut notices: ResMut<Notices>, mut commands: Commands) {
    if let Some(grid) =
        notices.report(level::widen(study.editor.maze().grid()).context("Cannot play Snake in this maze"))
    {
        commands.trigger(ShowGame::OnLevel(Level { name: study.name.clone(), grid }));
    }
}
