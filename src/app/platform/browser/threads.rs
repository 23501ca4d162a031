//! Jobs take turns on the page's one thread, and hand their tasks to workers.
//!
//! `gloo-worker` is not used, because it cannot terminate a worker that is busy, and that is how a task is cancelled.

use std::{
    cell::RefCell,
    io,
    task::{Context, Waker},
    time::Duration,
};

use anyhow::Result;
use bevy::tasks::{AsyncComputeTaskPool, TaskPool};
use borsh::{BorshDeserialize, BorshSerialize};
use futures_util::future::try_join_all;
use js_sys::{Promise, Uint8Array};
use tailchaser_common::progress::Progress;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::io_error;
use crate::{app::platform::work::Task, language::Language};

pub const HAS_THREADS: bool = false;

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    type Assignment;
    #[wasm_bindgen(constructor)]
    fn new(task: &str, input: &[u8], on_progress: &Closure<dyn Fn(f64, f64)>, needs_python: bool) -> Assignment;
    #[wasm_bindgen(method, getter)]
    fn output(this: &Assignment) -> Promise;
    #[wasm_bindgen(method)]
    fn cancel(this: &Assignment);

    #[wasm_bindgen(js_name = spareCores)]
    fn spare_cores() -> usize;
    fn sleep(milliseconds: f64) -> Promise;
}

pub trait Portable: BorshSerialize + BorshDeserialize + Send + 'static {}

impl<T: BorshSerialize + BorshDeserialize + Send + 'static> Portable for T {}

/// Dropping it ends the job, and any worker that is busy for it.
pub struct Running {
    _task: Option<bevy::tasks::Task<()>>,
}

/// The job runs at once as far as it can, so one that has no task is done within the frame.
pub fn in_background(job: impl AsyncFnOnce() + Send + 'static) -> io::Result<Running> {
    let mut job = Box::pin(async { job().await });
    let is_pending = job.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending();
    Ok(Running { _task: is_pending.then(|| AsyncComputeTaskPool::get_or_init(TaskPool::new).spawn_local(job)) })
}

/// How many tasks with Python run at once. Each takes its own Python, and the memory for that.
pub fn python_workers() -> Option<usize> {
    Some((spare_cores() + 1).min(4))
}

pub async fn pause(time: Duration) {
    let _ = JsFuture::from(sleep(1000.0 * time.as_secs_f64())).await;
}

struct CancelOnDrop(Assignment);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub async fn run<I: Portable, O: Portable>(task: &Task<I, O>, input: I, progress: &Progress) -> Result<O> {
    let bytes = borsh::to_vec(&(Language::current().code(), &input))?;
    drop(input);
    Ok(borsh::from_slice(&assign(task.name, task.needs_python, bytes, progress.clone()).await?)?)
}

async fn assign(task: &str, needs_python: bool, input: Vec<u8>, progress: Progress) -> io::Result<Vec<u8>> {
    let on_progress = Closure::new(move |added: f64, total: f64| {
        progress.set_total(progress.total().max(total as u64));
        progress.add(added as u64);
    });
    let assignment = CancelOnDrop(Assignment::new(task, &input, &on_progress, needs_python));
    drop(input);
    Ok(JsFuture::from(assignment.0.output()).await.map_err(io_error)?.unchecked_into::<Uint8Array>().to_vec())
}

pub async fn run_each<I: Portable, O: Portable>(
    task: &Task<I, O>,
    inputs: Vec<I>,
    progress: &Progress,
) -> Result<Vec<O>> {
    let (waiting, done) = (RefCell::new(inputs.into_iter().enumerate()), RefCell::new(Vec::new()));
    let next = || waiting.borrow_mut().next();
    let take_turns = async || -> Result<()> {
        while let Some((index, input)) = next() {
            let output = run(task, input, progress).await?;
            done.borrow_mut().push((index, output));
        }
        Ok(())
    };
    try_join_all((0..python_workers().filter(|_| task.needs_python).unwrap_or_else(spare_cores)).map(|_| take_turns()))
        .await?;
    let mut done = done.into_inner();
    done.sort_by_key(|&(index, _)| index);
    Ok(done.into_iter().map(|(_, output)| output).collect())
}
