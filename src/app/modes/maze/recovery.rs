//! A copy of a maze that has changes in no file, so that even a window that is killed loses nothing.
//!
//! Each open window holds a numbered slot beside the settings. A copy in a slot that no window holds was left behind.

use std::io;

use anyhow::{Context, Result};
use bevy::prelude::*;

use super::{
    source::{self, Newcomer},
    study::Study,
};
use crate::{
    app::{
        core::{
            frame::{ClosingSystems, FrameSystems},
            job::{Errand, Writing},
            notices,
            question::Question,
            quit::Agreed,
            requests::Request,
        },
        platform::{
            Platform,
            place::{Hold, Place},
        },
    },
    maze::{self, Maze, ReadOptions},
};

const CANNOT_KEEP: &str = "Cannot keep a recovery copy of your maze, so save it yourself";

pub fn plugin(app: &mut App) {
    let Some(settings) = &app.world().resource::<Platform>().settings else { return };
    let folder = settings.beside("recovery");
    app.world_mut().spawn(Errand::start("Cannot look for an unsaved maze", async || begin(folder).await));
    app.add_systems(Update, keep_up.run_if(not(resource_exists::<Agreed>)).in_set(FrameSystems::Show))
        .add_systems(Last, close.in_set(ClosingSystems::Save));
}

struct Slot {
    copy: Place,
    _hold: Hold,
}

impl Slot {
    async fn take(copy: Place) -> Option<Self> {
        Some(Self { _hold: copy.hold().await?, copy })
    }
}

#[derive(Resource)]
struct Recovery {
    slot: Slot,
    /// The editor's version of the maze in the slot, if there is one.
    version: Option<u64>,
    /// What failed once would fail at every stroke.
    has_failed: bool,
}

impl Recovery {
    /// A write or a removal, if the slot is out of date.
    fn update(&mut self, unsaved: Option<&Study>) -> Option<impl FnOnce() -> Result<()> + Send + use<>> {
        let version = unsaved.map(|study| study.editor.version());
        if version == self.version || (self.has_failed && version.is_some()) {
            return None;
        }
        (self.version, self.has_failed) = (version, false);
        let (copy, maze) = (self.slot.copy.clone(), unsaved.map(|study| study.editor.maze().clone()));
        Some(move || write(&copy, maze).with_context(|| copy.to_string()))
    }
}

fn write(copy: &Place, maze: Option<Maze>) -> Result<()> {
    let Some(maze) = maze else { return Ok(copy.remove()?) };
    let mut text = Vec::new();
    maze.write_whole(&mut text)?;
    Ok(copy.keep(&String::from_utf8(text)?)?)
}

/// Takes an empty slot, and offers the first maze that was left behind.
async fn begin(folder: Place) -> Result<Request> {
    let (mut own, mut left_behind) = (None, None);
    let mut filled = folder.names().unwrap_or_default();
    filled.retain(|name| {
        name.strip_prefix("maze-")
            .and_then(|rest| rest.strip_suffix(".txt"))
            .is_some_and(|number| number.parse::<u32>().is_ok())
    });
    for name in &filled {
        if left_behind.is_none() {
            left_behind = Slot::take(folder.holding(name)).await;
        }
    }
    let mut empty = (1..).map(|number: u32| format!("maze-{number}.txt")).filter(|name| !filled.contains(name));
    while let (None, Some(name)) = (&own, empty.next()) {
        own = Slot::take(folder.holding(&name)).await;
    }
    let recovery = Recovery { slot: own.context("every slot is taken")?, version: None, has_failed: false };
    let begun = Request::new(|world| world.insert_resource(recovery));
    Ok(begun.then(left_behind.map_or_else(Request::nothing, |slot| offer(slot).unwrap_or_else(notices::failure))))
}

fn offer(slot: Slot) -> Result<Request> {
    let read =
        || anyhow::Ok(Maze::read(&slot.copy.read(maze::MAX_BYTES)?.unwrap_or_default()[..], &ReadOptions::default())?);
    let maze = match read() {
        Err(fault) if !fault.is::<io::Error>() => {
            return Err(
                fault.context(format!("An unsaved maze was damaged, and is kept as {}", slot.copy.set_aside()?))
            );
        }
        read => read.with_context(|| format!("Cannot read the unsaved maze in {}", slot.copy))?,
    };
    let (detail, copy) =
        (format!("Tailchaser closed while a {} maze had changes that are in no file.", maze.size()), slot.copy.clone());
    let discard = Request::new(|world| {
        let remove = async move || Ok(copy.remove().map(|()| Request::nothing())?);
        world.spawn((Errand::start("Cannot discard that maze", remove), Writing));
    });
    let restore = source::offer(Newcomer { maze, name: "recovered".to_owned(), recipe: None }, adopt(slot));
    let replies = vec![("Restore", restore), ("Discard", discard), ("Later", Request::nothing())];
    Ok(Request::new(|world| Question { headline: "Restore your unsaved maze?", detail, replies }.apply(world)))
}

/// The maze is still in no file of the user's, so its copy stays until it is.
fn adopt(slot: Slot) -> Request {
    Request::new(|world| {
        let Ok(mut study) = world.query::<&mut Study>().single_mut(world) else { return };
        study.editor.mark_unsaved();
        let version = Some(study.editor.version());
        world.insert_resource(Recovery { slot, version, has_failed: false });
    })
}

#[derive(Component)]
struct Keeping;

fn keep_up(
    study: Single<&Study>,
    mut recovery: If<ResMut<Recovery>>,
    keeping: Query<(), With<Keeping>>,
    mut commands: Commands,
) {
    if study.drag.is_none()
        && keeping.is_empty()
        && let Some(update) = recovery.update(study.editor.has_unsaved_changes().then_some(&study))
    {
        let give_up = |world: &mut World| world.resource_mut::<Recovery>().has_failed = true;
        let errand = Errand::start(CANNOT_KEEP, async move || match update() {
            Ok(()) => Ok(Request::nothing()),
            Err(error) => Ok(Request::new(give_up).then(notices::failure(error.context(CANNOT_KEEP)))),
        });
        commands.spawn((errand, Writing, Keeping));
    }
}

/// A signal closes the window without a question, and then the copy stays.
fn close(study: Single<&Study>, mut recovery: If<ResMut<Recovery>>, agreed: Option<Res<Agreed>>) {
    let is_kept = study.editor.has_unsaved_changes() && agreed.is_none();
    if let Some(Err(error)) = recovery.update(is_kept.then_some(&study)).map(|update| update()) {
        tracing::error!("{CANNOT_KEEP}: {error:#}");
    }
}
