//! The planner's processor time and memory, as Linux counts them.

use std::{fs, process::Command, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use tailchaser::{
    game::Outcome,
    grid::{Cell, Grid, Size},
    playthrough::Playthrough,
    strategy::Effort,
};

use crate::{game_on, grow, hand_to_planner, new_game};

const ROUNDS: u64 = 10;

/// `program` is twanvl/snake. The two take turns, so that a busy machine slows both alike.
pub fn against_the_peer(program: &str, effort: Effort) -> Result<()> {
    const GAMES: u64 = 3;
    let mut ours = Duration::ZERO;
    for round in 0..ROUNDS {
        for seed in 1..=GAMES {
            let mut game = game_on(&Grid::open("30x30".parse()?), "planner", effort, round * GAMES + seed)?;
            ours += timed(|| grow(&mut game, usize::MAX))?;
        }
        let arguments = format!("cell-variant --size 30 --threads 1 --quiet -n {GAMES} --seed {}", round + 1);
        let output = Command::new(program).args(arguments.split(' ')).output().context("cannot run the peer")?;
        ensure!(output.status.success(), "the peer failed: build it with its assertions off");
    }
    let [ours, theirs] = [ours, time_of_children()?].map(|time| time.as_secs_f64() / (ROUNDS * GAMES) as f64);
    println!(
        "a 30x30 game: planner {ours:.3} s, cell-variant {theirs:.3} s, ratio {:.3} (target: 0.35 at the usual effort)",
        ours / theirs
    );
    Ok(())
}

/// One game on 100x100, with a game on 30x30 after each fiftieth of it.
pub fn growth() -> Result<()> {
    let mut large = new_game("planner", 100, 100, 1)?;
    let (mut large_time, mut small_time, mut small_moves) = (Duration::ZERO, Duration::ZERO, 0);
    for part in 1..=50 {
        large_time += timed(|| grow(&mut large, 200 * part))?;
        let mut small = new_game("planner", 30, 30, part as u64)?;
        small_time += timed(|| grow(&mut small, usize::MAX))?;
        small_moves += small.position().moves();
    }
    let large_move = large_time.as_secs_f64() * 1e6 / large.position().moves() as f64;
    let small_move = small_time.as_secs_f64() * 1e6 / small_moves as f64;
    println!("{}", large.summary());
    println!(
        "a move: {large_move:.1} µs, on 30x30 {small_move:.1} µs, ratio {:.2} (target: 2)",
        large_move / small_move
    );
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak is reported")?;
    println!("peak memory {:.0} MB (target: 200)", peak.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6);
    Ok(())
}

/// The longest that one call keeps the window waiting.
pub fn pauses() -> Result<()> {
    for (side, first, length) in
        [(30, "planner", 2), (20, "scout", 400), (100, "scout", 1000), (256, "planner", 2), (256, "scout", 300)]
    {
        let mut game = new_game(first, side, side, 1)?;
        grow(&mut game, length)?;
        hand_to_planner(&mut game)?;
        let [first_call, longest] = longest_calls(&mut game)?.map(|time| time.as_secs_f64() * 1e3);
        println!("{side}x{side} after {first}: first call {first_call:.1} ms, longest after it {longest:.1} ms");
    }
    for side in [30, 256] {
        let mut pillar = Grid::open(Size::new(side, side)?);
        pillar.set_wall(Cell::new(7, 12), true);
        let calls = longest_calls(&mut game_on(&pillar, "planner", Effort::default(), 1)?)?;
        let [first_call, longest] = calls.map(|time| time.as_secs_f64() * 1e3);
        println!("{side}x{side} less a cell: first call {first_call:.1} ms, longest after it {longest:.1} ms");
    }
    Ok(())
}

fn longest_calls(game: &mut Playthrough) -> Result<[Duration; 2]> {
    let mut calls = Vec::new();
    let mut pauses = 0;
    while game.outcome() == Outcome::Unfinished && calls.len() < 40_000 && pauses < 2000 {
        calls.push(timed(|| Ok(game.plan().map(drop)?))?);
        pauses += usize::from(game.move_snake().is_none());
        game.spawn_food();
    }
    let (first, later) = calls.split_first().context("the game was over")?;
    Ok([*first, later.iter().copied().max().unwrap_or_default()])
}

fn timed(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let before = time_of_thread()?;
    work()?;
    Ok(time_of_thread()? - before)
}

fn time_of_thread() -> Result<Duration> {
    // Linux brings the figure up to date when the thread yields.
    thread::yield_now();
    let figures = fs::read_to_string("/proc/thread-self/schedstat").context("measured on Linux only")?;
    Ok(Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?))
}

fn time_of_children() -> Result<Duration> {
    let figures = fs::read_to_string("/proc/self/stat")?;
    let (_, after_name) = figures.rsplit_once(") ").context("no times are reported")?;
    let hundredths = after_name.split(' ').skip(13).take(2).map(str::parse::<u64>).sum::<Result<u64, _>>()?;
    Ok(Duration::from_millis(10 * hundredths))
}
