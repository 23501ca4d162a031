//! What is on show and the table of all solvers, kept in step with the maze by jobs.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, anyhow};
use tailchaser_maze::{Animation, AnimationSpec, Catalog, Lane, Playback, SearchOptions, SolverStats};

use super::{
    document::{Document, Recipe},
    lineup::Lineup,
    program::UserProgram,
};
use crate::app::{core::job::Job, platform::work, tasks};

/// A frame lends a new search this long, so that a small maze does not flicker while it is drawn on.
const PATIENCE: Duration = Duration::from_millis(3);
/// A maze this small is searched within that time, which is sooner than a worker could answer.
const MAX_CELLS_AT_ONCE: usize = 10_000;
/// A worker is ended if it has spent this long on what is no longer wanted. A thread can only be waited for.
const MAX_WASTED_TIME: Duration = Duration::from_millis(500);

/// A value that follows from a key. It is worked out for one key at a time, however fast the key changes.
struct Derived<Key, T> {
    ready: Option<(Key, Result<T>)>,
    running: Option<(Key, Job<T>)>,
}

impl<Key, T> Default for Derived<Key, T> {
    fn default() -> Self {
        Self { ready: None, running: None }
    }
}

impl<Key: Copy + PartialEq, T: Send + 'static> Derived<Key, T> {
    /// Starts or collects the work for `key`.
    fn refresh(&mut self, key: Key, patience: Duration, start: impl FnOnce() -> Job<T>) {
        let is_spent = |job: &mut Job<T>| job.poll().is_some() || (!work::HAS_THREADS && job.age() > MAX_WASTED_TIME);
        self.running.take_if(|(running, job)| *running != key && is_spent(job));
        if self.ready.as_ref().is_some_and(|(ready, _)| *ready == key) {
            return;
        }
        let patience = if self.running.is_none() { patience } else { Duration::ZERO };
        let (running, job) = self.running.get_or_insert_with(|| (key, start()));
        if let Some(result) = (*running == key).then(|| job.wait(patience)).flatten() {
            (self.ready, self.running) = (Some((key, result)), None);
        }
    }

    fn value(&self) -> Option<&T> {
        self.ready.as_ref()?.1.as_ref().ok()
    }
}

/// Whose steps are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Animated {
    Solvers(Lineup),
    Generator(Recipe),
    /// The user's, by the version of its trace and view, and the solvers beside it.
    Program(u64, Option<Lineup>),
}

/// The editor's revision, and how to search it.
type SearchKey = (u64, SearchOptions);

impl Animated {
    fn version(self) -> Option<u64> {
        if let Self::Program(version, _) = self { Some(version) } else { None }
    }
}

#[derive(Default)]
pub struct Searches {
    shown: Derived<(SearchKey, Animated), (Arc<AnimationSpec>, Animation)>,
    /// With the version of a program whose own maze it is of.
    table: Derived<(SearchKey, Option<u64>), Vec<Option<SolverStats>>>,
}

impl Searches {
    /// `None` until that of the present maze is ready.
    pub fn animation(&self) -> Option<&Animation> {
        self.shown.value().map(|(_, animation)| animation)
    }

    pub fn animation_mut(&mut self) -> Option<&mut Animation> {
        self.shown.ready.as_mut()?.1.as_mut().ok().map(|(_, animation)| animation)
    }

    pub fn is_finished(&self) -> bool {
        self.animation().is_some_and(Animation::is_finished)
    }

    /// The search of the first lane.
    pub fn playback(&self) -> Option<&Playback> {
        self.animation()?.lanes.first()?.search()
    }

    pub fn playback_mut(&mut self) -> Option<&mut Playback> {
        if let Lane::Search(search) = self.animation_mut()?.lanes.first_mut()? { Some(search) } else { None }
    }

    /// Why there will be no animation.
    pub fn failure(&self) -> Option<&anyhow::Error> {
        self.shown.ready.as_ref()?.1.as_ref().err()
    }

    /// What the animation was made from, for an export to make again.
    pub fn spec(&self) -> Option<&Arc<AnimationSpec>> {
        self.shown.value().map(|(spec, _)| spec)
    }

    /// A row for each solver of the catalog, or `None` for one that failed.
    pub fn table(&self) -> Option<&[Option<SolverStats>]> {
        self.table.value().map(Vec::as_slice)
    }

    /// How long the search on show has been on its way.
    pub fn waited(&self) -> Duration {
        self.shown.running.as_ref().map_or(Duration::ZERO, |(_, job)| job.age())
    }

    pub fn table_has_failed(&self) -> bool {
        self.table.ready.as_ref().is_some_and(|(_, rows)| rows.is_err())
    }

    /// Gives up until the maze, the solvers or the options change.
    pub fn cancel(&mut self) {
        if let Some((key @ (search_key, animated), _)) = self.shown.running.take() {
            self.shown.ready = Some((key, Err(anyhow!(tr!("it was cancelled")))));
            self.table.running = None;
            self.table
                .ready
                .get_or_insert_with(|| ((search_key, animated.version()), Err(anyhow!(tr!("it was cancelled")))));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.shown.running.is_some() || self.table.running.is_some()
    }

    /// Says whether the search on show was among what it dropped.
    pub fn drop_stale(&mut self, key: SearchKey, animated: Animated) -> bool {
        self.table.ready.take_if(|(ready, _)| *ready != (key, animated.version()));
        self.shown.ready.take_if(|(ready, _)| *ready != (key, animated)).is_some()
    }

    pub fn refresh(
        &mut self,
        catalog: &Catalog,
        editor: &Document,
        program: Option<&UserProgram>,
        options: SearchOptions,
        animated: Animated,
    ) {
        let (key, traced) =
            ((editor.revision(), options), program.and_then(|program| Some((program.trace()?, &program.view))));
        if animated.version().is_some() && traced.is_none() {
            return;
        }
        self.shown.refresh((key, animated), PATIENCE, || match (animated, traced) {
            (Animated::Program(_, beside), Some((trace, view))) => {
                let solvers = beside.iter().flat_map(|lineup| lineup.solvers(catalog)).cloned().collect();
                let (trace, view) = (Arc::clone(trace), view.clone());
                Job::start(async move || animate(AnimationSpec::of_program(trace, view, solvers, options)).await)
            }
            (Animated::Generator(Recipe { generator, options }), _) => {
                let spec = AnimationSpec::Generation(catalog.generators()[generator].clone(), options);
                Job::start(async || animate(spec).await)
            }
            _ => {
                let lineup = if let Animated::Solvers(lineup) = animated { lineup } else { Lineup::new([]) };
                let spec = AnimationSpec::Search {
                    maze: editor.maze().clone(),
                    solvers: lineup.solvers(catalog).cloned().collect(),
                    options,
                };
                Job::start(async || animate(spec).await)
            }
        });
        if let Some((_, shown)) = &self.shown.ready {
            let program = shown.as_ref().ok().and_then(|(spec, _)| spec.program());
            self.table.refresh((key, animated.version()), Duration::ZERO, || {
                let input = (
                    program.map_or(editor.maze(), |program| program.maze()).clone(),
                    catalog.solvers().to_vec(),
                    options,
                );
                Job::start(async || tasks::COMPARE_SOLVERS.run(input).await)
            });
        }
    }
}

async fn animate(spec: AnimationSpec) -> Result<(Arc<AnimationSpec>, Animation)> {
    let (is_small, spec) = (spec.size().area() * spec.lane_count() <= MAX_CELLS_AT_ONCE, Arc::new(spec));
    let animation = if is_small { spec.run() } else { tasks::ANIMATE.run(Arc::clone(&spec)).await? };
    Ok((spec, animation))
}
