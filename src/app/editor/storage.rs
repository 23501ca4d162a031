//! Keeping each draft as it is typed, in a file of its own beside the settings.
//!
//! A window follows what another one writes to the open draft. If both have changed it, the other's is kept as a copy.

use std::{
    collections::BTreeMap,
    io,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, ensure};
use bevy::prelude::*;
use tailchaser_common::files;

use super::{
    Draft, Editor,
    draft::{self, Contents, FORMAT_VERSION},
    opening::{self, Reopen},
};
use crate::app::{
    core::{
        frame::FrameSystems,
        job::{self, BackgroundJob, Job, WritesFile},
        question::Question,
        quit::{self, Quit},
        requests::Request,
    },
    platform::{Platform, location::Location},
};

const MAX_BYTES: u64 = 64 << 20;
/// How often a window that is awake looks for another one's changes.
const LOOK_INTERVAL: Duration = Duration::from_millis(500);
/// After a write has failed, as when the storage is full.
const RETRY_INTERVAL: Duration = Duration::from_secs(5);
/// What the key of a copy begins with.
const EARLIER: &str = "earlier";

pub fn plugin(app: &mut App) {
    quit::guard(app, ask_before_losing);
    let Some(folder) = folder(app.world().resource()) else { return };
    let load = async move || Ok(Request::from(Loaded(read_all(&folder))).then(Reopen));
    app.world_mut().spawn(BackgroundJob::start(tr!("Cannot read your code"), load));
    job::autosave(app, msgid!("Cannot keep your code, so save it yourself"), changes);
    app.add_systems(Update, follow.in_set(FrameSystems::Input)).add_observer(add_loaded).add_observer(delete);
}

/// Drafts from the storage, each with its key.
#[derive(Event, Clone)]
struct Loaded(Vec<(String, Contents)>);

/// Removes the file of the draft with this key.
#[derive(Event, Clone)]
pub struct Delete(pub String);

fn folder(platform: &Platform) -> Option<Location> {
    Some(platform.settings.as_ref()?.beside("code"))
}

fn file(folder: &Location, key: &str) -> Location {
    folder.holding(&format!("{key}.json"))
}

fn read(file: &Location) -> Result<Option<Contents>> {
    let bytes = match file.read(MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes?.context(tr!("it is too large"))?,
    };
    let contents: Contents = serde_json::from_str(&files::text(&bytes))?;
    ensure!(contents.version <= FORMAT_VERSION, tr!("a newer release wrote it"));
    Ok(Some(contents))
}

/// A file that cannot be read stays where it is, until something is to be written there.
fn read_all(folder: &Location) -> Vec<(String, Contents)> {
    let mut names = folder.names().unwrap_or_default();
    names.sort();
    let keys = names.iter().filter_map(|name| name.strip_suffix(".json"));
    keys.filter_map(|key| Some((key.to_owned(), read(&file(folder, key)).ok()??))).collect()
}

fn add_loaded(loaded: On<Loaded>, mut editor: ResMut<Editor>) {
    for (key, contents) in loaded.0.clone() {
        if editor.find(&key).is_none() {
            let exercise = contents.exercise.as_deref().and_then(opening::exercise_in);
            editor.drafts.push(Draft::new(key, contents, exercise));
        }
    }
}

/// These contents, as a draft of their own that nothing will replace.
pub fn copy_of(contents: &Contents) -> (String, Contents) {
    let title =
        tr!("{title} (earlier)", title = contents.title.trim_end_matches(&tr!("{title} (earlier)", title = "")));
    (draft::key_from(EARLIER, &[&title, &contents.code, &contents.task]), Contents { title, ..contents.clone() })
}

impl Editor {
    /// Every draft that the user has written in, by its key, with what other windows have stored.
    pub fn written(&self, platform: &Platform) -> BTreeMap<String, Contents> {
        let mut all = BTreeMap::from_iter(folder(platform).iter().flat_map(read_all));
        for draft in self.drafts.iter().filter(|draft| draft.is_written_in()) {
            if !all.contains_key(&draft.key) || !draft.is_stored() {
                all.insert(draft.key.clone(), draft.contents.clone());
            }
        }
        all
    }

    /// Takes in a draft from elsewhere, beside any other of that key. It says whether that was new here.
    pub fn add(&mut self, key: String, contents: Contents) -> bool {
        let is_plain =
            (1..60).contains(&key.len()) && key.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'-');
        let (first_copy, copy) = copy_of(&contents);
        let copies = std::iter::successors(Some(first_copy), |last| Some(draft::key_from(EARLIER, &[last])));
        let places = is_plain.then_some((key, &contents)).into_iter().chain(copies.map(|key| (key, &copy)));
        for (key, contents) in places.take(self.drafts.len() + 2) {
            match self.find(&key) {
                Some(own) if (own.code(), &own.contents.task) == (&contents.code, &contents.task) => return false,
                Some(own) if own.is_written_in() => continue,
                Some(own) => (own.contents, own.is_trusted) = (contents.clone(), false),
                None => {
                    let exercise = contents.exercise.as_deref().and_then(opening::exercise_in);
                    self.drafts.push(Draft::new(key, contents.clone(), exercise).unstored());
                }
            }
            return true;
        }
        false
    }
}

/// One draft on its way to the storage.
struct Change {
    key: String,
    new: Contents,
    known: Arc<Mutex<Contents>>,
    /// Whether it only notes an exercise that has been opened, and so must give way to whatever is stored.
    is_blank: bool,
}

#[derive(Resource, Default)]
struct LastWrite(Duration);

fn changes(world: &mut World) -> Option<impl FnOnce() -> Result<()> + Send + use<>> {
    let (folder, now) = (folder(world.resource())?, world.resource::<Time<Real>>().elapsed());
    let tries_again = now > world.get_resource_or_init::<LastWrite>().0 + RETRY_INTERVAL;
    let is_due = |draft: &&mut Draft| draft.contents != draft.sent || (tries_again && !draft.is_stored());
    let change = |draft: &mut Draft| {
        let is_blank = !draft.is_written_in()
            && draft.known.try_lock().is_ok_and(|known| known.title.is_empty() || draft.began_as(&known.code));
        draft.sent = draft.contents.clone();
        Change { key: draft.key.clone(), new: draft.contents.clone(), known: Arc::clone(&draft.known), is_blank }
    };
    let changes: Vec<Change> = world.resource_mut::<Editor>().drafts.iter_mut().filter(is_due).map(change).collect();
    if changes.is_empty() {
        return None;
    }
    world.resource_mut::<LastWrite>().0 = now;
    Some(move || {
        // Nothing is overwritten until the copies are safe. After that, one that fails holds no other up.
        let (copies, rest): (Vec<_>, Vec<_>) = changes.into_iter().partition(|change| change.key.starts_with(EARLIER));
        copies.into_iter().try_for_each(|change| write(&folder, change))?;
        rest.into_iter().map(|change| write(&folder, change)).collect::<Vec<_>>().into_iter().collect()
    })
}

fn write(folder: &Location, Change { key, new, known, is_blank }: Change) -> Result<()> {
    let (mut known, target) = (known.lock().unwrap_or_else(PoisonError::into_inner), file(folder, &key));
    match read(&target) {
        Ok(Some(other)) if is_blank && other != *known => {
            *known = new;
            return Ok(());
        }
        Ok(Some(other)) if other != *known && other != new => {
            let (key, copy) = copy_of(&other);
            file(folder, &key).keep(&serde_json::to_string(&copy)?)?;
        }
        Ok(_) => {}
        Err(_) => drop(target.set_aside().with_context(|| target.to_string())?),
    }
    target.keep(&serde_json::to_string(&new)?).with_context(|| target.to_string())?;
    *known = new;
    Ok(())
}

/// What the storage has for a key, with what this window took it to have at that moment.
struct Look {
    key: String,
    known: Contents,
    stored: Option<Contents>,
    others: Vec<(String, Contents)>,
}

fn follow(
    mut editor: ResMut<Editor>,
    platform: Res<Platform>,
    time: Res<Time<Real>>,
    mut looking: Local<Option<Job<Look>>>,
    mut last: Local<(Option<String>, Duration)>,
    mut commands: Commands,
) {
    if looking.is_none()
        && (last.0 != editor.open || time.elapsed() > last.1 + LOOK_INTERVAL)
        && let Some((draft, folder)) = editor.draft().zip(folder(&platform))
    {
        *last = (editor.open.clone(), time.elapsed());
        let (key, known) = (draft.key.clone(), Arc::clone(&draft.known));
        let held: Vec<String> = editor.drafts.iter().map(|draft| format!("{}.json", draft.key)).collect();
        *looking = Some(Job::start(async move || {
            let has_news = folder.names()?.iter().any(|name| name.ends_with(".json") && !held.contains(name));
            let others = if has_news { read_all(&folder) } else { Vec::new() };
            let known = known.lock().map_err(|_| anyhow!(tr!("a write has crashed")))?;
            Ok(Look { stored: read(&file(&folder, &key))?, known: known.clone(), key, others })
        }));
    }
    let Some(look) = looking.as_mut().and_then(Job::poll) else { return };
    *looking = None;
    let Ok(Look { key, known, stored, others }) = look else { return };
    commands.trigger(Loaded(others));
    if let Some((draft, stored)) = editor.find(&key).zip(stored.filter(|stored| *stored != known))
        && (&draft.contents, &draft.sent) == (&known, &known)
        && let Ok(mut now) = draft.known.try_lock()
    {
        (draft.contents, draft.sent, *now) = (stored.clone(), stored.clone(), stored);
    }
}

fn delete(asked: On<Delete>, platform: Res<Platform>, mut commands: Commands) {
    let Some(file) = folder(&platform).map(|folder| file(&folder, &asked.0)) else { return };
    let remove = async move || Ok(file.remove().map(|()| Request::NOTHING)?);
    commands.spawn((BackgroundJob::start(tr!("Cannot delete that code"), remove), WritesFile));
}

/// Where there is no storage, or it is full.
fn ask_before_losing(In(quit): In<Quit>, editor: Res<Editor>, platform: Res<Platform>) -> Option<Question> {
    let is_lost = |draft: &&Draft| {
        draft.is_written_in() && (platform.settings.is_none() || draft.sent == draft.contents) && !draft.is_stored()
    };
    let title = editor.drafts.iter().find(is_lost)?.title();
    Some(Question {
        headline: tr!("Lose your code?"),
        detail: tr!("Your changes to \"{title}\" could not be kept. Save them as a file first, under More."),
        replies: vec![(tr!("Cancel"), Request::NOTHING), (tr!("Quit anyway"), quit.into())],
    })
}
