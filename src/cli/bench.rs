//! `tailchaser bench`

use std::{
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
};

use anyhow::Result;
use clap::value_parser;
use tailchaser_snake::{
    benchmark::{self, Benchmark, BenchmarkError, CsvWriter, Progress, Report, Tally},
    game::Seed,
    strategy::Catalog,
};

use super::{figures_table, game_args::GameArgs, interrupt, progress, run::note_lack_of_guarantee};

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

pub(super) fn main(args: Args, catalog: Catalog) -> Result<()> {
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

    let progress = Progress::default();
    progress.set_total(u64::from(args.games) * strategies.len() as u64);
    let mut rows = args.csv.then(|| CsvWriter::new(io::stdout()));
    let (mut reports, mut failure) = (Vec::new(), None);
    let mut measure = || {
        for strategy in &strategies {
            let mut tally = Tally::default();
            let played = benchmark.stream(strategy, &progress, |game| {
                rows.iter_mut().try_for_each(|rows| rows.write(&game.summary))?;
                tally.add(game);
                anyhow::Ok(())
            });
            match played.map_err(anyhow::Error::downcast) {
                Ok(()) | Err(Ok(BenchmarkError::Cancelled)) => {
                    reports.extend(Some(tally.report(strategy, &benchmark)).filter(|report| report.games > 0));
                }
                // One strategy's failure does not cost the others their results.
                Err(Ok(error)) => _ = failure.get_or_insert(error),
                Err(Err(unwritten)) => return Err(unwritten),
            }
        }
        Ok(())
    };
    // Rows on the terminal show the progress themselves, and a bar would be drawn through them.
    let has_bar = !(args.csv && io::stdout().is_terminal());
    let work = || if has_bar { progress::with_bar("games", &progress, &mut measure) } else { measure() };
    let written = interrupt::during(&progress, work);
    let has_only_failed = reports.is_empty() && failure.is_some();
    let written = written.and_then(|()| if has_only_failed { Ok(()) } else { print(&reports, &args) });
    interrupt::end_if_cancelled(&progress, "games");
    failure.map_or(written, |error| Err(error.into()))
}

fn print(reports: &[Report], args: &Args) -> Result<()> {
    let mut stdout = io::stdout().lock();
    if args.json {
        return Ok(benchmark::write_json(reports, stdout)?);
    }
    let Some(Report { width, height, rules, .. }) = reports.first().filter(|_| !args.csv) else { return Ok(()) };
    let (games, rules, seed) = (args.games, rules.suffix(), args.seed);
    let short = if reports.iter().all(|report| report.games == games as usize) { "" } else { "Up to " };
    let games = format!("{games} game{}", if games == 1 { "" } else { "s" });
    writeln!(stdout, "{short}{games} on {width}x{height}{rules}, from seed {seed}. Moves are of games won.\n")?;
    Ok(writeln!(stdout, "{}", figures_table(Report::COLUMNS, reports.iter().map(Report::row)).trim_fmt())?)
}
