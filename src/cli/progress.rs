//! A progress bar on standard error, drawn only on a terminal.

use std::{fmt::Write, sync::mpsc, thread, time::Duration};

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use tailchaser_common::progress::Progress;

const REDRAW: Duration = Duration::from_millis(100);
const FIRST_ESTIMATE: Duration = Duration::from_secs(1);

/// Does `work` while a bar shows how many things `progress` has counted.
pub(super) fn with_bar<T>(things: &str, progress: &Progress, work: impl FnOnce() -> T) -> T {
    let left = |state: &ProgressState, text: &mut dyn Write| {
        // Until then there is no rate to go by.
        if state.elapsed() > FIRST_ESTIMATE && !state.eta().is_zero() {
            let _ = write!(text, ", {:#} left", HumanDuration(state.eta()));
        }
    };
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}{left}").map(|style| style.with_key("left", left));
    let bar = ProgressBar::no_length()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(things.to_owned());
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(REDRAW) == Err(mpsc::RecvTimeoutError::Timeout) {
                bar.set_length(progress.total());
                bar.set_position(progress.done());
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
