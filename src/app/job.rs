//! Work that is too long for a frame.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::benchmark::Progress;

/// A result on its way from another thread. Dropping it lets the thread run out unheard.
pub(super) struct Job<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }

    /// The result, given once, as soon as there is one.
    pub fn poll(&mut self) -> Option<T> {
        self.0.take_if(|worker| worker.is_finished())?.join().ok()
    }

    /// As [`poll`](Self::poll), after waiting a moment, so that quick work shows in the same frame.
    pub fn poll_within(&mut self, patience: Duration) -> Option<T> {
        self.is_over_within(patience).then(|| self.poll()).flatten()
    }

    pub fn is_over_within(&self, patience: Duration) -> bool {
        let started = Instant::now();
        while !self.is_over() && started.elapsed() < patience {
            thread::sleep(Duration::from_micros(200));
        }
        self.is_over()
    }

    pub fn is_over(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

/// Games being played on other threads. Dropping it stops them, and waits, so that no bot is left running.
pub(super) struct Games<T: Send + 'static> {
    pub job: Job<T>,
    pub progress: Arc<Progress>,
}

impl<T: Send + 'static> Games<T> {
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let watched = Arc::clone(&progress);
        Self { job: Job::spawn(move || work(&watched)), progress }
    }
}

impl<T: Send + 'static> Drop for Games<T> {
    fn drop(&mut self) {
        self.progress.cancel();
        self.job.poll_within(Duration::from_secs(3));
    }
}
