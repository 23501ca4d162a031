//! The program's own work in a frame, with a half-full 30x30 board gliding at 3840x2160. It needs `perf`.
//!
//! `TAILCHASER_BASELINE` may name another build of the program, to measure by turns with this one.

use std::{collections::HashSet, env, fs, path::Path, process::Command};

use tailchaser::{
    game::{Game, Seed},
    grid::Grid,
    playthrough::Playthrough,
    strategy::Catalog,
};

use super::{
    driver::{Home, PROGRAM, xdotool},
    frames,
};

const SAMPLES_A_SECOND: f64 = 4000.0;
const SECONDS: f64 = 15.0;
const ROUNDS: usize = 3;

/// A replay with no moves yet, in which `planner` has filled half of the board.
fn save_half_full(path: &Path) {
    let planner = Catalog::default().find("planner").unwrap().clone();
    let mut game =
        Playthrough::new(Game::new(&Grid::open("30x30".parse().unwrap()), Seed(1)).unwrap(), planner.clone());
    while game.position().length() < 450 {
        game.play_until(game.position().moves() + 1).unwrap();
    }
    let onwards = Playthrough::recorded(Game::resume(game.position().clone(), Seed(1)), planner);
    onwards.replay().unwrap().save(path).unwrap();
}

/// Samples in the program, which holds Bevy, egui and wgpu, and in the C library on the threads that run it.
/// That leaves out the driver, its threads, and the kernel.
fn own_samples(recording: &Path, program: &Path) -> usize {
    let script = Command::new("perf").args(["script", "-F", "tid,ip,dso", "-i"]).arg(recording).output().unwrap();
    let text = String::from_utf8_lossy(&script.stdout);
    let samples: Vec<(&str, &str)> =
        text.lines().filter_map(|line| Some((line.split_whitespace().next()?, line.split_once('(')?.1))).collect();
    let is_program = |file: &str| file.trim_end_matches(')').ends_with(program.file_name().unwrap().to_str().unwrap());
    let threads: HashSet<&str> =
        samples.iter().filter(|(_, file)| is_program(file)).map(|&(thread, _)| thread).collect();
    samples
        .iter()
        .filter(|(thread, file)| threads.contains(thread) && (is_program(file) || file.contains("/libc.")))
        .count()
}

/// Milliseconds of own work in a frame, and frames a second.
fn measure(program: &Path) -> [f64; 2] {
    let home = Home::new();
    save_half_full(&home.file("half.json"));
    fs::write(home.settings(), "window_size = [1920, 1080]").unwrap();
    // At one move a second, a software GPU shows about as many frames of each move as a real one does at 20.
    let variables = [frames::LOGGING, ("WINIT_X11_SCALE_FACTOR", "2")];
    let window = home.open_with(program, "replay half.json --speed 1", &variables);
    window.wait_for_title("(paused)");
    assert!(xdotool(&format!("getwindowgeometry {}", window.id)).contains("3840x2160"), "the display is too small");
    window.keys("space");
    window.wait_for("play", || window.title().ends_with("30x30").then_some(()));

    let (recording, process) = (window.home.file("perf.data"), window.process.0.id().to_string());
    let frames = frames::during(&window, || {
        let mut perf = Command::new("perf");
        perf.args(["record", "-q", "-B", "-N", "-e", "cpu-clock", "-F", &SAMPLES_A_SECOND.to_string(), "-o"])
            .arg(&recording);
        assert!(perf.args(["-p", &process, "--", "sleep", &SECONDS.to_string()]).status().unwrap().success());
    });
    let own_ms = 1000.0 * own_samples(&recording, program) as f64 / SAMPLES_A_SECOND;
    [own_ms / (SECONDS * frames.per_second), frames.per_second]
}

pub fn main() {
    let programs: Vec<_> = [PROGRAM.into()].into_iter().chain(env::var_os("TAILCHASER_BASELINE")).collect();
    let mut means = vec![[0.0; 2]; programs.len()];
    for _ in 0..ROUNDS {
        for (program, mean) in programs.iter().zip(&mut means) {
            let measured = measure(program.as_ref());
            *mean = [0, 1].map(|figure| mean[figure] + measured[figure] / ROUNDS as f64);
        }
    }
    for (name, [own_ms, rate]) in ["this build", "the baseline"].into_iter().zip(&means) {
        println!(
            "a half-full 30x30 board gliding at 3840x2160, {name}: {own_ms:.1} ms of own work a frame, {rate:.1} frames a second"
        );
    }
    if let [[own, _], [baseline, _]] = means[..] {
        println!("own work as a share of the baseline's: {:.2}", own / baseline);
    }
}
