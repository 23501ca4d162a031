//! Export speed and memory against the clip's length, and seeking against a frame.

#[path = "common/process.rs"]
mod process;

use std::{
    fs,
    hint::black_box,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tailchaser::{
    game::{Game, Seed},
    grid::Grid,
    playthrough::Playthrough,
    replay::Replay,
    strategy::Catalog,
};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const MILLION: u64 = 1_000_000;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    println!("A whole 30x30 game as a GIF, at 20 frames a second");
    for (strategy, seconds) in [("planner", 20), ("cycle", 20), ("tail-chase", 20), ("planner", 200)] {
        let replay = play(strategy, "30x30", u64::MAX)?;
        replay.save(&folder.path().join("game.json"))?;
        let (time, peak) =
            process::measure(folder.path(), &format!("export game.json --output game.gif --seconds {seconds}"))?;
        let gif = fs::read(folder.path().join("game.gif"))?;
        println!(
            "  {strategy:<10} {:>6} moves in {seconds:>3} s: {:>4.1} times as fast as it plays, {} pixels wide, {:.1} MB, memory {peak}",
            replay.move_count(),
            f64::from(seconds) / time.as_secs_f64(),
            u16::from_le_bytes([gif[6], gif[7]]),
            gif.len() as f64 / 1e6,
        );
    }

    println!("The slowest of 200 seeks in a million moves, as a share of a frame at 60 a second");
    for (game, replay) in [("cycle on 50x50", play("cycle", "50x50", MILLION)?), ("never eating", circling()?)] {
        ensure!(replay.move_count() == MILLION, "the game ended early");
        // The best of three, so that being descheduled does not count.
        let seek = |moves| (0..3).map(|_| timed(|| replay.position_at(moves))).min();
        let slowest = (1..=200).filter_map(|part| seek(part * MILLION / 200)).max().unwrap_or_default();
        println!("  {game:<15} {:.4}", slowest.div_duration_f64(FRAME));
    }
    Ok(())
}

fn play(strategy: &str, size: &str, moves: u64) -> Result<Replay> {
    let game = Game::new(&Grid::open(size.parse()?), Seed(1))?;
    let mut playthrough = Playthrough::recorded(game, Catalog::default().find(strategy)?.clone());
    playthrough.play_until(moves)?;
    playthrough.replay().cloned().context("the game was not recorded")
}

/// The worst case, since a seek starts from the last meal.
fn circling() -> Result<Replay> {
    let fields = serde_json::json!({
        "format": "tailchaser-replay", "version": 1, "width": 256, "height": 256, "walls": [], "seed": 1,
        "snake": [[2, 2], [2, 1]], "foods": [[9, 9]], "moves": "ULDR".repeat(MILLION as usize / 4),
        "strategies": [], "outcome": "unfinished",
    });
    Ok(Replay::read(fields.to_string().as_bytes())?)
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    black_box(work());
    started.elapsed()
}
