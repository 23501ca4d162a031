//! Twenty minutes of seeded random input, and the resident memory meanwhile.

use std::{
    fs,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::driver::{Home, Window, xdotool};

const MINUTES: usize = 20;
/// Every key but the one that quits.
const KEYS: &str = "space space period comma Home End plus plus minus r n h b g t f v u l i o 0 k m m 1 2 3 4 5 6 7 \
    Up Down Left Right w a s d ctrl+g ctrl+v ctrl+z ctrl+y ctrl+shift+z ctrl+e p c x F1 F2 F9 F11 Tab";
const SIZES: [(u32, u32); 5] = [(1280, 900), (1366, 768), (800, 600), (1600, 1000), (480, 360)];
const FILES: [&str; 3] = ["game.json", "maze.txt", "log"];

fn act(window: &Window, random: &mut StdRng, size: &mut (u32, u32)) {
    let [from, to] = [(); 2].map(|()| (random.random_range(0..size.0), random.random_range(0..size.1)));
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    match random.random_range(0..100) {
        0..50 => window.keys(keys.choose(random).unwrap()),
        50..70 => window.at(from, "sleep 0.05 click 1"),
        // The bar, and then whatever it has opened.
        70..78 => {
            window.at((from.0, size.1 - 20), "sleep 0.05 click 1 sleep 0.2");
            window.at((from.0, size.1 - 50 - to.1 % 120), "sleep 0.05 click 1 sleep 0.2 key Escape");
        }
        78..86 => {
            let button = [1, 1, 3].choose(random).unwrap();
            window.at(from, &format!("mousedown {button} sleep 0.1"));
            window.at(to, &format!("sleep 0.1 mouseup {button}"));
        }
        86..92 => window.at(from, &format!("click --repeat 3 --delay 30 {}", random.random_range(4..=5))),
        92..97 => window.keys("Escape"),
        97..99 => {
            window.keys("Escape Escape ctrl+o sleep 0.6");
            xdotool(&format!("type {}", window.home.file(FILES.choose(random).unwrap()).display()));
            window.keys("Return sleep 0.4 key Escape");
        }
        _ => {
            *size = *SIZES.choose(random).unwrap();
            xdotool(&format!("windowsize {} {} {}", window.id, size.0, size.1));
        }
    }
    xdotool("sleep 0.08");
}

/// All that is resident, and the part that is not files, which a system cannot take back unless it swaps.
const MEASURES: [&str; 2] = ["VmRSS:", "RssAnon:"];

fn megabytes(window: &Window) -> [f64; 2] {
    let status = fs::read_to_string(format!("/proc/{}/status", window.process.0.id())).unwrap();
    MEASURES.map(|name| {
        let line = status.lines().find_map(|line| line.strip_prefix(name)).expect("the window is open");
        line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
    })
}

fn median(samples: &[[f64; 2]], measure: usize) -> f64 {
    let mut values: Vec<f64> = samples.iter().map(|sample| sample[measure]).collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn main(seed: u64) {
    let home = Home::new();
    home.run("run --size 30 --seed 1 --replay game.json");
    home.run("maze generate --size 201 --seed 1 --output maze.txt");
    let mut window = home.open("--seed 1");
    let (mut random, mut size, mut minutes) = (StdRng::seed_from_u64(seed), SIZES[0], Vec::new());
    for minute in 1..=MINUTES {
        let (started, mut samples) = (Instant::now(), Vec::new());
        while started.elapsed() < Duration::from_secs(60) {
            act(&window, &mut random, &mut size);
            assert!(window.process.0.try_wait().unwrap().is_none(), "the window closed: {}", window.log());
            samples.push(megabytes(&window));
        }
        let [all, anonymous] = [0, 1].map(|measure| median(&samples, measure));
        println!("minute {minute}: {all:.0} MB, {anonymous:.0} of them anonymous, after {} actions", samples.len());
        minutes.push(samples);
    }
    assert!(!window.log().contains("panicked"), "{}", window.log());
    window.keys("Escape Escape Escape");
    window.screenshot();
    // What is on show moves the figure from minute to minute, so each half ends with the median of three.
    for (measure, name) in MEASURES.into_iter().enumerate() {
        let [halfway, end] = [MINUTES / 2, MINUTES].map(|end| median(&minutes[end - 3..end].concat(), measure));
        println!(
            "{name} {halfway:.0} MB halfway and {end:.0} MB at the end, a growth of {:.1}%",
            100.0 * (end / halfway - 1.0)
        );
    }
}
