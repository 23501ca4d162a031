//! How `planner` does among walls.

use anyhow::Result;
use tailchaser::{
    game::Outcome,
    grid::Size,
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
