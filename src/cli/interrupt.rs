//! Ctrl-C, SIGTERM and a hang-up, as a request to stop that leaves time to keep what was done.

use std::{
    process,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use anyhow::{Context, Result};

use super::warn;
use crate::meter::Meter;

/// The status by which shells know a program that Ctrl-C ended.
const STATUS: i32 = 130;

/// Whether the next signal ends the program at once.
static IS_FINAL: AtomicBool = AtomicBool::new(false);

/// Does `work`, and cancels `meter` at the first signal meanwhile. `then` follows that on another thread.
///
/// A second signal is for a cancel that is stuck, as in a write to a pipe that nobody reads.
pub(super) fn during<T>(meter: &Meter, then: impl Fn() + Send + 'static, work: impl FnOnce() -> T) -> Result<T> {
    let cancelled = meter.clone();
    let on_signal = move || {
        if IS_FINAL.swap(true, Relaxed) {
            die();
        }
        cancelled.cancel();
        then();
    };
    listen(on_signal).context("cannot watch for Ctrl-C")?;
    let done = work();
    if IS_FINAL.swap(true, Relaxed) {
        meter.cancel();
    }
    Ok(done)
}

/// Says what was kept, and ends the program by the signal, so that a shell's loop ends too.
pub(super) fn end(kept: &str) -> ! {
    warn(format_args!("interrupted: {kept}"));
    die()
}

/// As [`end`], but by a plain exit, which is what scripts have been promised of an export.
pub(super) fn end_export(kept: &str) -> ! {
    warn(format_args!("interrupted: {kept}"));
    process::exit(STATUS)
}

fn die() -> ! {
    #[cfg(unix)]
    // SAFETY: neither call touches our memory.
    unsafe {
        libc::signal(libc::SIGINT, libc::SIG_DFL);
        libc::raise(libc::SIGINT);
    }
    process::exit(STATUS)
}

/// `ctrlc` takes over even a signal that is being ignored, as under `nohup`, so those are ignored again.
#[cfg(unix)]
fn listen(on_signal: impl Fn() + Send + 'static) -> Result<()> {
    // SAFETY: with no new action, `sigaction` only fills in the old one, for which zeroes are a valid value.
    let is_ignored = |signal| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    };
    let ignored = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].map(|signal| is_ignored(signal).then_some(signal));
    ctrlc::set_handler(on_signal)?;
    // SAFETY: ignoring a signal runs no code of ours.
    ignored.into_iter().flatten().for_each(|signal| _ = unsafe { libc::signal(signal, libc::SIG_IGN) });
    Ok(())
}

#[cfg(windows)]
fn listen(on_signal: impl Fn() + Send + 'static) -> Result<()> {
    Ok(ctrlc::set_handler(on_signal)?)
}

#[cfg(not(any(unix, windows)))]
fn listen(_: impl Fn()) -> Result<()> {
    Ok(())
}
