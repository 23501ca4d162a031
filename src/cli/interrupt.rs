//! Ctrl-C, SIGTERM and a hang-up, as a request to stop that leaves time to keep what was done.

use std::{
    process,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use tailchaser_common::{progress::Progress, words::grouped};

use super::warn;

/// The status by which shells know a program that Ctrl-C ended, for a system that cannot raise the signal.
const STATUS: i32 = 130;

/// Time enough to save the longest replay. What takes longer is stuck, as in a write to a pipe that nobody reads.
const TIME_TO_SAVE: Duration = Duration::from_secs(5);

static IS_WORKING: AtomicBool = AtomicBool::new(false);

/// Does `work`, and cancels `progress` at a signal meanwhile.
pub(super) fn during<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    within(TIME_TO_SAVE, tr!("it did not stop in time, and the rest is lost"), progress, work)
}

/// As [`during`]. If the program is still running this long after the signal, it [`end`]s with `message`.
///
/// More signals do not hurry that, since a closing terminal and `timeout` each send two.
pub(super) fn within<T>(timeout: Duration, message: &str, progress: &Progress, work: impl FnOnce() -> T) -> T {
    let (message, progress) = (message.to_owned(), progress.clone());
    IS_WORKING.store(true, Relaxed);
    listen(move || {
        if !IS_WORKING.load(Relaxed) {
            raise_sigint();
        }
        progress.cancel();
        thread::sleep(timeout);
        end(&message);
    });
    let done = work();
    IS_WORKING.store(false, Relaxed);
    done
}

/// Says what was kept, and ends the program by the signal, so that a shell's loop ends too.
pub(super) fn end(kept: &str) -> ! {
    warn(tr!("interrupted: {kept}"));
    raise_sigint()
}

/// [`end`]s the program if a signal came, and says how many of the `things` that `progress` counts were finished.
pub(super) fn end_if_cancelled(progress: &Progress, things: &str) {
    if progress.is_cancelled() {
        end(&tr!(
            "{done} of {total} {things} were finished",
            done = grouped(progress.done()),
            total = grouped(progress.total())
        ));
    }
}

fn raise_sigint() -> ! {
    #[cfg(unix)]
    // SAFETY: neither call touches our memory.
    unsafe {
        libc::signal(libc::SIGINT, libc::SIG_DFL);
        libc::raise(libc::SIGINT);
    }
    process::exit(STATUS)
}

/// It fails only where a program that calls us has a handler of its own, which then stays.
fn listen(on_signal: impl Fn() + Send + 'static) {
    cfg_select! {
        unix => {
            // `ctrlc` takes over even a signal that is being ignored, as under `nohup`.
            let ignored = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].map(|signal| is_ignored(signal).then_some(signal));
            let _ = ctrlc::set_handler(on_signal);
            // SAFETY: ignoring a signal runs no code of ours.
            ignored.into_iter().flatten().for_each(|signal| _ = unsafe { libc::signal(signal, libc::SIG_IGN) });
        }
        windows => drop(ctrlc::set_handler(on_signal)),
        _ => drop(on_signal),
    }
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: with no new action, `sigaction` only fills in the old one, for which zeroes are a valid value.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
