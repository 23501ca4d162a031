//! An export that runs in the background.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use super::ExportError;

/// How many of a clip's frames are encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    pub done: u32,
    pub total: u32,
}

impl Progress {
    /// From 0 to 1.
    pub fn share(self) -> f32 {
        (self.done as f32 / self.total.max(1) as f32).min(1.0)
    }
}

/// What a handle and its thread share.
#[derive(Default)]
pub(super) struct Control {
    done: AtomicU32,
    total: AtomicU32,
    cancelled: AtomicBool,
}

impl Control {
    pub fn expect_frames(&self, total: u32) {
        self.total.store(total, Relaxed);
    }

    pub fn count_frames(&self, frames: u32) {
        self.done.fetch_add(frames, Relaxed);
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once the export is cancelled.
    pub fn go_on(&self) -> Result<(), ExportError> {
        if self.cancelled.load(Relaxed) { Err(ExportError::Cancelled) } else { Ok(()) }
    }
}

/// A file being exported. Dropping it cancels the export, and waits until nothing is left of it.
pub(crate) struct Export {
    control: Arc<Control>,
    worker: Option<JoinHandle<Result<(), ExportError>>>,
}

impl Export {
    pub(super) fn spawn(
        control: Arc<Control>,
        work: impl FnOnce() -> Result<(), ExportError> + Send + 'static,
    ) -> Result<Self, ExportError> {
        let worker = thread::Builder::new().name("export".to_owned()).spawn(work)?;
        Ok(Self { control, worker: Some(worker) })
    }

    pub(super) fn control(&self) -> &Control {
        &self.control
    }

    pub fn progress(&self) -> Progress {
        Progress { done: self.control.done.load(Relaxed), total: self.control.total.load(Relaxed) }
    }

    /// Asks the export to stop. Its result is then [`ExportError::Cancelled`], unless it had finished.
    pub fn cancel(&self) {
        self.control.cancel();
    }

    pub fn is_finished(&self) -> bool {
        self.worker.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the result. `watch` is told the progress now and then, and cancels the export by answering `false`.
    pub fn wait(mut self, mut watch: impl FnMut(Progress) -> bool) -> Result<(), ExportError> {
        loop {
            if !watch(self.progress()) {
                self.cancel();
            }
            match self.poll() {
                Some(result) => return result,
                None => thread::sleep(Duration::from_millis(5)),
            }
        }
    }

    /// The result, given once, as soon as there is one. It never blocks.
    pub fn poll(&mut self) -> Option<Result<(), ExportError>> {
        let joined = self.worker.take_if(|worker| worker.is_finished())?.join();
        Some(joined.unwrap_or_else(|_| Err(io::Error::other("the export's thread panicked").into())))
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.cancel();
        if let Some(worker) = self.worker.take() {
            let _ = worker.join();
        }
    }
}
