//! Tunes the planner's weights, and prints a table to paste into
//! `crates/snake/src/strategy/planner/street_search/weights.rs`.
//!
//!     cargo run --release --example tune -- --sizes 30x30 --pairs 2000
//!
//! It is simultaneous perturbation: each pair of games nudges every weight at once, at random and in
//! opposite directions, and the weights move towards the better game. Two things cut the noise. Each
//! food's luck is added back to its moves, and a weight answers only for the fills that it applies to.

use std::error::Error;

use clap::Parser;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use tailchaser_grid::{Grid, Size};
use tailchaser_snake::{
    game::{BoardError, FoodCount, Game, Rules, Seed, Step},
    strategy::{
        Answer, Effort, Strategy,
        tuning::{self, KNOTS, NAMES, Network, Schedule, TrainingProbe},
    },
};

/// The pairs played between updates.
const BATCH: u64 = 8;
/// A body's shape still costs moves after the weights that made it have faded, for this many knots.
const AFTERMATH: f32 = 0.2;

#[derive(Parser)]
struct Args {
    /// The boards, played in turn. It starts from the weights of the first
    #[arg(long, value_delimiter = ',', default_value = "30x30")]
    sizes: Vec<Size>,
    /// Let the edges wrap
    #[arg(long)]
    wrap: bool,
    /// The foods at once
    #[arg(long, default_value_t)]
    foods: FoodCount,
    /// The number of pairs of games
    #[arg(long, default_value_t = 2000)]
    pairs: u64,
    /// The first seed. Keep it far from those that results are reported on
    #[arg(long, default_value_t = 1_000_000_000)]
    seed: u64,
    /// How far a typical pair moves each weight, as a share of its nudge
    #[arg(long, default_value_t = 0.03)]
    rate: f32,
    #[arg(long, default_value_t)]
    effort: Effort,
}

/// The moves of one game, less its luck.
#[derive(Default)]
struct Score {
    total: f32,
    by_knot: [f32; KNOTS],
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let rules = Rules::CLASSIC.with_wrap(args.wrap).with_foods(args.foods);
    let mut schedule = tuning::schedule_for(args.sizes[0]);
    let mut average = schedule;
    let batches = args.pairs.div_ceil(BATCH);
    let (mut variance, mut moves) = ([0.0; KNOTS], Vec::new());
    for batch in 0..batches {
        let pairs = (batch * BATCH..(batch + 1) * BATCH).into_par_iter().map(|pair| {
            let (size, seed) = (args.sizes[pair as usize % args.sizes.len()], Seed(args.seed + pair));
            let nudges = nudges(&schedule, seed);
            let [up, down] = [1.0, -1.0]
                .map(|sign| play(size, rules, seed, args.effort, shifted(&schedule, &nudges, [sign; KNOTS])));
            Ok((nudges, up?, down?))
        });
        for (nudges, up, down) in pairs.collect::<Result<Vec<_>, BoardError>>()? {
            moves.push((up.total + down.total) / 2.0);
            let steps = std::array::from_fn(|knot| {
                let gain = down.by_knot[knot] - up.by_knot[knot];
                variance[knot] += (gain * gain - variance[knot]) / moves.len().min(100) as f32;
                args.rate * gain / variance[knot].sqrt().max(1.0)
            });
            schedule = shifted(&schedule, &nudges, steps);
        }
        // The mean of the later weights is steadier than the last.
        let share = 1.0 / (1 + batch.saturating_sub(batches * 2 / 3)) as f32;
        for (mean, &weight) in average.as_flattened_mut().iter_mut().zip(schedule.as_flattened()) {
            *mean += (weight - *mean) * share;
        }
        if (batch + 1) % batches.div_ceil(10) == 0 {
            let recent = &moves[moves.len() - (batches.div_ceil(10) * BATCH) as usize..];
            eprintln!("{:6} pairs: {:.1} moves", moves.len(), recent.iter().sum::<f32>() / recent.len() as f32);
        }
    }
    for (name, row) in NAMES.iter().zip(average) {
        println!("    {row:.3?}, // {name}");
    }
    Ok(())
}

/// For each weight, the least size of its nudge and its least value.
fn limits(name: &str) -> (f32, f32) {
    match name {
        "edge" | "turn" => (0.15, f32::MIN),
        "near_tail" | "near_waist" | "near_head" | "near_rim" => (1.0, f32::MIN),
        "memory" => (0.01, 0.005),
        "trust" => (-0.08, 0.6),
        "hole_cap" | "hole_left" | "margin" => (1.0, 0.0),
        _ => (0.08, 0.0),
    }
}

fn nudges(schedule: &Schedule, seed: Seed) -> Schedule {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.0);
    std::array::from_fn(|row| {
        let (least, _) = limits(NAMES[row]);
        schedule[row].map(|weight| (least + 0.16 * weight.abs()) * if random.random() { 1.0 } else { -1.0 })
    })
}

fn shifted(schedule: &Schedule, nudges: &Schedule, steps: [f32; KNOTS]) -> Schedule {
    std::array::from_fn(|row| {
        let (_, least) = limits(NAMES[row]);
        std::array::from_fn(|knot| (schedule[row][knot] + steps[knot] * nudges[row][knot]).max(least))
    })
}

fn play(size: Size, rules: Rules, seed: Seed, effort: Effort, schedule: Schedule) -> Result<Score, BoardError> {
    let mut game = Game::with_rules(&Grid::open(size), seed, rules)?;
    let mut planner = tuning::planner(effort, schedule, Network::for_rules(rules));
    let mut probe = TrainingProbe::new(game.position(), effort);
    let mut score = Score::default();
    while !game.position().is_won() {
        let along = game.position().length() as f32 / size.area() as f32 * (KNOTS - 1) as f32;
        let mut moves = probe.street_luck(game.position()).unwrap_or_default() + 1.0;
        loop {
            if let Answer::Decided(decision) = planner.decide(game.position()) {
                match game.step(decision.direction) {
                    Step::Moved => moves += 1.0,
                    Step::Ate => break,
                    _ => unreachable!("no weights can lose a game"),
                }
            }
        }
        score.total += moves;
        for (knot, sum) in score.by_knot.iter_mut().enumerate() {
            let lag = along - knot as f32;
            let distance = if lag < 0.0 { -lag } else { (lag - AFTERMATH).max(0.0) };
            *sum += moves * (2.0 - 2.0 * distance).clamp(0.0, 1.0);
        }
    }
    Ok(score)
}
