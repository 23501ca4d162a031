//! `tailchaser run`

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result};

use super::{cannot_write, game_args::GameArgs, warn};
use crate::{
    files,
    game::{Game, Rules, Seed},
    grid::Grid,
    level::{self, Guarantee},
    playthrough::{Playthrough, StrategyFailure},
    replay,
    strategy::{Catalog, Entry},
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The strategy that begins the game
    #[arg(long, value_name = "NAME")]
    strategy: Option<String>,
    /// The seed of the food [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Hand the game to another strategy after this many moves; may be repeated
    #[arg(long, value_name = "MOVE:NAME", value_parser = switch)]
    switch: Vec<(u64, String)>,
    /// Save the game as a replay
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn switch(text: &str) -> Result<(u64, String)> {
    let parsed = text.split_once(':').and_then(|(moves, name)| Some((moves.trim().parse().ok()?, name.to_owned())));
    parsed.context("a switch is MOVE:NAME, such as 500:scout")
}

pub(super) fn main(args: Args, catalog: Catalog) -> Result<ExitCode> {
    let catalog = args.game.catalog(catalog);
    let first = args.game.strategy(&catalog, args.strategy.as_deref())?;
    let mut switches = Vec::new();
    for (moves, name) in &args.switch {
        switches.push((*moves, args.game.strategy(&catalog, Some(name))?));
    }
    switches.sort_by_key(|&(moves, _)| moves);
    let (grid, rules) = (args.game.grid()?, args.game.rules());
    let game = Game::with_rules(&grid, args.seed.map_or_else(Seed::random, Seed), rules)?;
    note_lack_of_guarantee(&grid, rules, switches.iter().map(|(_, strategy)| strategy).chain([&first]));

    let create = |path| files::Output::create(path).map(|output| (path, output)).with_context(|| cannot_write(path));
    let output = args.replay.as_deref().map(create).transpose()?;
    let mut playthrough =
        if output.is_some() { Playthrough::recorded(game, first) } else { Playthrough::new(game, first) };
    let played = play(&mut playthrough, switches);
    // Saved even if the strategy failed: the moves so far show what led to it.
    if let (Some((path, mut output)), Some(replay)) = (output, playthrough.replay()) {
        replay.write(&mut output).and_then(|()| output.commit()).with_context(|| cannot_write(path))?;
    }
    if playthrough.outgrew_recording() {
        warn(format_args!("note: the replay holds only the first {} moves", replay::MAX_MOVES));
    }
    played?;

    let summary = playthrough.summary();
    let line = if args.json { serde_json::to_string(&summary)? } else { summary.to_string() };
    writeln!(io::stdout(), "{line}")?;
    Ok(ExitCode::SUCCESS)
}

/// Says so if one of `strategies` wins on other boards, but may not on this one.
pub(super) fn note_lack_of_guarantee<'a>(grid: &Grid, rules: Rules, strategies: impl IntoIterator<Item = &'a Entry>) {
    if !strategies.into_iter().any(Entry::promises_win) {
        return;
    }
    let hint = match level::guarantee(grid, rules) {
        Guarantee::Holds => return,
        Guarantee::IfWidened => "; with --widen it would be",
        Guarantee::None => "",
    };
    warn(format_args!("note: no tour of this level was found, so the win is not guaranteed{hint}"));
}

fn play(playthrough: &mut Playthrough, switches: Vec<(u64, Entry)>) -> Result<(), StrategyFailure> {
    for (moves, strategy) in switches {
        playthrough.play_until(moves)?;
        if playthrough.position().moves() < moves {
            warn(format_args!("note: the game ended before the switch to {} at move {moves}", strategy.name()));
            break;
        }
        playthrough.switch(strategy);
    }
    playthrough.finish().map(drop)
}
