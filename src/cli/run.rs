//! `tailchaser run`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use tailchaser_common::{count, files, progress::Progress, words};
use tailchaser_grid::Grid;
use tailchaser_render::export;
use tailchaser_snake::{
    game::{Game, Outcome, Rules, Seed},
    playthrough::{Playthrough, StrategyFailure},
    replay::{self, Replay},
    strategy::{Catalog, Entry},
};

use super::{
    cannot_write, entrant_args,
    game_args::{GameArgs, Lineup},
    inputs, interrupt, progress, warn,
};
use crate::level::{self, Guarantee};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The strategy that plays [default: your first program or bot, or else planner]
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
    /// Play on from a position of this replay, on its board and with its seed; - for standard input
    #[arg(long, value_name = "REPLAY", conflicts_with_all = ["size", "level", "wrap", "foods", "seed"])]
    from: Option<PathBuf>,
    /// The moves of that replay to keep [default: all]
    #[arg(long, value_name = "MOVE", requires = "from", allow_negative_numbers = true)]
    at: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
}

fn switch(text: &str) -> Result<(u64, String)> {
    let parsed = text.split_once(':').and_then(|(moves, name)| Some((moves.trim().parse().ok()?, name.to_owned())));
    parsed.context("a switch is MOVE:NAME, such as 500:scout")
}

pub(super) fn main(args: Args, catalog: Catalog) -> Result<()> {
    let lineup = args.game.lineup(catalog)?;
    let first = lineup.first(args.strategy.as_deref())?;
    let mut switches = Vec::new();
    for (moves, name) in &args.switch {
        switches.push((*moves, lineup.find(name)?));
    }
    switches.sort_by_key(|&(moves, _)| moves);
    let mut playthrough = begin(&args, first.clone())?;
    let position = playthrough.position();
    if let Some((moves, _)) = switches.first().filter(|&&(moves, _)| moves < position.moves()) {
        bail!(tr!(
            "the switch at move {moves} comes before move {start}, where the game is taken up",
            start = position.moves()
        ));
    }
    let strategies = switches.iter().map(|(_, strategy)| strategy).chain([&first]);
    note_lack_of_guarantee(position.grid(), position.rules(), strategies);

    let file = args.replay.as_deref().filter(|&path| path != "-");
    let output = file.map(|path| create(path, &args, &lineup)).transpose()?;
    let progress = Progress::default();
    let work = || {
        let played = progress::with_bar(tr!("cells"), &progress, || play(&mut playthrough, &switches, &progress));
        // Saved even if the strategy failed: the moves so far show what led to it.
        match (playthrough.replay().filter(|_| args.replay.is_some()), file.zip(output)) {
            (Some(replay), Some((path, mut output))) => {
                replay.write(&mut output).and_then(|()| output.commit()).with_context(|| cannot_write(path))?;
            }
            (Some(replay), None) => replay.write(io::stdout().lock())?,
            (None, _) => {}
        }
        let (summary, moves) = (playthrough.summary(), playthrough.replay().map(Replay::move_count));
        if playthrough.outgrew_recording() && args.replay.is_some() {
            warn(tr!("note: the replay holds only the first {most} moves", most = replay::MAX_MOVES));
        }
        drop(playthrough);
        entrant_args::close(&lineup.added);
        played.map_err(|failure| anyhow!(tr!("in the game with seed {seed}, {failure}", seed = summary.seed)))?;
        anyhow::Ok((summary, moves))
    };
    let (summary, recorded_moves) = interrupt::during(&progress, work)?;

    let missed = switches.iter().find(|&&(moves, _)| moves > summary.moves && !progress.is_cancelled());
    if let Some((moves, strategy)) = missed {
        warn(tr!("note: the game ended before the switch to {name} at move {moves}", name = strategy.name()));
    }
    let line = if args.json { serde_json::to_string(&summary)? } else { summary.to_string() };
    let is_piped = args.replay.is_some() && file.is_none();
    let printed = if is_piped { writeln!(io::stderr(), "{line}") } else { writeln!(io::stdout(), "{line}") };
    if progress.is_cancelled() {
        let moves = count::moves(recorded_moves.unwrap_or(summary.moves));
        interrupt::end(&file.map_or(tr!("after {moves}"), |path| tr!("{path} holds {moves}", path = path.display())));
    }
    Ok(printed?)
}

/// A new game, or the one that `--from` takes up.
fn begin(args: &Args, first: Entry) -> Result<Playthrough> {
    let Some(path) = &args.from else {
        let game = Game::with_rules(&args.game.grid()?, args.seed.map_or_else(Seed::random, Seed), args.game.rules())?;
        return Ok(if args.replay.is_some() {
            Playthrough::recorded(game, first)
        } else {
            Playthrough::new(game, first)
        });
    };
    let replay = inputs::replay(path)?;
    let (moves, last) = (args.at.unwrap_or(replay.move_count()), replay.move_count());
    ensure!(moves <= last, tr!("the replay ends at move {last}, before move {moves}"));
    let outcome = replay.position_at(moves).outcome();
    ensure!(
        outcome == Outcome::Unfinished,
        tr!("the snake has {outcome} by move {moves}: give an earlier move with --at", outcome = outcome.in_words())
    );
    let mut playthrough = Playthrough::resume(replay.truncated(moves), first.clone());
    // That gives a stalled game a fresh count of moves to its next meal.
    playthrough.switch(first);
    Ok(playthrough)
}

fn create(path: &Path, args: &Args, lineup: &Lineup) -> Result<files::Output> {
    args.game.refuse_overwrite(path, lineup)?;
    args.from.iter().try_for_each(|from| inputs::refuse_overwrite(from, tr!("the replay to play on from"), path))?;
    // Its command need not name its files, as in `python3 -m bot`, and a program may import any.
    let is_at_risk = !lineup.added.is_empty() && files::would_replace(path) && Replay::open(path).is_err();
    ensure!(
        !is_at_risk,
        tr!("{refusal}: it holds no replay, and may be a part of the bot or the program", refusal = cannot_write(path))
    );
    let advice =
        tr!("a replay is JSON, so save it as .json, and make a picture or a clip of that with `tailchaser export`");
    ensure!(export::Format::of(path).is_err(), tr!("{refusal}: {advice}", refusal = cannot_write(path)));
    files::Output::create(path).with_context(|| cannot_write(path))
}

/// Says so if one of `strategies` wins on other boards, but may not on this one.
pub(super) fn note_lack_of_guarantee<'a>(grid: &Grid, rules: Rules, strategies: impl IntoIterator<Item = &'a Entry>) {
    if !strategies.into_iter().any(Entry::promises_win) {
        return;
    }
    let hint = match level::guarantee(grid, rules) {
        Guarantee::Holds => return,
        Guarantee::IfWidened => tr!("with --widen it would be"),
        Guarantee::None => "",
    };
    warn(words::clauses([tr!("note: no tour of this level was found, so the win is not guaranteed"), hint]));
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
