//! `tailchaser bench`

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    process::ExitCode,
};

use anyhow::Result;
use clap::value_parser;

use super::{figures_table, game_args::GameArgs, progress, run::note_lack_of_guarantee};
use crate::{
    benchmark::{self, Benchmark, Progress, Report},
    game::Seed,
    strategy::Catalog,
};

const MAX_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The strategies to measure [default: all, or the bot alone if there is one]
    #[arg(long, value_name = "NAME,NAME...", value_delimiter = ',')]
    strategy: Vec<String>,
    /// The number of games for each strategy
    #[arg(long, value_name = "N", default_value_t = 100, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(benchmark::MAX_GAMES)))]
    games: u32,
    /// The first game's seed; each later game adds 1
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
    /// The number of games played at once [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Print each strategy's figures as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print a row for each game as CSV
    #[arg(long)]
    csv: bool,
}

pub(super) fn main(args: Args, catalog: Catalog) -> Result<ExitCode> {
    let catalog = args.game.catalog(catalog);
    let mut names: Vec<&str> = args.strategy.iter().map(String::as_str).collect();
    if names.is_empty() {
        names.extend(args.game.picked());
    }
    if names.is_empty() {
        names.extend(catalog.entries().iter().map(|entry| entry.name()));
    }
    let strategies = names.iter().map(|name| args.game.strategy(&catalog, Some(name))).collect::<Result<Vec<_>>>()?;
    let (grid, rules) = (args.game.grid()?, args.game.rules());
    note_lack_of_guarantee(&grid, rules, &strategies);
    let mut benchmark = Benchmark::new(grid, args.games).rules(rules).first_seed(Seed(args.seed));
    if let Some(threads) = args.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        benchmark = benchmark.threads(threads);
    }

    let watched = Progress::default();
    watched.0.set_total(u64::from(args.games) * strategies.len() as u64);
    let play = || strategies.iter().map(|strategy| benchmark.run_watched(strategy, &watched)).collect();
    let results: Vec<Result<Report, _>> = progress::with_bar("games", &watched.0, play);

    // One strategy's failure does not cost the others their results.
    let (mut reports, mut failure) = (Vec::new(), None);
    for result in results {
        match result {
            Ok(report) => reports.push(report),
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    let printed = if reports.is_empty() { Ok(()) } else { print(&reports, &args) };
    failure.map_or(printed, |error| Err(error.into())).map(|()| ExitCode::SUCCESS)
}

fn print(reports: &[Report], args: &Args) -> Result<()> {
    let mut stdout = io::stdout().lock();
    if args.json {
        benchmark::write_json(reports, stdout)?;
    } else if args.csv {
        benchmark::write_csv(reports, stdout)?;
    } else {
        if let Some(Report { games, width, height, rules, .. }) = reports.first() {
            let (rules, seed) = (rules.suffix(), args.seed);
            writeln!(stdout, "{games} games on {width}x{height}{rules}, from seed {seed}. Moves are of games won.\n")?;
        }
        writeln!(stdout, "{}", figures_table(Report::COLUMNS, reports.iter().map(Report::row)).trim_fmt())?;
    }
    Ok(())
}
