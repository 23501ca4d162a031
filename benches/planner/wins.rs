//! How often they win.

use anyhow::Result;
use tailchaser::{game::Outcome, strategy::Assurance};

use crate::{grow, hand_to_planner, new_game};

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

#[derive(Default)]
struct Takeovers {
    games: u32,
    won: u32,
    died: u32,
    /// The moves made before the win was guaranteed, in the games won.
    recovering: u64,
}

pub fn taking_over() -> Result<()> {
    println!("planner taking over from scout, on 200 seeds");
    // At 100% it takes over once scout has stalled.
    for (side, percent) in [(20, 25), (20, 50), (20, 75), (20, 90), (20, 100), (10, 100)] {
        let mut tally = Takeovers::default();
        for seed in 1..=200 {
            let mut game = new_game("scout", side, side, seed)?;
            grow(&mut game, side * side * percent / 100)?;
            hand_to_planner(&mut game)?;
            if game.outcome() != Outcome::Unfinished {
                continue;
            }
            let switched_at = game.position().moves();
            while game.outcome() == Outcome::Unfinished && game.assurance() != Assurance::WinGuaranteed {
                game.play_until(game.position().moves() + 1)?;
            }
            let recovering = game.position().moves() - switched_at - 1;
            tally.games += 1;
            match game.finish()? {
                Outcome::Won => (tally.won, tally.recovering) = (tally.won + 1, tally.recovering + recovering),
                outcome => tally.died += u32::from(outcome == Outcome::Died),
            }
        }
        let Takeovers { games, won, died, recovering } = tally;
        let mean = recovering / u64::from(won.max(1));
        println!("{side}x{side} at {percent}%: {won} of {games} won, {died} died, {mean} moves recovering");
    }
    Ok(())
}
