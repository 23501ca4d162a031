//! Where records are stored. Each is a replay in a file of its own, and its figure is read from the game itself, so
//! there is no list that could be damaged or disagree.

use std::io;

use anyhow::{Context, Result, anyhow};
use tailchaser_snake::replay::{self, Replay, ReplayError};

use super::kind::{Category, RecordKind};
use crate::app::platform::location::Location;

pub type RecordKey = (Category, RecordKind);

#[derive(Clone)]
pub struct RecordStore(Location);

pub fn file_name((category, kind): &RecordKey) -> String {
    format!("{category} - {kind}.json")
}

pub fn key(file_name: &str) -> Option<RecordKey> {
    // A backup's names are written to, so none may lead out of the folder.
    file_name.chars().all(|letter| letter.is_ascii_alphanumeric() || " ,.-".contains(letter)).then_some(())?;
    let (category, kind) = file_name.strip_suffix(".json")?.rsplit_once(" - ")?;
    Some((Category(category.to_owned()), RecordKind::ALL.into_iter().find(|known| known.to_string() == kind)?))
}

/// A damaged file is set aside, and one that may be sound stays where it is.
fn read(location: &Location) -> Result<Option<Replay>> {
    let bytes = match location.read(replay::MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read?,
    };
    match bytes.map_or(Err(ReplayError::TooLarge), |bytes| Replay::read(&bytes[..])) {
        Ok(game) => Ok(Some(game)),
        Err(newer @ ReplayError::NewerVersion(_)) => Err(newer.into()),
        Err(fault) => Err(anyhow!(tr!("{fault}. It is kept as {kept}", kept = location.set_aside()?))),
    }
}

impl RecordStore {
    pub fn beside(settings: &Location) -> Self {
        Self(settings.beside("records"))
    }

    /// Each record that is wanted, or why it cannot be read.
    pub fn read_all(&self, is_wanted: impl Fn(&Category) -> bool) -> Result<Vec<Result<(RecordKey, Replay)>>> {
        let names = match self.0.names() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            names => names.with_context(|| self.0.to_string())?,
        };
        let record = |key: RecordKey| {
            let game = read(&self.0.holding(&file_name(&key)));
            let game = game.with_context(|| {
                tr!("Cannot read the record for {kind} on {board}", kind = key.1.in_words(), board = key.0.in_words())
            });
            game.transpose().map(|game| game.map(|game| (key, game)))
        };
        Ok(names.iter().filter_map(|name| key(name)).filter(|key| is_wanted(&key.0)).filter_map(record).collect())
    }

    /// Unless another window has stored a better one.
    pub fn write(&self, key: &RecordKey, game: &Replay) -> Result<()> {
        let location = self.0.holding(&file_name(key));
        let write = || {
            // A damaged file is set aside, and a second look then finds its place free.
            let stored = read(&location).or_else(|_| read(&location))?;
            if stored.is_none_or(|stored| key.1.score(&stored) <= key.1.score(game)) {
                let mut text = Vec::new();
                game.write(&mut text)?;
                location.keep(&String::from_utf8(text)?)?;
            }
            anyhow::Ok(())
        };
        write().with_context(|| location.to_string())
    }
}
