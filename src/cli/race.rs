//! `tailchaser race`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use itertools::Itertools;
use tailchaser_common::progress::Progress;
use tailchaser_render::{
    export::{self, Annotations, ExportError, SnakeOptions},
    scene::{Overlay, OverlayChoice},
};
use tailchaser_snake::{
    game::{Game, Outcome, Seed},
    playthrough::{Playthrough, Summary},
    race::{self, Goal, Handicap, RaceRecord},
    replay::Replay,
    strategy::{self, Catalog, Entry},
};

use super::{clip_args::ClipArgs, entrant_args, export::overlay_parser, game_args::GameArgs, warn};

const MAX_LANES: usize = 4;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Up to four strategies [default: your programs and bots, or a single one and planner]
    #[arg(long, value_name = "NAME,NAME...", value_delimiter = ',')]
    strategy: Vec<String>,
    /// A .gif, .mp4 or .webm of the race, or a .png of its end
    #[arg(long, short, value_name = "OUT", allow_hyphen_values = true)]
    output: PathBuf,
    /// The seed of the food, which all lanes share [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// The foods to eat, or full for the whole board
    #[arg(long, value_name = "N", default_value = "full", allow_negative_numbers = true)]
    goal: Goal,
    #[command(flatten)]
    clip: ClipArgs,
    /// Draw why each snake moves as it does
    #[arg(long, value_name = "NAME,NAME...", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = overlay_parser())]
    overlays: Vec<Overlay>,
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn main(args: Args, catalog: Catalog) -> Result<()> {
    let lineup = args.game.lineup(catalog)?;
    let mut strategies = lineup.find_all(&args.strategy)?;
    if args.strategy.is_empty() && strategies.len() == 1 {
        strategies.push(lineup.find(strategy::DEFAULT)?);
    }
    ensure!(!strategies.is_empty(), tr!("name the strategies to race, as in --strategy scout,planner"));
    let count = strategies.len();
    ensure!(
        count <= MAX_LANES,
        tr!("a race has at most {most} lanes, and not {count}: choose with --strategy", most = MAX_LANES)
    );
    args.game.refuse_overwrite(&args.output, &lineup)?;
    let game = Game::with_rules(&args.game.grid()?, args.seed.map_or_else(Seed::random, Seed), args.game.rules())?;
    let annotations = Annotations { caption: true, ..Annotations::default() };
    let content = SnakeOptions { annotations, overlays: OverlayChoice::of(&args.overlays), ..SnakeOptions::default() };

    let mut results = Vec::new();
    args.clip.export(&args.output, |options, progress| {
        options.check_for(&args.output)?;
        let played = strategies.iter().map(|strategy| play(&game, strategy, args.goal, progress));
        let lanes: Result<Vec<_>, _> = played.collect();
        entrant_args::close(&strategies);
        let (summaries, lanes): (Vec<_>, Vec<_>) =
            lanes?.into_iter().map(|(summary, replay)| (summary, (replay, Handicap::NONE))).unzip();
        let placings = race::placings(lanes.iter().map(|(replay, handicap)| (replay, *handicap)));
        results.extend(placings.into_iter().zip(summaries).sorted_by_key(|&(placing, _)| placing));
        export::race(&RaceRecord { goal: args.goal, lanes }, &lineup.catalog, content, options, &args.output, progress)
    })?;
    Ok(results.iter().try_for_each(|(placing, summary)| writeln!(io::stdout(), "{placing}  {summary}"))?)
}

/// A strategy that fails stays where it is, and the others race on.
fn play(game: &Game, strategy: &Entry, goal: Goal, progress: &Progress) -> Result<(Summary, Replay), ExportError> {
    let (mut lane, mut failure) = (Playthrough::recorded(game.clone(), strategy.clone()), None);
    let is_racing = |lane: &Playthrough| {
        lane.outcome() == Outcome::Unfinished
            && !lane.outgrew_recording()
            && !lane.replay().is_some_and(|replay| goal.is_reached(replay))
    };
    while is_racing(&lane) && failure.is_none() {
        if progress.is_cancelled() {
            return Err(ExportError::Cancelled);
        }
        failure = lane.plan().err();
        lane.move_snake();
        lane.spawn_food();
    }
    let mut summary = lane.summary();
    summary.failure = failure.inspect(|failure| warn(tr!("note: {failure}"))).map(|failure| failure.cause);
    Ok((summary, lane.into_replay().ok_or(ExportError::Cancelled)?))
}
