//! Writing a file, whole or not at all.

use std::sync::Arc;

use bevy::prelude::*;
use tailchaser_snake::playthrough::Playthrough;

use super::choose::ChooseFile;
use crate::app::{
    core::{
        job::{BackgroundJob, JobLabel, WritesFile},
        keys::Shortcut,
        notices::Notify,
        question::Question,
        requests::Request,
    },
    platform::{
        CONFIRMS_SAVING,
        file_choice::{DialogOptions, DialogPurpose},
        location::Location,
    },
    tasks::{self, writing::Contents},
};

pub fn plugin(app: &mut App) {
    app.add_observer(write);
}

/// Asks for a file, and writes `contents` there. `then` follows only if the file holds all of it.
pub fn save(
    options: DialogOptions,
    contents: Contents,
    then: impl Fn(&Location) -> Request + Send + Sync + 'static,
) -> Request {
    let contents = Arc::new(contents);
    let write =
        move |location| WriteFile { contents: Arc::clone(&contents), then: then(&location), location, may_lose: false };
    ChooseFile::new(options, write).into()
}

#[derive(Event, Clone)]
struct WriteFile {
    contents: Arc<Contents>,
    location: Location,
    /// Whether the user has agreed to a format that cannot hold all of it.
    may_lose: bool,
    then: Request,
}

fn write(asked: On<WriteFile>, mut commands: Commands) {
    let WriteFile { contents, location, may_lose, then } = asked.clone();
    let label = JobLabel(tr!("Saving {name}…", name = location.file_name()));
    let job = BackgroundJob::start(tr!("Cannot write {location}"), async move || {
        if !may_lose && let Some(loss) = tasks::FIND_LOSS.run((Arc::clone(&contents), location.file_name())).await? {
            let detail = tr!("{name}: {loss}.", name = location.file_name());
            let anyway = WriteFile { contents, location, may_lose: true, then: Request::NOTHING };
            let replies = vec![(tr!("Cancel"), Request::NOTHING), (tr!("Save it anyway"), anyway.into())];
            return Ok(Question { headline: tr!("Save only part of it?"), detail, replies }.into());
        }
        let news = saved(contents.name(), &location);
        tasks::WRITE_FILE.run((contents, location)).await.map(|()| news.then(then))
    });
    commands.spawn((job, label, WritesFile));
}

/// A name for files made of a game.
pub fn file_stem(kind: &str, game: &Playthrough) -> String {
    format!("{kind}-{}-seed-{}", game.position().size(), game.seed())
}

/// The mode on show answers with [`replay`].
#[derive(Event, Clone, Copy)]
pub struct SaveReplay;

pub const SAVE_REPLAY: Shortcut<SaveReplay> = Shortcut::new("Ctrl+S", msgid!("Save the replay"), SaveReplay);

pub fn replay(game: &Playthrough) -> Request {
    let Some(replay) = game.replay() else { return Request::NOTHING };
    let purpose = DialogPurpose::Save(format!("{}.json", file_stem("snake", game)));
    let options = DialogOptions { title: SAVE_REPLAY.what(), purpose, extensions: vec!["json"] };
    save(options, Contents::Replay(replay.clone()), |_| Request::NOTHING)
}

pub fn saved(what: &str, location: &Location) -> Request {
    Notify::Success(if CONFIRMS_SAVING {
        tr!("Saved {what} as {location}")
    } else {
        tr!("Downloading {what} as {location}")
    })
    .into()
}
