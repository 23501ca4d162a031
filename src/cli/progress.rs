//! A progress bar on standard error, drawn only on a terminal.

use std::{sync::mpsc, thread, time::Duration};

use indicatif::{ProgressBar, ProgressStyle};

use crate::meter::Meter;

const REDRAW: Duration = Duration::from_millis(100);

/// Does `work` while a bar shows how many things `meter` has counted.
pub(super) fn with_bar<T>(things: &str, meter: &Meter, work: impl FnOnce() -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    let bar = ProgressBar::no_length()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(things.to_owned());
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(REDRAW) == Err(mpsc::RecvTimeoutError::Timeout) {
                bar.set_length(meter.total());
                bar.set_position(meter.done());
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
