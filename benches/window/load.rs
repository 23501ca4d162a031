//! The frame rate under load, as a share of the rate at rest, and the CPU that a paused window takes.

use std::{
    fs,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use super::{
    driver::{Home, PROGRAM, Window},
    frames::{self, Frames},
};

const SPAN: Duration = Duration::from_secs(6);
/// The timeline's knob is the only patch of the text's colour.
const KNOB: [u8; 3] = [0xe6, 0xeb, 0xf5];

fn open(home: Home, arguments: &str) -> Window {
    home.open_with(PROGRAM, arguments, &[frames::LOGGING])
}

fn left_alone(window: &Window) -> Frames {
    frames::during(window, || thread::sleep(SPAN))
}

fn report(what: &str, at_rest: Frames, loaded: Frames) {
    println!(
        "{what}: {:.1} frames a second against {:.1} at rest, a share of {:.2}; longest frame {:.0} ms against {:.0}",
        loaded.per_second,
        at_rest.per_second,
        loaded.per_second / at_rest.per_second,
        loaded.longest_ms,
        at_rest.longest_ms
    );
}

/// `overlays` is the keys of those to turn on.
fn at_max_speed(strategy: &str, size: &str, overlays: &str) {
    let window = open(Home::new(), &format!("--strategy {strategy} --size {size} --seed 1 --speed max"));
    window.keys(&format!("space {overlays}"));
    window.wait_for_title("(paused)");
    let paused = left_alone(&window);
    window.keys("space");
    let playing = left_alone(&window);
    assert!(window.title().ends_with(size), "the game must outlast the measurement: {}", window.title());
    report(format!("{strategy} at max speed on {size} {overlays}").trim_end(), paused, playing);
}

fn scrubbing() {
    let home = Home::new();
    home.run("maze generate --size 1001 --seed 1 --loops 5 --output big.txt");
    let window = open(home, "maze view big.txt --solver bfs");
    window.wait_for_title("(step 0 of");
    let still = left_alone(&window);
    let (start, y) = window.screenshot().patches(KNOB, 7).last().unwrap();
    window.at((start, y), "sleep 0.3 mousedown 1");
    let scrubbed = frames::during(&window, || {
        let started = Instant::now();
        for jump in (0..).take_while(|_| started.elapsed() < SPAN) {
            window.at((start + 10 + jump * 197 % 520, y), "sleep 0.05");
        }
    });
    window.at((start + 200, y), "mouseup 1");
    assert!(!window.title().contains("(step 0 of"), "the drag must hit the timeline");
    report("scrubbing bfs in a 1001x1001 maze", still, scrubbed);
}

fn paused_cpu() {
    let window = Home::new().open("--seed 1");
    let ticks_a_second = Command::new("getconf").arg("CLK_TCK").output().unwrap().stdout;
    let ticks_a_second: f64 = String::from_utf8_lossy(&ticks_a_second).trim().parse().unwrap();
    let cpu_seconds = || {
        let status = fs::read_to_string(format!("/proc/{}/stat", window.process.0.id())).unwrap();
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

pub fn main() {
    at_max_speed("scout", "100x100", "");
    at_max_speed("planner", "100x100", "");
    at_max_speed("planner", "256x256", "");
    at_max_speed("shortcut", "256x256", "f u");
    scrubbing();
    paused_cpu();
}
