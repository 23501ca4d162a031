//! The frame rate of the real window under load, as a share of its rate at rest, and its CPU when paused.
//!
//! It needs an X display to itself, and xdotool.

#![allow(clippy::unwrap_used)]

#[path = "../tests/window/driver.rs"]
mod driver;

use std::{
    fs,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use driver::Window;

const SPAN: Duration = Duration::from_secs(6);
const WITH_FRAME_RATE: &str = "error,tailchaser=debug";
/// The height of the timeline in a window of the usual size.
const TIMELINE: u32 = 851;

/// Frames a second, and the longest frame in milliseconds, while `work` is done over and over.
fn frames(window: &Window, mut work: impl FnMut()) -> (f64, f64) {
    thread::sleep(Duration::from_secs(2));
    let (skipped, started) = (window.log().len(), Instant::now());
    while started.elapsed() < SPAN {
        work();
        thread::sleep(Duration::from_millis(50));
    }
    let numbers = |line: &str| -> Option<(f64, f64)> {
        let words: Vec<&str> = line.split_once("frames a second: ")?.1.split(' ').collect();
        Some((words[0].parse().ok()?, words[4].parse().ok()?))
    };
    let seconds: Vec<_> = window.log()[skipped..].lines().filter_map(numbers).collect();
    let rate = seconds.iter().map(|second| second.0).sum::<f64>() / seconds.len() as f64;
    (rate, seconds.iter().map(|second| second.1).fold(0.0, f64::max))
}

fn report(what: &str, at_rest: (f64, f64), loaded: (f64, f64)) {
    println!(
        "{what}: {:.1} frames a second against {:.1} at rest, a share of {:.2}; longest frame {:.0} ms against {:.0}",
        loaded.0,
        at_rest.0,
        loaded.0 / at_rest.0,
        loaded.1,
        at_rest.1
    );
}

fn flat_out(strategy: &str, size: &str) {
    let window = Window::open(&format!("--strategy {strategy} --size {size} --seed 1 --speed max"), WITH_FRAME_RATE);
    window.keys("space");
    window.wait_for_title("(paused)");
    let paused = frames(&window, || {});
    window.keys("space");
    let playing = frames(&window, || {});
    assert!(window.title().ends_with(size), "the game must outlast the measurement: {}", window.title());
    report(&format!("{strategy} flat out on {size}"), paused, playing);
}

fn scrubbing() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        driver::command(&folder, "maze generate --size 1001 --seed 1 --loops 5 --output big.txt")
            .status()
            .unwrap()
            .success()
    );
    let window =
        Window::open(&format!("maze view {} --solver bfs", folder.path().join("big.txt").display()), WITH_FRAME_RATE);
    window.wait_for_title("(step 0 of");
    let still = frames(&window, || {});
    window.at((400, TIMELINE), "mousedown 1");
    let mut places = (0..).map(|jump| 340 + jump * 337 % 900);
    let scrubbed = frames(&window, || window.at((places.next().unwrap(), TIMELINE), ""));
    window.at((800, TIMELINE), "mouseup 1");
    assert!(!window.title().contains("(step 0 of"), "the drag must hit the timeline");
    report("scrubbing bfs in a 1001x1001 maze", still, scrubbed);
}

fn paused_cpu() {
    let window = Window::open("--seed 1", "error");
    let ticks_a_second = Command::new("getconf").arg("CLK_TCK").output().unwrap().stdout;
    let ticks_a_second: f64 = String::from_utf8_lossy(&ticks_a_second).trim().parse().unwrap();
    let cpu_seconds = || {
        let status = fs::read_to_string(format!("/proc/{}/stat", window.process.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / ticks_a_second
    };
    let [playing, paused] = [(); 2].map(|()| {
        thread::sleep(Duration::from_secs(3));
        let before = cpu_seconds();
        thread::sleep(2 * SPAN);
        let share = (cpu_seconds() - before) / (2 * SPAN).as_secs_f64();
        window.keys("space");
        100.0 * share
    });
    println!("CPU: {paused:.1}% of a core paused, {playing:.0}% playing");
}

fn main() {
    flat_out("scout", "100x100");
    flat_out("planner", "100x100");
    flat_out("planner", "256x256");
    scrubbing();
    paused_cpu();
}
