//! Reading a file. Whether it is a replay or a maze is told from what it holds.

use anyhow::{Context, Result};
use bevy::{prelude::*, window::FileDragAndDrop};

use super::choose::choose;
use crate::{
    app::{
        board::setup::{Level, NewGame, OpenLevel, ShowGame},
        core::{
            frame::FrameSystems,
            job::{Doing, Errand},
            keys::{self, Shortcut},
            mode::{Mode, SwitchMode},
            notices::Notices,
            requests::{Request, Requests},
        },
        platform::{
            dialog::{Kind, Purpose, Wanted},
            place::{Drops, Place},
        },
    },
    level,
    maze::{self, Maze, ReadOptions},
    replay::{Replay, ReplayError},
};

pub const OPEN: Shortcut<OpenFile> = Shortcut::new("Ctrl+O", "Open a replay or a maze", OpenFile);

pub fn plugin(app: &mut App) {
    keys::bind(app, None, "Files").key(OPEN);
    app.add_message::<FileDragAndDrop>()
        .add_systems(Update, read_drops.in_set(FrameSystems::Input))
        .add_observer(ask_for_file)
        .add_observer(ask_for_level);
}

#[derive(Event, Clone, Copy)]
pub struct OpenFile;

/// From any mode, to the one that shows mazes.
#[derive(Event)]
pub struct ShowMaze {
    pub maze: Maze,
    /// What to call files made of it.
    pub name: String,
}

/// On the errand that reads. A later one takes its place, so the file asked for last is the one that opens.
#[derive(Component)]
struct Reading;

fn wanted(title: &'static str, kind: &'static str) -> Wanted {
    // A replay ends in .json, as a maze may.
    let extensions = maze::Format::ALL.iter().map(|format| format.extension()).chain(["maze"]).collect();
    Wanted { title, purpose: Purpose::Open, kinds: vec![Kind { name: kind, extensions }] }
}

fn ask_for_file(_: On<OpenFile>, mut commands: Commands) {
    commands.queue(choose(wanted(OPEN.what, "Replays and mazes"), open));
}

fn read_drops(mut drops: Drops, mut requests: ResMut<Requests>) {
    if let Some(place) = drops.read().last() {
        requests.send(open(place));
    }
}

fn open(place: Place) -> Request {
    read(format!("Cannot open {place}"), place, (), |bytes, name| match Replay::read(bytes) {
        Ok(replay) => Ok(ShowGame::Replay(Box::new(replay)).into()),
        Err(ReplayError::NotAReplay | ReplayError::TooLarge) => {
            Ok(ShowMaze { maze: Maze::read(bytes, &ReadOptions::default())?, name }.into())
        }
        Err(error) => Err(error.into()),
    })
}

/// The level is for the mode that asked, so it is called off if that mode is left.
fn ask_for_level(asked: On<OpenLevel>, mode: Res<State<Mode>>, mut commands: Commands) {
    let (widen, mode) = (asked.widen, *mode.get());
    commands.queue(choose(wanted("Open a maze as a level", "Mazes"), move |place| {
        let reading = read(format!("Cannot play on {place}"), place, DespawnOnExit(mode), move |bytes, name| {
            let grid = Maze::read(bytes, &ReadOptions::default())?.grid().clone();
            Ok(NewGame::Level(Level { name, grid: if widen { level::widen(&grid)? } else { level::check(grid)? } })
                .into())
        });
        Request::from(SwitchMode::To(mode)).then(reading)
    }));
}

/// `understand` gets the file's bytes and its name. `tag` goes on the errand.
fn read(
    failure: String,
    place: Place,
    tag: impl Bundle,
    understand: impl FnOnce(&[u8], String) -> Result<Request> + Send + Sync + 'static,
) -> Request {
    Request::new(move |world| {
        let earlier: Vec<Entity> = world.query_filtered::<Entity, With<Reading>>().iter(world).collect();
        earlier.into_iter().for_each(|errand| _ = world.despawn(errand));
        world.resource_mut::<Notices>().clear_failures();
        let doing = Doing(format!("Opening {}…", place.file_name()));
        let errand = Errand::start(failure, move || {
            let bytes =
                place.read(maze::MAX_BYTES)?.with_context(|| format!("it is over {} MB", maze::MAX_BYTES >> 20))?;
            understand(&bytes, place.stem())
        });
        world.spawn((errand, doing, Reading, tag));
    })
}
