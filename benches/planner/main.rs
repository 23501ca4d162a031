//! The figures of the strategies that always win, beyond what `tailchaser bench` gives.

mod opening;
#[path = "../../crates/snake/tests/planner/random_level.rs"]
mod random_level;
mod speed;
mod tourless;
#[path = "../../tests/level/tourless_level.rs"]
mod tourless_level;
mod wins;

use std::env;

use anyhow::{Result, bail};
use tailchaser::{
    game::{Game, Outcome, Seed},
    grid::{Grid, Size},
    playthrough::Playthrough,
    strategy::{Catalog, Effort},
};

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["sizes"] => wins::on_every_size(),
        ["many", games, effort] => wins::on_small_boards(games.parse()?, effort.parse()?),
        ["rules"] => wins::under_each_rule(),
        ["levels"] => wins::on_levels(),
        ["tourless"] => tourless::mean_lengths(200),
        ["opening"] => opening::against_shortest_paths(),
        ["takeover"] => wins::taking_over(0),
        ["stalled"] => wins::taking_over(100),
        ["growth"] => speed::growth(),
        ["pauses"] => speed::pauses(),
        ["peer", program] => speed::against_the_peer(program, Effort::default()),
        ["peer", program, effort] => speed::against_the_peer(program, effort.parse()?),
        [] => wins::on_every_size().and(wins::taking_over(0)).and(speed::growth()).and(speed::pauses()),
        _ => bail!(
            "the parts are: sizes, many GAMES EFFORT, rules, levels, tourless, opening, takeover, stalled, growth, \
             pauses, peer PROGRAM [EFFORT]"
        ),
    }
}

fn new_game(strategy: &str, width: usize, height: usize, seed: u64) -> Result<Playthrough> {
    game_on(&Grid::open(Size::new(width, height)?), strategy, Effort::default(), seed)
}

fn game_on(grid: &Grid, strategy: &str, effort: Effort, seed: u64) -> Result<Playthrough> {
    let entry = Catalog::default().find(strategy)?.clone().with_effort(effort);
    Ok(Playthrough::new(Game::new(grid, Seed(seed))?, entry))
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
