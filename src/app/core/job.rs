//! Work that is too long for a frame, or may block. There is one kind, and a panic in it is a failure like any other.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use bevy::prelude::*;

use super::{
    activity::Activity,
    frame::{ClosingSystems, FrameSystems},
    notices,
    question::OpenQuestion,
    requests::{Request, Requests},
};
use crate::app::platform;

/// How long a closing window waits for one file.
const LAST_WRITE: Duration = Duration::from_secs(60);

pub fn plugin(app: &mut App) {
    // What an errand ends in may change what a question is about, or ask another, so it waits for the answer.
    let is_free = |question: Res<OpenQuestion>| question.is_none();
    app.add_systems(Update, collect.run_if(is_free).in_set(FrameSystems::Input))
        .add_systems(Update, keep_looking.in_set(FrameSystems::Show))
        .add_systems(Last, finish_writing.in_set(ClosingSystems::FinishWriting));
}

/// A result on its way. Dropping it lets the work run out unheard.
pub struct Job<T>(Mutex<Receiver<Result<T>>>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let worker = sender.clone();
        if let Err(error) = platform::in_background(move || drop(worker.send(guarded(work).flatten()))) {
            drop(sender.send(Err(error.into())));
        }
        Self(Mutex::new(receiver))
    }

    /// The result, as soon as there is one. The job is then to be dropped.
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.wait(Duration::ZERO)
    }

    /// As [`poll`](Self::poll), after waiting this long for it.
    pub fn wait(&mut self, patience: Duration) -> Option<Result<T>> {
        let receiver = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if patience.is_zero() { receiver.try_recv().ok() } else { receiver.recv_timeout(patience).ok() }
    }
}

/// Runs code that others may have written, such as a solver, and makes its panic an error.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|cause| {
        let text = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        anyhow!("it crashed ({})", text.unwrap_or("with no message"))
    })
}

/// A job that needs no owner. What it ends in is requested, and its failure becomes a notice.
#[derive(Component)]
pub struct Errand {
    job: Job<Request>,
    /// How the notice of a failure begins.
    failure: String,
}

impl Errand {
    pub fn start(failure: impl Into<String>, work: impl FnOnce() -> Result<Request> + Send + 'static) -> Self {
        Self { job: Job::start(work), failure: failure.into() }
    }

    fn wait(&mut self, patience: Duration) -> Option<Result<Request>> {
        Some(self.job.wait(patience)?.context(self.failure.clone()))
    }
}

/// What to tell the user that an errand is doing.
#[derive(Component)]
pub struct Doing(pub String);

/// On an errand that the window may not close in the middle of.
#[derive(Component)]
pub struct Writing;

fn collect(mut errands: Query<(Entity, &mut Errand)>, mut requests: ResMut<Requests>, mut commands: Commands) {
    for (entity, mut errand) in &mut errands {
        if let Some(result) = errand.wait(Duration::ZERO) {
            requests.send(result.unwrap_or_else(notices::failure));
            commands.entity(entity).despawn();
        }
    }
}

fn keep_looking(errands: Query<(), With<Errand>>, mut activity: ResMut<Activity>) {
    activity.waits_if(!errands.is_empty());
}

fn finish_writing(mut errands: Query<&mut Errand, With<Writing>>) {
    for mut errand in &mut errands {
        if let Some(Err(error)) = errand.wait(LAST_WRITE) {
            error!("{error:#}");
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
            (Job::<()>::start(|| panic!("plain")), "it crashed (plain)"),
            (Job::start(move || panic!("number {number}")), "it crashed (number 7)"),
        ] {
            assert_eq!(job.wait(LAST_WRITE).unwrap().unwrap_err().to_string(), message);
        }
    }
}
