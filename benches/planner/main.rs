//! The figures of the strategies that always win, beyond what `tailchaser bench` gives.

mod plot;
mod speed;
mod wins;

use std::env;

use anyhow::{Result, bail};
use tailchaser::{
    game::{Game, Outcome, Seed},
    grid::{Grid, Size},
    playthrough::Playthrough,
    strategy::Catalog,
};

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["sizes"] => wins::on_every_size(),
        ["takeover"] => wins::taking_over(),
        ["growth"] => speed::growth(),
        ["pauses"] => speed::pauses(),
        ["peer", program] => speed::against_the_peer(program),
        ["plot", reports, picture] => plot::draw(reports, picture),
        [] => wins::on_every_size().and(wins::taking_over()).and(speed::growth()).and(speed::pauses()),
        _ => bail!("the parts are: sizes, takeover, growth, pauses, peer PROGRAM, plot REPORTS.json PICTURE.svg"),
    }
}

fn new_game(strategy: &str, width: usize, height: usize, seed: u64) -> Result<Playthrough> {
    let game = Game::new(&Grid::open(Size::new(width, height)?), Seed(seed))?;
    Ok(Playthrough::new(game, Catalog::default().find(strategy)?.clone()))
}

/// Plays until the snake is this long, or the game ends.
fn grow(game: &mut Playthrough, length: usize) -> Result<()> {
    while game.position().length() < length && game.outcome() == Outcome::Unfinished {
        game.play_until(game.position().moves() + 1)?;
    }
    Ok(())
}

fn hand_to_planner(game: &mut Playthrough) -> Result<()> {
    game.switch(Catalog::default().find("planner")?.clone());
    Ok(())
}
