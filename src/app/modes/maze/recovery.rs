//! A copy of a maze that has changes in no file, so that even a window that is killed loses nothing.
//!
//! Each open window holds two numbered slots beside the settings: for the user's own maze, and for one that they draw
//! in a lesson. A copy in a slot that no window holds was left behind.

use std::{collections::BTreeSet, io::Write, sync::Arc};

use anyhow::{Context, Result, bail};
use bevy::prelude::*;
use tailchaser_common::files;
use tailchaser_maze::{self as maze, Format, Maze};

use super::{
    document::{Document, Source},
    session::MazeSession,
    source,
};
use crate::app::{
    core::{
        frame::{ClosingSystems, FrameSystems},
        job::{BackgroundJob, WritesFile},
        notices,
        question::Question,
        quit::QuitConfirmed,
        requests::{Request, Requests},
    },
    platform::{
        Platform,
        location::{FileLock, Location},
    },
};

const CANNOT_KEEP: &str = msgid!("Cannot keep a recovery copy of your maze, so save it yourself");
/// A copy is the maze as text, and then this and its name.
const NAME_MARK: &str = "\n// ";

pub fn plugin(app: &mut App) {
    let Some(settings) = &app.world().resource::<Platform>().settings else { return };
    let folder = settings.beside("recovery");
    app.world_mut().spawn(BackgroundJob::start(tr!("Cannot look for an unsaved maze"), async || begin(folder).await));
    app.init_resource::<RecoveryCopies>()
        .add_systems(Update, write_copies.run_if(not(resource_exists::<QuitConfirmed>)).in_set(FrameSystems::Show))
        .add_systems(Last, close.in_set(ClosingSystems::Save))
        .add_observer(apply_step);
}

/// A link to the presenter view has been followed, though its maze may not be there yet.
#[derive(Resource)]
pub struct ClassIsWatching;

struct RecoveryFile {
    copy: Location,
    _lock: FileLock,
}

impl RecoveryFile {
    async fn take(folder: &Location, number: u32) -> Option<Self> {
        let copy = folder.holding(&format!("maze-{number}.txt"));
        Some(Self { _lock: copy.hold().await?, copy })
    }
}

/// In the order of [`MazeSession::documents`].
#[derive(Resource, Default)]
struct RecoveryCopies(Vec<RecoveryCopy>);

#[derive(Event, Clone)]
enum RecoveryStep {
    /// With the slots that this window has taken.
    Begin(Vec<Arc<RecoveryFile>>),
    /// It waits a frame, by when a link that the window was opened with has been followed.
    Offer(Question),
    Ask(Question),
    /// The restored maze is still in no file of the user's, so its copy stays until it is.
    Adopt(Arc<RecoveryFile>),
    Discard(Location),
    /// The write to the slot with this index failed.
    GiveUp(usize),
}

struct RecoveryCopy {
    slot: Arc<RecoveryFile>,
    /// The editor's version of the maze in the slot, if there is one.
    version: Option<u64>,
    /// What failed once would fail at every stroke.
    has_failed: bool,
}

impl RecoveryCopy {
    fn new(slot: Arc<RecoveryFile>, version: Option<u64>) -> Self {
        Self { slot, version, has_failed: false }
    }

    /// A write or a removal, if the slot is out of date.
    fn update(&mut self, document: Option<&Document>) -> Option<impl FnOnce() -> Result<()> + Send + use<>> {
        let unsaved = document.filter(|document| document.has_unsaved_changes());
        let version = unsaved.map(Document::version);
        if version == self.version || (self.has_failed && version.is_some()) {
            return None;
        }
        (self.version, self.has_failed) = (version, false);
        let (copy, maze) =
            (self.slot.copy.clone(), unsaved.map(|document| (document.maze().clone(), document.source.name.clone())));
        Some(move || write(&copy, maze).with_context(|| copy.to_string()))
    }
}

fn write(copy: &Location, named: Option<(Maze, String)>) -> Result<()> {
    let Some((maze, name)) = named else { return Ok(copy.remove()?) };
    let mut text = Vec::new();
    maze.write(&mut text, Format::Drawn)?;
    write!(text, "{NAME_MARK}{}", name.replace(char::is_control, " "))?;
    Ok(copy.keep(&String::from_utf8(text)?)?)
}

/// A damaged copy is set aside, and one that may be sound stays where it is.
fn read(copy: &Location) -> Result<(Maze, Source)> {
    let bytes = copy.read(maze::MAX_BYTES).with_context(|| tr!("Cannot read the unsaved maze in {copy}"))?;
    let text = files::text(bytes.as_deref().unwrap_or_default());
    let (maze, name) = text.rsplit_once(NAME_MARK).unwrap_or((&text, "maze"));
    match maze.parse() {
        Ok(maze) => Ok((maze, Source::named(name.trim()))),
        Err(fault) => {
            bail!(tr!("An unsaved maze was damaged ({fault}). It is kept as {kept}", kept = copy.set_aside()?))
        }
    }
}

/// Takes empty slots, and offers each maze that was left behind, until one is restored.
async fn begin(folder: Location) -> Result<Request> {
    let number_of = |name: &String| name.strip_prefix("maze-")?.strip_suffix(".txt")?.parse().ok();
    let filled: BTreeSet<u32> = folder.names().unwrap_or_default().iter().filter_map(number_of).collect();
    let mut offers = Request::NOTHING;
    for &number in filled.iter().rev() {
        if let Some(slot) = RecoveryFile::take(&folder, number).await {
            offers = match read(&slot.copy) {
                Ok((maze, source)) => offer(maze, source, slot, offers),
                Err(error) => notices::failure(error).then(offers),
            };
        }
    }
    let (mut slots, mut free) = (Vec::new(), (1..=u32::MAX).filter(|number| !filled.contains(number)));
    while slots.len() < 2
        && let Some(number) = free.next()
    {
        slots.extend(RecoveryFile::take(&folder, number).await.map(Arc::new));
    }
    Ok(Request::from(RecoveryStep::Begin(slots)).then(offers))
}

fn offer(maze: Maze, source: Source, slot: RecoveryFile, next: Request) -> Request {
    let (name, size) = (&source.name, maze.size());
    let detail = tr!("When Tailchaser closed, the {size} maze \"{name}\" had changes that may be in no file.");
    let discard = Request::from(RecoveryStep::Discard(slot.copy.clone())).then(next.clone());
    let restore = source::offer(maze, source, RecoveryStep::Adopt(Arc::new(slot)).into());
    let replies = vec![(tr!("Restore"), restore), (tr!("Discard"), discard), (tr!("Later"), next)];
    RecoveryStep::Offer(Question { headline: tr!("Restore your unsaved maze?"), detail, replies }).into()
}

fn apply_step(
    step: On<RecoveryStep>,
    mut session: Single<&mut MazeSession>,
    mut copies: ResMut<RecoveryCopies>,
    class: Option<Res<ClassIsWatching>>,
    mut requests: ResMut<Requests>,
    mut commands: Commands,
) {
    match step.clone() {
        RecoveryStep::Begin(slots) => copies.0 = slots.into_iter().map(|slot| RecoveryCopy::new(slot, None)).collect(),
        // A class is not to be asked.
        RecoveryStep::Ask(_) if session.look.presents || class.is_some() => {}
        RecoveryStep::Offer(question) => requests.send(RecoveryStep::Ask(question)),
        RecoveryStep::Ask(question) => commands.trigger(question),
        RecoveryStep::Adopt(slot) => {
            session.editor.begin_unsaved();
            if let Some(own) = copies.0.first_mut() {
                *own = RecoveryCopy::new(slot, Some(session.editor.version()));
            }
        }
        RecoveryStep::Discard(copy) => {
            let remove = async move || Ok(copy.remove().map(|()| Request::NOTHING)?);
            commands.spawn((BackgroundJob::start(tr!("Cannot discard that maze"), remove), WritesFile));
        }
        RecoveryStep::GiveUp(index) => copies.0[index].has_failed = true,
    }
}

#[derive(Component)]
struct WritesCopy;

fn write_copies(
    session: Single<&MazeSession>,
    mut copies: ResMut<RecoveryCopies>,
    writing: Query<(), With<WritesCopy>>,
    mut commands: Commands,
) {
    if session.drag.is_some() || !writing.is_empty() {
        return;
    }
    for (index, (recovery, document)) in copies.0.iter_mut().zip(session.documents()).enumerate() {
        let Some(update) = recovery.update(document) else { continue };
        let give_up = move |error| Request::from(RecoveryStep::GiveUp(index)).then(notices::failure(error));
        let work = async move || Ok(update().context(tr!(CANNOT_KEEP)).map_or_else(give_up, |()| Request::NOTHING));
        let job = BackgroundJob::start(tr!(CANNOT_KEEP), work);
        commands.spawn((job, WritesFile, WritesCopy));
    }
}

/// A signal closes the window without a question, and then the copies stay.
fn close(session: Single<&MazeSession>, mut copies: ResMut<RecoveryCopies>, confirmed: Option<Res<QuitConfirmed>>) {
    for (recovery, document) in copies.0.iter_mut().zip(session.documents()) {
        if let Some(Err(error)) = recovery.update(document.filter(|_| confirmed.is_none())).map(|update| update()) {
            tracing::error!("{CANNOT_KEEP}: {error:#}");
        }
    }
}
