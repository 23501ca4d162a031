//! Work that must not hold a frame up.
//!
//! A job is a future. On the desktop it has a thread of its own. In a browser it shares the page's, so whatever in
//! it takes long is a task, done [`apart`] in a worker. That shares no memory, so a task captures nothing, and all
//! that goes in or out is [`Portable`].

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
};

use anyhow::{Result, anyhow};

use super::system::threads;
pub use super::system::threads::{HAS_THREADS, Portable, Running, in_background, pause};
use tailchaser_common::progress::Progress;

pub async fn apart<I: Portable, O: Portable>(input: I, task: impl Fn(I) -> Result<O> + Copy + Sync) -> Result<O> {
    watched(input, &Progress::default(), move |input, _| task(input)).await
}

/// As [`apart`], for a task that counts its progress.
pub async fn watched<I, O, Task>(input: I, progress: &Progress, task: Task) -> Result<O>
where
    I: Portable,
    O: Portable,
    Task: Fn(I, &Progress) -> Result<O> + Copy + Sync,
{
    const { assert!(size_of::<Task>() == 0, "a task may capture nothing") };
    threads::run(input, progress, move |input, progress| guarded(|| task(input, progress)).flatten()).await
}

/// As [`watched`] for each input, on all cores.
pub async fn each<I, O, Task>(inputs: Vec<I>, progress: &Progress, task: Task) -> Result<Vec<O>>
where
    I: Portable,
    O: Portable,
    Task: Fn(I, &Progress) -> Result<O> + Copy + Sync,
{
    const { assert!(size_of::<Task>() == 0, "a task may capture nothing") };
    threads::run_each(inputs, progress, move |input, progress| guarded(|| task(input, progress)).flatten()).await
}

/// Runs code that others may have written, such as a solver, and makes its panic an error.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(crash)
}

pub fn crash(cause: Box<dyn Any + Send>) -> anyhow::Error {
    let text = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
    anyhow!("it crashed ({})", text.unwrap_or("with no message"))
}
