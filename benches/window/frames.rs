//! The frame rate, as the window logs it.

use std::{thread, time::Duration};

use super::driver::Window;

#[derive(Clone, Copy)]
pub struct Frames {
    pub per_second: f64,
    pub longest_ms: f64,
}

/// The variable that has the window log its frame rate.
pub const LOGGING: (&str, &str) = ("RUST_LOG", "error,tailchaser=debug");

/// The frames while `work` runs, once the window has had time to settle.
pub fn during(window: &Window, work: impl FnOnce()) -> Frames {
    thread::sleep(Duration::from_secs(2));
    let skipped = window.log().len();
    work();
    let numbers = |line: &str| -> Option<(f64, f64)> {
        let words: Vec<&str> = line.split_once("frames a second: ")?.1.split(' ').collect();
        Some((words[0].parse().ok()?, words[4].parse().ok()?))
    };
    let seconds: Vec<_> = window.log()[skipped..].lines().filter_map(numbers).collect();
    Frames {
        per_second: seconds.iter().map(|second| second.0).sum::<f64>() / seconds.len() as f64,
        longest_ms: seconds.iter().map(|second| second.1).fold(0.0, f64::max),
    }
}
