//! The search on show and the table of all solvers, kept in step with the maze by jobs.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, anyhow};

use crate::{
    app::{core::job::Job, platform::work},
    export::MazeSearch,
    maze::{Catalog, Comparison, Order, Playback, Solver, editor::Editor},
};

/// A frame lends a new search this long, so that a small maze does not flicker while it is drawn on.
const PATIENCE: Duration = Duration::from_millis(3);
/// A maze this small is searched within that time, which is sooner than a worker could answer.
const MOST_CELLS_AT_ONCE: usize = 10_000;
/// A worker is ended if it has spent this long on what is no longer wanted. A thread can only be waited for.
const LONGEST_WASTE: Duration = Duration::from_millis(500);

/// A value that follows from a key. It is worked out for one key at a time, however fast the key changes.
struct Derived<Key, T> {
    ready: Option<(Key, Result<T>)>,
    coming: Option<(Key, Job<T>)>,
}

impl<Key, T> Default for Derived<Key, T> {
    fn default() -> Self {
        Self { ready: None, coming: None }
    }
}

impl<Key: Copy + PartialEq, T: Send + 'static> Derived<Key, T> {
    /// Starts or collects the work for `key`.
    fn refresh(&mut self, key: Key, patience: Duration, start: impl FnOnce() -> Job<T>) {
        let is_spent = |job: &mut Job<T>| job.poll().is_some() || (!work::HAS_THREADS && job.age() > LONGEST_WASTE);
        self.coming.take_if(|(coming, job)| *coming != key && is_spent(job));
        if self.ready.as_ref().is_some_and(|(ready, _)| *ready == key) {
            return;
        }
        let patience = if self.coming.is_none() { patience } else { Duration::ZERO };
        let (coming, job) = self.coming.get_or_insert_with(|| (key, start()));
        if let Some(result) = (*coming == key).then(|| job.wait(patience)).flatten() {
            (self.ready, self.coming) = (Some((key, result)), None);
        }
    }

    fn value(&self) -> Option<&T> {
        self.ready.as_ref()?.1.as_ref().ok()
    }
}

/// What is to be searched, and how.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub catalog: &'a Catalog,
    pub editor: &'a Editor,
    pub solver: usize,
    pub order: Order,
}

/// The editor's revision, and the order of directions.
type Edition = (u64, Order);

impl Task<'_> {
    fn edition(self) -> Edition {
        (self.editor.revision(), self.order)
    }

    fn source(self) -> Arc<MazeSearch> {
        let solver = self.catalog.solvers()[self.solver].clone();
        Arc::new(MazeSearch { maze: self.editor.maze().clone(), solver, order: self.order })
    }
}

#[derive(Default)]
pub struct Searches {
    /// Keyed by the solver too.
    shown: Derived<(Edition, usize), (Arc<MazeSearch>, Playback)>,
    table: Derived<Edition, Vec<Option<Comparison>>>,
}

impl Searches {
    /// `None` until the search of the present maze is ready.
    pub fn playback(&self) -> Option<&Playback> {
        self.shown.value().map(|(_, playback)| playback)
    }

    pub fn playback_mut(&mut self) -> Option<&mut Playback> {
        self.shown.ready.as_mut()?.1.as_mut().ok().map(|(_, playback)| playback)
    }

    /// Why there will be no playback.
    pub fn failure(&self) -> Option<&anyhow::Error> {
        self.shown.ready.as_ref()?.1.as_ref().err()
    }

    /// What the playback was made from, for an export to make again.
    pub fn source(&self) -> Option<&Arc<MazeSearch>> {
        self.shown.value().map(|(source, _)| source)
    }

    /// A row for each solver of the catalog, or `None` for one that failed.
    pub fn table(&self) -> Option<&[Option<Comparison>]> {
        self.table.value().map(Vec::as_slice)
    }

    /// How long the search on show has been on its way.
    pub fn waited(&self) -> Duration {
        self.shown.coming.as_ref().map_or(Duration::ZERO, |(_, job)| job.age())
    }

    pub fn table_has_failed(&self) -> bool {
        self.table.ready.as_ref().is_some_and(|(_, rows)| rows.is_err())
    }

    /// Gives up until the maze, the solver or the order changes.
    pub fn cancel(&mut self) {
        if let Some((key @ (edition, _), _)) = self.shown.coming.take() {
            self.shown.ready = Some((key, Err(anyhow!("it was cancelled"))));
            self.table.coming = None;
            self.table.ready.get_or_insert_with(|| (edition, Err(anyhow!("it was cancelled"))));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.shown.coming.is_some() || self.table.coming.is_some()
    }

    /// Says whether the search on show was among what it dropped.
    pub fn drop_stale(&mut self, task: Task) -> bool {
        self.table.ready.take_if(|(key, _)| *key != task.edition());
        self.shown.ready.take_if(|(key, _)| *key != (task.edition(), task.solver)).is_some()
    }

    pub fn refresh(&mut self, task: Task) {
        self.shown.refresh((task.edition(), task.solver), PATIENCE, || {
            let source = task.source();
            Job::start(async move || {
                let playback = if source.maze.size().area() <= MOST_CELLS_AT_ONCE {
                    source.run()
                } else {
                    work::apart(Arc::clone(&source), |search| Ok(search.run())).await?
                };
                Ok((source, playback))
            })
        });
        if self.shown.ready.is_some() {
            let source = self.source().cloned();
            self.table.refresh(task.edition(), Duration::ZERO, || {
                let (source, solvers) = (source.unwrap_or_else(|| task.source()), task.catalog.solvers().to_vec());
                Job::start(async || work::apart((source, solvers), compare).await)
            });
        }
    }
}

fn compare((search, solvers): (Arc<MazeSearch>, Vec<Solver>)) -> Result<Vec<Option<Comparison>>> {
    Ok(solvers.iter().map(|solver| work::guarded(|| Comparison::of(solver, &search.maze, search.order)).ok()).collect())
}
