//! Writing a file, whole or not at all.

use std::sync::Arc;

use anyhow::Result;
use bevy::prelude::Event;
use tailchaser_snake::{playthrough::Playthrough, replay::Replay};

use super::choose::choose;
use crate::app::{
    core::{
        job::{Doing, Errand, Writing},
        keys::Shortcut,
        notices::{self, Notices},
        question::Question,
        requests::Request,
    },
    platform::{
        CONFIRMS_SAVING,
        place::Place,
        wanted::{Kind, Purpose, Wanted},
        work::{self, Portable},
    },
};

/// Something that can be written to a file.
pub trait Saveable: Portable + Clone + Sync {
    /// What the news calls it.
    const NAME: &str;

    /// Writes it in the form that the file's name asks for.
    fn encode(&self, file_name: &str, bytes: &mut Vec<u8>) -> Result<()>;

    /// What that form cannot hold.
    fn loss(&self, _file_name: &str) -> Option<String> {
        None
    }
}

/// Asks for a place, and writes `contents` there. `then` follows only if the file holds all of it.
pub fn save<T: Saveable>(
    wanted: Wanted,
    contents: T,
    then: impl FnOnce(&Place) -> Request + Send + Sync + 'static,
) -> Request {
    let contents = Arc::new(contents);
    choose(wanted, |place| {
        start_writing(&place.clone(), async move || {
            let find_loss = |(contents, name): (Arc<T>, String)| Ok(contents.loss(&name));
            let Some(loss) = work::apart((Arc::clone(&contents), place.file_name()), find_loss).await? else {
                return Ok(write(contents, &place).await?.then(then(&place)));
            };
            let detail = format!("{}: {loss}.", place.file_name());
            let anyway = start_writing(&place.clone(), async move || write(contents, &place).await);
            let replies = vec![("Cancel", Request::nothing()), ("Save it anyway", anyway)];
            Ok(Question { headline: "Save only part of it?", detail, replies }.into())
        })
    })
}

fn start_writing(place: &Place, work: impl AsyncFnOnce() -> Result<Request> + Send + Sync + 'static) -> Request {
    let (failure, doing) = (format!("Cannot write {place}"), Doing(format!("Saving {}…", place.file_name())));
    Request::new(|world| _ = world.spawn((Errand::start(failure, work), doing, Writing)))
}

async fn write<T: Saveable>(contents: Arc<T>, place: &Place) -> Result<Request> {
    let task = |(contents, place): (Arc<T>, Place)| {
        let mut bytes = Vec::new();
        contents.encode(&place.file_name(), &mut bytes)?;
        Ok(place.write(&bytes)?)
    };
    work::apart((contents, place.clone()), task).await.map(|()| saved(T::NAME, place))
}

/// A name for files made of a game.
pub fn file_stem(kind: &str, game: &Playthrough) -> String {
    format!("{kind}-{}-seed-{}", game.position().size(), game.seed())
}

/// The mode on show answers with [`replay`].
#[derive(Event, Clone, Copy)]
pub struct SaveReplay;

pub const SAVE_REPLAY: Shortcut<SaveReplay> = Shortcut::new("Ctrl+S", "Save the replay", SaveReplay);

pub fn replay(game: &Playthrough) -> Request {
    let (name, kinds) =
        (format!("{}.json", file_stem("snake", game)), vec![Kind { name: "Replays", extensions: vec!["json"] }]);
    let wanted = Wanted { title: SAVE_REPLAY.what, purpose: Purpose::Save(name), kinds };
    game.replay().map_or_else(Request::nothing, |replay| save(wanted, replay.clone(), |_| Request::nothing()))
}

impl Saveable for Replay {
    const NAME: &str = "the replay";

    fn encode(&self, _: &str, bytes: &mut Vec<u8>) -> Result<()> {
        Ok(self.write(bytes)?)
    }
}

/// The news that a file is written, which makes earlier failures old.
pub fn saved(what: &str, place: &Place) -> Request {
    let news =
        if CONFIRMS_SAVING { format!("Saved {what} as {place}") } else { format!("Downloading {what} as {place}") };
    Request::new(|world| world.resource_mut::<Notices>().clear_failures()).then(notices::news(news))
}
