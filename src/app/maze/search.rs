//! The search on show and the table of all solvers, kept in step with the maze on other threads.

use std::{sync::Arc, time::Duration};

use super::MazeMode;
use crate::{
    app::job::Job,
    export::MazeSearch,
    maze::{Comparison, Order, Playback},
};

/// A frame waits this long, so that a small maze's search is there at once.
const PATIENCE: Duration = Duration::from_millis(12);
/// Above this many cells, searching waits for the end of a drag.
const MOST_CELLS_WHILE_DRAGGING: usize = 100_000;

/// A value that follows from a key. It is worked out for one key at a time, however fast the key changes.
struct Derived<Key, T> {
    ready: Option<(Key, T)>,
    coming: Option<(Key, Job<T>)>,
}

impl<Key, T> Default for Derived<Key, T> {
    fn default() -> Self {
        Self { ready: None, coming: None }
    }
}

impl<Key: Copy + PartialEq, T: Send + 'static> Derived<Key, T> {
    /// Starts or collects the work for `key`, and says whether its value has just arrived.
    fn refresh(&mut self, key: Key, start: impl FnOnce() -> Job<T>) -> bool {
        self.coming.take_if(|(coming, job)| *coming != key && job.is_over());
        if self.ready.as_ref().is_some_and(|(ready, _)| *ready == key) {
            return false;
        }
        let patience = if self.coming.is_none() { PATIENCE } else { Duration::ZERO };
        let (coming, job) = self.coming.get_or_insert_with(|| (key, start()));
        let Some(value) = (*coming == key).then(|| job.poll_within(patience)).flatten() else { return false };
        (self.ready, self.coming) = (Some((key, value)), None);
        true
    }
}

/// The editor's revision, and the order of directions.
type Edition = (u64, Order);

#[derive(Default)]
pub(in crate::app) struct Searches {
    /// Keyed by the solver too.
    shown: Derived<(Edition, usize), (Arc<MazeSearch>, Playback)>,
    table: Derived<Edition, Vec<Comparison>>,
}

impl Searches {
    /// `None` until the search of the present maze is ready.
    pub fn playback(&self) -> Option<&Playback> {
        self.shown.ready.as_ref().map(|(_, (_, playback))| playback)
    }

    pub(super) fn playback_mut(&mut self) -> Option<&mut Playback> {
        self.shown.ready.as_mut().map(|(_, (_, playback))| playback)
    }

    /// What the playback was made from, for an export to make again.
    pub fn source(&self) -> Option<&Arc<MazeSearch>> {
        self.shown.ready.as_ref().map(|(_, (source, _))| source)
    }

    pub fn table(&self) -> Option<&[Comparison]> {
        self.table.ready.as_ref().map(|(_, table)| &table[..])
    }

    pub(super) fn is_busy(&self) -> bool {
        self.shown.coming.is_some() || self.table.coming.is_some()
    }
}

impl MazeMode {
    fn edition(&self) -> Edition {
        (self.editor.revision(), self.order)
    }

    /// Forgets a search of anything but the present maze, so that none of its marks can show.
    pub(super) fn drop_stale_searches(&mut self) {
        let (edition, solver) = (self.edition(), self.solver);
        self.searches.table.ready.take_if(|(key, _)| *key != edition);
        if self.searches.shown.ready.take_if(|(key, _)| *key != (edition, solver)).is_some() {
            self.clock.paused = true;
            self.clock.drop_due();
        }
    }

    /// Says whether a search has just become ready.
    pub(super) fn refresh_searches(&mut self) -> bool {
        let (maze, order, edition) = (self.editor.maze(), self.order, self.edition());
        if self.is_dragging() && maze.size().area() > MOST_CELLS_WHILE_DRAGGING {
            return false;
        }
        let solver = &self.catalog.solvers()[self.solver];
        let arrived = self.searches.shown.refresh((edition, self.solver), || {
            let source = Arc::new(MazeSearch { maze: maze.clone(), solver: solver.clone(), order });
            Job::spawn(move || {
                let playback = Playback::new(&source.maze, &source.solver, order);
                (source, playback)
            })
        });
        if let Some(source) = self.searches.source().cloned() {
            self.searches.table.refresh(edition, || {
                let catalog = self.catalog.clone();
                Job::spawn(move || catalog.compare(&source.maze, order))
            });
        }
        arrived
    }
}
