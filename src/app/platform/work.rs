//! Work that must not hold a frame up.
//!
//! A job is a future. On the desktop it has a thread of its own. In a browser it shares the page's, so whatever in
//! it takes long is a [`Task`], which a worker runs. That shares no memory, so all that goes in or out is [`Portable`].

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
};

use anyhow::{Result, anyhow};
use tailchaser_common::progress::Progress;

use super::system::threads;
pub use super::system::threads::{HAS_THREADS, Portable, Running, in_background, pause, python_workers};

/// A function that a worker knows by name. They are all in [`tasks`](crate::app::tasks).
pub struct Task<I, O> {
    pub name: &'static str,
    pub function: fn(I, &Progress) -> Result<O>,
    /// In a browser, it then goes to a worker in the sandbox.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    pub needs_python: bool,
}

impl<I: Portable, O: Portable> Task<I, O> {
    pub fn with_python(self, needs_python: bool) -> Self {
        Self { needs_python, ..self }
    }

    pub async fn run(&self, input: I) -> Result<O> {
        self.run_with_progress(input, &Progress::default()).await
    }

    pub async fn run_with_progress(&self, input: I, progress: &Progress) -> Result<O> {
        threads::run(self, input, progress).await
    }

    /// Runs it for each input, on all cores.
    pub async fn run_each(&self, inputs: Vec<I>, progress: &Progress) -> Result<Vec<O>> {
        threads::run_each(self, inputs, progress).await
    }

    /// Runs it on this thread.
    pub fn call(&self, input: I, progress: &Progress) -> Result<O> {
        let _span = tracing::trace_span!("task", self.name).entered();
        guarded(|| (self.function)(input, progress)).flatten()
    }
}

/// Runs code that others may have written, such as a solver, and makes its panic an error.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(crash)
}

pub fn crash(cause: Box<dyn Any + Send>) -> anyhow::Error {
    let text = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
    anyhow!(tr!("it crashed ({cause})", cause = text.unwrap_or(tr!("with no message"))))
}
