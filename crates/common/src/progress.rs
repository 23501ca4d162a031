//! How far some long work has come, and whether it is still wanted.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// A count of work done, and a flag that cancels it. Clones share both, so one can stay with whoever watches.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
    listener: Option<fn(u64, u64)>,
}

impl Progress {
    /// One that tells `listener` of each amount added, with the total, for a watcher that shares no memory.
    pub fn with_listener(listener: fn(u64, u64)) -> Self {
        Self(Arc::new(Counts { listener: Some(listener), ..Counts::default() }))
    }

    /// Says how much there is to do.
    pub fn set_total(&self, total: u64) {
        self.0.total.store(total, Relaxed);
    }

    /// Counts this much more as done.
    pub fn add(&self, amount: u64) {
        self.0.done.fetch_add(amount, Relaxed);
        self.0.listener.inspect(|listener| listener(amount, self.total()));
    }

    /// How much is done.
    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    /// How much there is to do, or 0 while that is not known.
    pub fn total(&self) -> u64 {
        self.0.total.load(Relaxed)
    }

    /// The share that is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done() as f32 / self.total().max(1) as f32).min(1.0)
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Whether the work should stop.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }
}
