//! `tailchaser run`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tailchaser_common::{files, progress::Progress, words::counted};
use tailchaser_grid::Grid;
use tailchaser_render::export;
use tailchaser_snake::{
    game::{Game, Outcome, Rules, Seed},
    playthrough::{Playthrough, StrategyFailure},
    replay::{self, Replay},
    strategy::{Catalog, Entry},
};

use super::{cannot_write, game_args::GameArgs, interrupt, progress, warn};
use crate::level::{self, Guarantee};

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
    /// Save the game as a replay; - for standard output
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

pub(super) fn main(args: Args, catalog: Catalog) -> Result<()> {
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

    let file = args.replay.as_deref().filter(|&path| path != "-");
    let output = file.map(|path| create(path, &args.game)).transpose()?;
    let mut playthrough =
        if args.replay.is_some() { Playthrough::recorded(game, first) } else { Playthrough::new(game, first) };
    let progress = Progress::default();
    let work = || {
        let played = progress::with_bar("cells", &progress, || play(&mut playthrough, &switches, &progress));
        // Saved even if the strategy failed: the moves so far show what led to it.
        match (playthrough.replay(), file.zip(output)) {
            (Some(replay), Some((path, mut output))) => {
                replay.write(&mut output).and_then(|()| output.commit()).with_context(|| cannot_write(path))?;
            }
            (Some(replay), None) => replay.write(io::stdout().lock())?,
            (None, _) => {}
        }
        anyhow::Ok(played?)
    };
    let played = interrupt::during(&progress, work);
    if playthrough.outgrew_recording() {
        warn(format_args!("note: the replay holds only the first {} moves", replay::MAX_MOVES));
    }
    played?;

    let summary = playthrough.summary();
    let missed = switches.iter().find(|&&(moves, _)| moves > summary.moves && !progress.is_cancelled());
    if let Some((moves, strategy)) = missed {
        warn(format_args!("note: the game ended before the switch to {} at move {moves}", strategy.name()));
    }
    let line = if args.json { serde_json::to_string(&summary)? } else { summary.to_string() };
    let is_piped = args.replay.is_some() && file.is_none();
    let printed = if is_piped { writeln!(io::stderr(), "{line}") } else { writeln!(io::stdout(), "{line}") };
    if progress.is_cancelled() {
        let moves = counted(playthrough.replay().map_or(summary.moves, Replay::move_count) as usize, "move");
        interrupt::end(&file.map_or(format!("after {moves}"), |path| format!("{} holds {moves}", path.display())));
    }
    Ok(printed?)
}

fn create(path: &Path, game: &GameArgs) -> Result<files::Output> {
    game.refuse_overwrite(path)?;
    let advice = "a replay is JSON, so save it as .json, and make a picture or a clip of that with `tailchaser export`";
    ensure!(export::Format::of(path).is_err(), "{}: {advice}", cannot_write(path));
    files::Output::create(path).with_context(|| cannot_write(path))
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

/// Plays until the game ends or `progress`, which counts the snake's cells, is cancelled.
fn play(playthrough: &mut Playthrough, switches: &[(u64, Entry)], progress: &Progress) -> Result<(), StrategyFailure> {
    progress.set_total(playthrough.position().floor_cells() as u64);
    let mut switches = switches.iter().peekable();
    while !progress.is_cancelled() {
        while let Some((_, strategy)) = switches.next_if(|&&(moves, _)| moves == playthrough.position().moves()) {
            playthrough.switch(strategy.clone());
        }
        if let growth @ 1.. = playthrough.position().length() as u64 - progress.done() {
            progress.add(growth);
        }
        playthrough.plan()?;
        if playthrough.outcome() != Outcome::Unfinished {
            break;
        }
        playthrough.move_snake();
        playthrough.spawn_food();
    }
    Ok(())
}
