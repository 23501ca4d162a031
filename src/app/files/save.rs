//! Writing a file, whole or not at all.

use anyhow::{Result, anyhow};
use bevy::prelude::Event;

use super::choose::choose;
use crate::{
    app::{
        core::{
            job::{Doing, Errand, Writing},
            keys::Shortcut,
            notices::{self, Notices},
            requests::Request,
        },
        platform::{
            place::Place,
            wanted::{Kind, Purpose, Wanted},
            work::{self, Portable},
        },
    },
    playthrough::Playthrough,
    replay::Replay,
};

/// Something that can be written to a file.
pub trait Saveable: Portable + Sync {
    /// What the news calls it.
    const NAME: &str;

    /// Writes it in the form that the file's name asks for, and says what that form could not hold.
    fn encode(&self, file_name: &str, bytes: &mut Vec<u8>) -> Result<Option<String>>;
}

/// Asks for a place, and writes `contents` there. `then` follows only if the file holds all of it.
pub fn save<T: Saveable>(
    wanted: Wanted,
    contents: T,
    then: impl FnOnce(&Place) -> Request + Send + Sync + 'static,
) -> Request {
    choose(wanted, |place| {
        Request::new(|world| {
            let doing = Doing(format!("Saving {}…", place.file_name()));
            let errand = Errand::start(format!("Cannot write {place}"), async move || {
                Ok(match work::apart((contents, place.clone()), write).await? {
                    Some(lost) => notices::failure(anyhow!("Saved {place}, but {lost}")),
                    None => saved(T::NAME, &place).then(then(&place)),
                })
            });
            world.spawn((errand, doing, Writing));
        })
    })
}

fn write<T: Saveable>((contents, place): (T, Place)) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let lost = contents.encode(&place.file_name(), &mut bytes)?;
    Ok(place.write(&bytes).map(|()| lost)?)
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

    fn encode(&self, _: &str, bytes: &mut Vec<u8>) -> Result<Option<String>> {
        Ok(self.write(bytes).map(|()| None)?)
    }
}

/// The news that a file is written, which makes earlier failures old.
pub fn saved(what: &str, place: &Place) -> Request {
    Request::new(|world| world.resource_mut::<Notices>().clear_failures())
        .then(notices::news(format!("Saved {what} as {place}")))
}
