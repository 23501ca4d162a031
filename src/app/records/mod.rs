//! A human's records, each with its replay.

mod kind;
mod store;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use anyhow::Result;
use bevy::prelude::*;
use tailchaser_snake::{game::Position, replay::Replay};

pub use self::kind::{Category, RecordKind, Score, SpeedClass};
use self::store::{RecordKey, RecordStore};
use super::{
    core::{
        job::{self, BackgroundJob},
        notices::Notices,
        settings::{Settings, board_key},
    },
    platform::Platform,
};

pub fn plugin(app: &mut App) {
    let store = app.world().resource::<Platform>().settings.as_ref().map(RecordStore::beside);
    let records = Records { store, ..default() };
    app.world_mut().spawn_batch(records.reread(None));
    app.insert_resource(records).add_observer(merge_stored);
    job::autosave(app, msgid!("Cannot save a record"), |world| {
        world.resource_mut::<Records>().bypass_change_detection().take_unsaved()
    });
}

#[derive(Resource, Default)]
pub struct Records {
    games: BTreeMap<RecordKey, Replay>,
    unsaved: BTreeSet<RecordKey>,
    /// `None` where nothing can be kept.
    store: Option<RecordStore>,
}

impl Records {
    /// In the order of their categories.
    pub fn all(&self) -> impl Iterator<Item = (&Category, RecordKind, Score, &Replay)> {
        self.games.iter().filter_map(|((category, kind), game)| Some((category, *kind, kind.score(game)?, game)))
    }

    pub fn score(&self, category: &Category, kind: RecordKind) -> Option<Score> {
        kind.score(self.games.get(&(category.clone(), kind))?)
    }

    /// The record, unless this very game set it.
    pub fn score_of_another(&self, category: &Category, kind: RecordKind, game: &Replay) -> Option<Score> {
        let is_another = |record: &&Replay| record.seed() != game.seed() || !game.moves().starts_with(record.moves());
        kind.score(self.games.get(&(category.clone(), kind)).filter(is_another)?)
    }

    /// Takes in any better records that are stored, of these categories or of all.
    pub fn reread(&self, categories: Option<Vec<Category>>) -> Option<BackgroundJob> {
        let store = self.store.clone()?;
        Some(BackgroundJob::start(tr!("Cannot read the records"), async move || {
            let found =
                store.read_all(|category| categories.as_ref().is_none_or(|wanted| wanted.contains(category)))?;
            Ok(RecordsRead(Arc::new(found)).into())
        }))
    }

    /// The greatest length on this board under its rules, at any speed.
    pub fn longest(&self, position: &Position, settings: &Settings) -> Option<usize> {
        let is_alike = |game: &Replay| game.rules() == position.rules() && game.grid() == position.grid();
        let lengths = self.all().filter(|&(_, kind, _, game)| kind == RecordKind::Length && is_alike(game));
        lengths.map(|(_, _, score, _)| score.length()).max().max(best_score(position, settings))
    }

    /// Keeps the game if it is at least as good as the record, which it may itself have set. It says if it is better.
    pub fn offer(&mut self, category: &Category, kind: RecordKind, game: &Replay) -> bool {
        let (score, record) = (kind.score(game), self.score(category, kind));
        if score.is_some() && score >= record {
            self.games.insert((category.clone(), kind), game.clone());
            self.unsaved.insert((category.clone(), kind));
        }
        score > record
    }

    /// Each game, by the name of its file.
    pub fn by_name(&self) -> impl Iterator<Item = (String, &Replay)> {
        self.games.iter().map(|(key, game)| (store::file_name(key), game))
    }

    /// [Offers](Self::offer) a game under such a name.
    pub fn offer_named(&mut self, name: &str, game: &Replay) -> bool {
        store::key(name).is_some_and(|(category, kind)| self.offer(&category, kind, game))
    }

    fn take_unsaved(&mut self) -> Option<impl FnOnce() -> Result<()> + Send + use<>> {
        let keys = std::mem::take(&mut self.unsaved).into_iter();
        let games: Vec<_> = keys.filter_map(|key| self.games.get(&key).cloned().map(|game| (key, game))).collect();
        let store = self.store.clone().filter(|_| !games.is_empty())?;
        // One that fails keeps no other from being written.
        Some(move || games.iter().map(|(key, game)| store.write(key, game)).collect::<Vec<_>>().into_iter().collect())
    }
}

/// The settings may hold a best length that has neither a speed nor a replay. It counts at every speed.
pub fn best_score(position: &Position, settings: &Settings) -> Option<usize> {
    let may_have = position.rules().is_classic() && !settings.best_scores.is_empty();
    may_have.then(|| settings.best_scores.get(&board_key(position.grid())).copied()).flatten()
}

#[derive(Event, Clone)]
struct RecordsRead(Arc<Vec<Result<(RecordKey, Replay)>>>);

fn merge_stored(read: On<RecordsRead>, mut records: ResMut<Records>, mut notices: ResMut<Notices>) {
    for record in read.0.iter() {
        match record {
            Ok((key @ (category, kind), game)) if kind.score(game) > records.score(category, *kind) => {
                records.games.insert(key.clone(), game.clone());
            }
            Ok(_) => {}
            Err(error) => notices.fail(error),
        }
    }
}
