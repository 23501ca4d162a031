//! Where records are stored. Each is a replay in a file of its own, and its figure is read from the game itself, so
//! there is no list that could be damaged or disagree.

use std::io;

use anyhow::{Context, Result, anyhow};
use tailchaser_snake::replay::{self, Replay, ReplayError};

use super::feat::{Category, Feat};
use crate::app::platform::place::Place;

pub type Slot = (Category, Feat);

#[derive(Clone)]
pub struct Shelf(Place);

fn file_name((category, feat): &Slot) -> String {
    format!("{category} - {feat}.json")
}

fn slot(file_name: &str) -> Option<Slot> {
    let (category, feat) = file_name.strip_suffix(".json")?.rsplit_once(" - ")?;
    Some((Category(category.to_owned()), Feat::ALL.into_iter().find(|known| known.to_string() == feat)?))
}

/// A damaged file is set aside, and one that may be sound stays where it is.
fn read(place: &Place) -> Result<Option<Replay>> {
    let bytes = match place.read(replay::MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read?,
    };
    match bytes.map_or(Err(ReplayError::TooLarge), |bytes| Replay::read(&bytes[..])) {
        Ok(game) => Ok(Some(game)),
        Err(newer @ ReplayError::NewerVersion(_)) => Err(newer.into()),
        Err(fault) => Err(anyhow!("{fault}. It is kept as {}", place.set_aside()?)),
    }
}

impl Shelf {
    pub fn beside(settings: &Place) -> Self {
        Self(settings.beside("records"))
    }

    /// Each record that is wanted, or why it cannot be read.
    pub fn read_all(&self, is_wanted: impl Fn(&Category) -> bool) -> Result<Vec<Result<(Slot, Replay)>>> {
        let names = match self.0.names() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            names => names.with_context(|| self.0.to_string())?,
        };
        let record = |slot: Slot| {
            let game = read(&self.0.holding(&file_name(&slot)));
            let game = game.with_context(|| format!("Cannot read the record for {} on {}", slot.1, slot.0));
            game.transpose().map(|game| game.map(|game| (slot, game)))
        };
        Ok(names.iter().filter_map(|name| slot(name)).filter(|slot| is_wanted(&slot.0)).filter_map(record).collect())
    }

    /// Unless another window has stored a better one.
    pub fn write(&self, slot: &Slot, game: &Replay) -> Result<()> {
        let place = self.0.holding(&file_name(slot));
        let write = || {
            // A damaged file is set aside, and a second look then finds its place free.
            if read(&place).or_else(|_| read(&place))?.is_none_or(|stored| slot.1.mark(&stored) <= slot.1.mark(game)) {
                let mut text = Vec::new();
                game.write(&mut text)?;
                place.keep(&String::from_utf8(text)?)?;
            }
            anyhow::Ok(())
        };
        write().with_context(|| place.to_string())
    }
}
