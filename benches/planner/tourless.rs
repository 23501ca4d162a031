//! How long `planner` grows on levels that have no tour, beside the teaching strategies.

use std::time::{Duration, Instant};

use anyhow::Result;
use tailchaser::{grid::Grid, strategy::Effort};

use crate::{
    game_on,
    tourless_level::{Kind, one_door, two_pillars},
};

const TEACHING: [&str; 4] = ["bfs", "wander", "scout", "tail-chase"];
/// The games on a level that is always the same.
const GAMES: u64 = 10;
/// The most cells of a small level.
const SMALL: usize = 18 * 18;

#[derive(Default)]
struct Tally {
    /// For each game, the length of each teaching strategy and that of `planner`.
    lengths: Vec<([usize; 4], usize)>,
    moves: u64,
    time: Duration,
}

impl Tally {
    fn play(&mut self, grid: &Grid, seed: u64) -> Result<()> {
        let finish = |strategy| -> Result<(usize, u64)> {
            let mut game = game_on(grid, strategy, Effort::default(), seed)?;
            game.finish()?;
            Ok((game.position().length(), game.position().moves()))
        };
        let mut teaching = [0; 4];
        for (length, strategy) in teaching.iter_mut().zip(TEACHING) {
            *length = finish(strategy)?.0;
        }
        let began = Instant::now();
        let (length, moves) = finish("planner")?;
        (self.moves, self.time) = (self.moves + moves, self.time + began.elapsed());
        self.lengths.push((teaching, length));
        Ok(())
    }

    fn print(&self, name: &str) {
        let games = self.lengths.len() as f64;
        let means = [0, 1, 2, 3].map(|index| self.lengths.iter().map(|game| game.0[index] as f64).sum::<f64>() / games);
        let best = (0..4).max_by(|&one, &other| means[one].total_cmp(&means[other])).unwrap_or(0);
        let leads = || self.lengths.iter().map(|&(teaching, planner)| planner as f64 - teaching[best] as f64);
        let lead = leads().sum::<f64>() / games;
        let error = (leads().map(|one| (one - lead).powi(2)).sum::<f64>() / (games - 1.0) / games).sqrt();
        let beaten = self.lengths.iter().filter(|(teaching, planner)| teaching.iter().any(|other| other > planner));
        println!(
            "| {name} | {games} | {} | {:.1} | {lead:.1} ± {error:.1} | {} | {:.0} |",
            means.map(|mean| format!("{mean:.1}")).join(" | "),
            means[best] + lead,
            beaten.count(),
            self.moves as f64 / self.time.as_secs_f64(),
        );
    }
}

/// Plays this many levels of each kind, from 8x8 to 30x30. The planner was tuned on seeds from 1,000 up.
pub fn mean_lengths(levels: u64) -> Result<()> {
    println!("| level | games | {} | planner | lead | beaten | moves a second |", TEACHING.join(" | "));
    for kind in Kind::ALL {
        let (mut small, mut large) = (Tally::default(), Tally::default());
        for seed in 0..levels {
            let grid = kind.level(30, seed)?;
            if grid.size().area() <= SMALL { &mut small } else { &mut large }.play(&grid, seed)?;
        }
        small.print(&format!("{kind:?}, small"));
        large.print(&format!("{kind:?}, large"));
    }
    let fixed = [
        ("20x20, two pillars", two_pillars(20)?),
        ("30x30, two pillars", two_pillars(30)?),
        ("21x21, one door", one_door(21, 21)?),
    ];
    for (name, grid) in fixed {
        let mut tally = Tally::default();
        (0..GAMES).try_for_each(|seed| tally.play(&grid, seed))?;
        tally.print(name);
    }
    Ok(())
}
