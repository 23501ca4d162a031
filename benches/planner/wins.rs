//! How often the strategies that always win do so, and in how many moves.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use anyhow::{Context, Result, ensure};
use tailchaser::{
    benchmark::Benchmark,
    game::{FoodCount, Game, Outcome, Rules, Seed},
    grid::{Direction, Grid, Size},
    strategy::{Assurance, Catalog, Effort},
};

use crate::{game_on, grow, hand_to_planner, new_game, random_level::random_level};

pub fn on_every_size() -> Result<()> {
    for strategy in ["cycle", "shortcut", "planner"] {
        let (mut games, mut won) = (0, 0);
        for (width, height) in (3..=16).flat_map(|width| (3..=16).map(move |height| (width, height))) {
            for seed in 1..=20 {
                games += 1;
                won += u32::from(new_game(strategy, width, height, seed)?.finish()? == Outcome::Won);
            }
        }
        println!("{strategy} on 3x3 to 16x16: {won} of {games} won");
    }
    Ok(())
}

/// Takes the hundred sizes from 3x3 to 12x12 in turn.
pub fn on_small_boards(games: u64, effort: Effort) -> Result<()> {
    let mut won = 0;
    for seed in 0..games {
        let grid = Grid::open(Size::new(3 + seed as usize % 10, 3 + seed as usize / 10 % 10)?);
        won += u64::from(game_on(&grid, "planner", effort, seed)?.finish()? == Outcome::Won);
    }
    println!("planner at effort {effort} on 3x3 to 12x12: {won} of {games} won");
    Ok(())
}

/// How `planner` does among walls.
pub fn on_levels() -> Result<()> {
    const LEVELS: u64 = 500;
    let (mut guaranteed, mut won) = (0, 0);
    for seed in 0..LEVELS {
        // Every width and height from 6 to 30, with and without a spare cell.
        let size = Size::new(6 + seed as usize % 25, 6 + (seed + seed / 25 * 6) as usize % 25)?;
        let mut game = game_on(&random_level(size, seed), "planner", Effort::default(), seed)?;
        game.play_until(1)?;
        if game.assurance() == Assurance::WinGuaranteed {
            guaranteed += 1;
            won += u32::from(game.finish()? == Outcome::Won);
        }
    }
    println!("of {LEVELS} random levels that have a tour, {guaranteed} are guaranteed, and {won} of those won");
    Ok(())
}

/// What `planner` makes of edges that wrap, and of several foods.
pub fn under_each_rule() -> Result<()> {
    let catalog = Catalog::default();
    for (size, games) in [("10x10", 100), ("17x15", 40), ("30x30", 20)] {
        for (wrap, foods) in [(false, 1), (true, 1), (false, 3), (true, 3), (false, 10), (true, 10)] {
            let rules = Rules::CLASSIC.with_wrap(wrap).with_foods(FoodCount::new(foods)?);
            let benchmark = Benchmark::new(Grid::open(size.parse()?), games).rules(rules).first_seed(Seed(100_001));
            let report = benchmark.run(catalog.find("planner")?)?;
            ensure!(report.won == report.games, "a game was not won on {size}, {rules}");
            let moves = report.moves.context("no game was played")?;
            println!("{size}, {rules}: {:.0} ± {:.0} moves", moves.mean, moves.standard_error.unwrap_or_default());
        }
    }
    Ok(())
}

/// Whether any way to play on wins, with the food that the seed then brings. `None` if there are too many to try.
fn can_be_won(game: Game) -> Option<bool> {
    const MAX_POSITIONS: usize = 1_000_000;
    let (mut open, mut seen) = (vec![game], HashSet::new());
    while let Some(game) = open.pop() {
        for direction in Direction::ALL.into_iter().filter(|&direction| game.position().is_safe(direction)) {
            let mut next = game.clone();
            next.step(direction);
            if next.position().is_won() || seen.len() == MAX_POSITIONS {
                return next.position().is_won().then_some(true);
            }
            let mut hasher = DefaultHasher::new();
            (next.position().snake().collect::<Vec<_>>(), next.position().food()).hash(&mut hasher);
            if seen.insert(hasher.finish()) {
                open.push(next);
            }
        }
    }
    Some(false)
}

#[derive(Default)]
struct Takeovers {
    games: u32,
    won: u32,
    died: u32,
    hopeless: u32,
    /// The games not won that a player who knew the food to come could have won.
    missed: u32,
    /// The moves made before the win was guaranteed, in the games won.
    recovering: u64,
}

pub fn taking_over(least_percent: usize) -> Result<()> {
    println!("planner taking over from scout, on 200 seeds");
    // At 100% it takes over once scout has stalled.
    for (side, percent) in [(20, 25), (20, 50), (20, 75), (20, 90), (20, 100), (10, 100)] {
        if percent < least_percent {
            continue;
        }
        let mut tally = Takeovers::default();
        for seed in 1..=200 {
            let mut game = new_game("scout", side, side, seed)?;
            grow(&mut game, side * side * percent / 100)?;
            hand_to_planner(&mut game)?;
            if game.outcome() != Outcome::Unfinished {
                continue;
            }
            let (switched_at, handed_over) =
                (game.position().moves(), Game::resume(game.position().clone(), game.seed()));
            while game.outcome() == Outcome::Unfinished && game.assurance() != Assurance::WinGuaranteed {
                game.play_until(game.position().moves() + 1)?;
            }
            let recovering = game.position().moves() - switched_at - 1;
            tally.games += 1;
            match game.finish()? {
                Outcome::Won => (tally.won, tally.recovering) = (tally.won + 1, tally.recovering + recovering),
                outcome => {
                    tally.died += u32::from(outcome == Outcome::Died);
                    let winnable = can_be_won(handed_over);
                    tally.hopeless += u32::from(winnable == Some(false));
                    tally.missed += u32::from(winnable == Some(true));
                }
            }
        }
        let Takeovers { games, won, died, hopeless, missed, recovering } = tally;
        let mean = recovering / u64::from(won.max(1));
        println!(
            "{side}x{side} at {percent}%: {won} of {games} won, {hopeless} hopeless, {missed} missed, {died} died, \
             {mean} moves recovering"
        );
    }
    Ok(())
}
