//! How `planner` does among walls.

use anyhow::Result;
use tailchaser::{
    game::{Outcome, Seed},
    grid::{Cell, Grid, Size},
    maze,
    strategy::{Assurance, Effort},
};

use crate::{game_on, random_level::random_level};

pub fn with_a_tour() -> Result<()> {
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

pub fn with_no_tour() -> Result<()> {
    const GAMES: u64 = 100;
    let catalog = maze::Catalog::default();
    let mut mazes = Vec::new();
    for (seed, generator) in (0..GAMES).zip(catalog.generators().iter().cycle()) {
        mazes.push(generator.generate(Size::new(15, 15)?, Seed(seed), 50)?.grid().clone());
    }
    let mut one_door = Grid::open(Size::new(21, 21)?);
    (0..21).for_each(|row| one_door.set_wall(Cell::new(row, 10), row != 5));

    for (name, levels) in [("15x15 mazes with 50% loops", mazes), ("two rooms and one door", vec![one_door; 20])] {
        print!("mean length in {name}:");
        for strategy in ["bfs", "wander", "scout", "tail-chase", "planner"] {
            let mut total = 0;
            for (grid, seed) in levels.iter().zip(1..) {
                let mut game = game_on(grid, strategy, Effort::default(), seed)?;
                game.finish()?;
                total += game.position().length();
            }
            print!(" {strategy} {:.2}", total as f64 / levels.len() as f64);
        }
        println!();
    }
    Ok(())
}
