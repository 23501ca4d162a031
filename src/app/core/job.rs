//! Work that is too long for a frame, or may block. A panic in it is a failure like any other.

use std::{
    panic::AssertUnwindSafe,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::{Context, Result};
use bevy::{platform::time::Instant, prelude::*, tasks::futures_lite::FutureExt};
use tailchaser_common::progress::Progress;

use super::{
    activity::Activity,
    frame::{ClosingSystems, FrameSystems},
    notices,
    question::OpenQuestion,
    requests::{Request, Requests},
};
use crate::app::platform::work::{self, Running};

/// How long a closing window waits for one file.
const LAST_WRITE: Duration = Duration::from_secs(60);
/// A button to cancel a younger job would mostly just flicker.
pub const WORTH_CANCELLING: Duration = Duration::from_millis(400);

pub fn plugin(app: &mut App) {
    // A job's result may change what a question is about, or ask another, so it waits for the answer.
    let is_free = |question: Res<OpenQuestion>| question.is_none();
    app.add_systems(Update, collect.run_if(is_free).in_set(FrameSystems::Input))
        .add_systems(Update, stay_awake.in_set(FrameSystems::Show))
        .add_systems(Last, finish_writing.in_set(ClosingSystems::FinishWriting))
        .add_observer(cancel);
}

/// A result on its way. Dropping it ends the work, or discards the result where it cannot be ended.
pub struct Job<T> {
    /// Not a channel, whose code for each `T` would add to the site's download.
    result: Arc<(Mutex<Option<Result<T>>>, Condvar)>,
    started: Instant,
    _running: Option<Running>,
}

impl<T: Send + 'static> Job<T> {
    /// Whatever takes long in `work` must be a [`Task`](work::Task).
    pub fn start(work: impl AsyncFnOnce() -> Result<T> + Send + 'static) -> Self {
        let (result, started) = (Arc::new((Mutex::new(None), Condvar::new())), Instant::now());
        let shared = Arc::clone(&result);
        let running = work::in_background(async move || {
            let outcome = AssertUnwindSafe(work()).catch_unwind().await.map_err(work::crash).flatten();
            *lock(&shared.0) = Some(outcome);
            shared.1.notify_one();
        });
        let _running = running.map_err(|error| *lock(&result.0) = Some(Err(error.into()))).ok();
        Self { result, started, _running }
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }

    /// The result, as soon as there is one. The job is then to be dropped.
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.wait(Duration::ZERO)
    }

    /// As [`poll`](Self::poll), after waiting this long for it if it has a thread to come from.
    pub fn wait(&mut self, timeout: Duration) -> Option<Result<T>> {
        let (mut result, is_ready) = (lock(&self.result.0), &self.result.1);
        if !timeout.is_zero() && work::HAS_THREADS {
            result = is_ready.wait_timeout_while(result, timeout, |result| result.is_none()).ok()?.0;
        }
        result.take()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A job that needs no owner. Its result is a request, and its failure becomes a notice.
#[derive(Component)]
pub struct BackgroundJob {
    job: Job<Request>,
    /// How the notice of a failure begins.
    failure: String,
}

impl BackgroundJob {
    pub fn start(failure: impl Into<String>, work: impl AsyncFnOnce() -> Result<Request> + Send + 'static) -> Self {
        Self { job: Job::start(work), failure: failure.into() }
    }

    pub fn age(&self) -> Duration {
        self.job.age()
    }

    fn wait(&mut self, timeout: Duration) -> Option<Result<Request>> {
        Some(self.job.wait(timeout)?.context(self.failure.clone()))
    }
}

/// On a job that counts its progress. Despawning it cancels the work.
#[derive(Component, Default, Deref)]
pub(crate) struct JobProgress(Progress);

impl Drop for JobProgress {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[derive(Event, Clone, Copy)]
pub struct Cancel(pub Entity);

/// A thread that is writing has to clear up, and a closing window must wait for that, so its job stays until then.
fn cancel(asked: On<Cancel>, writing: Query<&JobProgress, With<WritesFile>>, mut commands: Commands) {
    match writing.get(asked.0) {
        Ok(progress) if work::HAS_THREADS => progress.cancel(),
        _ => commands.entity(asked.0).try_despawn(),
    }
}

/// Cancels each job that has this marker.
pub fn cancel_all<Marker: Component>(world: &mut World) {
    let jobs: Vec<Entity> = world.query_filtered::<Entity, With<Marker>>().iter(world).collect();
    jobs.into_iter().for_each(|job| _ = world.despawn(job));
}

/// What to tell the user that a job is doing. They can cancel it, unless it is [`WritesFile`].
#[derive(Component)]
pub struct JobLabel(pub String);

/// On a job that the window may not close in the middle of.
#[derive(Component)]
pub struct WritesFile;

/// Writes what `changes` gives at once, since a page, Cmd+Q and a kill give no last frame.
///
/// What changes during a write waits for the next one, or is written as the window closes.
pub fn autosave<Write>(app: &mut App, failure: &'static str, changes: fn(&mut World) -> Option<Write>)
where
    Write: FnOnce() -> Result<()> + Send + 'static,
{
    let save = move |world: &mut World, mut last_job: Local<Option<Entity>>| {
        let is_writing = last_job.is_some_and(|job| world.get_entity(job).is_ok());
        if !is_writing && let Some(write) = changes(world) {
            let job = BackgroundJob::start(tr!(failure), async || write().map(|()| Request::NOTHING));
            *last_job = Some(world.spawn((job, WritesFile)).id());
        }
    };
    let save_now = move |world: &mut World| {
        if let Some(Err(error)) = changes(world).map(|write| write()) {
            tracing::error!("{failure}: {error:#}");
        }
    };
    app.add_systems(Update, save.in_set(FrameSystems::Show)).add_systems(Last, save_now.in_set(ClosingSystems::Save));
}

fn collect(mut jobs: Query<(Entity, &mut BackgroundJob)>, mut requests: ResMut<Requests>, mut commands: Commands) {
    for (entity, mut job) in &mut jobs {
        if let Some(result) = job.wait(Duration::ZERO) {
            requests.send(result.unwrap_or_else(notices::failure));
            commands.entity(entity).despawn();
        }
    }
}

fn stay_awake(jobs: Query<(), With<BackgroundJob>>, mut activity: ResMut<Activity>) {
    activity.waits_if(!jobs.is_empty());
}

fn finish_writing(mut jobs: Query<&mut BackgroundJob, With<WritesFile>>) {
    for mut job in &mut jobs {
        if let Some(Err(error)) = job.wait(LAST_WRITE) {
            tracing::error!("{error:#}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_failure_with_its_message() {
        let number = 7;
        for (mut job, message) in [
            (Job::<()>::start(async || panic!("plain")), "it crashed (plain)"),
            (Job::start(async move || panic!("number {number}")), "it crashed (number 7)"),
        ] {
            assert_eq!(job.wait(LAST_WRITE).unwrap().unwrap_err().to_string(), message);
        }
    }
}
