//! `tailchaser bench`

use std::{
    fs,
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use tailchaser_common::{count, files, words::sentence};
use tailchaser_render::export;
use tailchaser_snake::{
    benchmark::{
        self, Benchmark, BenchmarkError, CsvWriter, Difference, GameResult, Leaderboard, Progress, Report, Tally,
    },
    game::{Outcome, Seed},
    strategy::{Catalog, Entry},
};

use super::{
    cannot_write,
    clip_args::LookArgs,
    entrant_args, figures_table,
    game_args::{GameArgs, Lineup},
    interrupt, progress,
    run::note_lack_of_guarantee,
    warn,
};

const MAX_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The strategies to measure [default: your programs and bots, or with none, all]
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
    /// Compare every other strategy with this one, which plays too [default: compare each with the next in rank]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Print each strategy's figures as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print a row for each game as CSV
    #[arg(long)]
    csv: bool,
    /// Save a row for each strategy as CSV, best first
    #[arg(long, value_name = "FILE")]
    leaderboard: Option<PathBuf>,
    /// Save each game that was not won as DIR/NAME-SEED.json
    #[arg(long, value_name = "DIR")]
    keep_losses: Option<PathBuf>,
    /// Save a chart of the results as .svg or .png
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn main(args: Args, catalog: Catalog) -> Result<()> {
    let lineup = args.game.lineup(catalog)?;
    let strategies = args.strategies(&lineup)?;
    let (grid, rules) = (args.game.grid()?, args.game.rules());
    args.try_outputs(&lineup)?;
    note_lack_of_guarantee(&grid, rules, &strategies);
    let mut benchmark =
        Benchmark::new(grid, args.games).rules(rules).first_seed(Seed(args.seed)).recorded(args.keep_losses.is_some());
    if let Some(threads) = args.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        benchmark = benchmark.threads(threads);
    }

    let (progress, mut reports) = (Progress::default(), Vec::new());
    progress.set_total(u64::from(args.games) * strategies.len() as u64);
    let mut measure = || args.measure(&benchmark, &strategies, &progress, &mut reports);
    // Rows on the terminal show the progress themselves, and a bar would be drawn through them.
    let has_bar = !(args.csv && io::stdout().is_terminal());
    let work = || if has_bar { progress::with_bar(tr!("games"), &progress, &mut measure) } else { measure() };
    let measured = interrupt::during(&progress, work);

    let baseline = args.baseline.as_deref().map(|name| lineup.find(name)).transpose()?;
    let baseline = baseline.and_then(|entry| reports.iter().position(|report| report.strategy == entry.name()));
    let leaderboard = Leaderboard::new(&reports, baseline);
    // Whichever of these fails, the others keep what was measured.
    let printed = if measured.is_ok() || !reports.is_empty() { args.print(&reports, &leaderboard) } else { Ok(()) };
    reports.iter().filter_map(Report::failure_note).for_each(|note| warn(tr!("note: {note}")));
    let saved = if reports.is_empty() { Ok(()) } else { args.save(&reports, &leaderboard) };
    interrupt::end_if_cancelled(&progress, tr!("games"));
    saved.and(measured).and(printed)
}

impl Args {
    fn strategies(&self, lineup: &Lineup) -> Result<Vec<Entry>> {
        let mut strategies = lineup.find_all(&self.strategy)?;
        if strategies.is_empty() {
            strategies =
                lineup.catalog.entries().iter().map(|entry| lineup.find(entry.name())).collect::<Result<_>>()?;
        }
        let baseline = self.baseline.as_deref().map(|name| lineup.find(name)).transpose()?;
        strategies.extend(baseline.filter(|baseline| strategies.iter().all(|other| other.name() != baseline.name())));
        Ok(strategies)
    }

    /// So that a long benchmark does not end in a file that cannot be written.
    fn try_outputs(&self, lineup: &Lineup) -> Result<()> {
        ensure!(
            self.plot.is_some() || !self.look.is_chosen(),
            tr!("--title and --palette are for a chart: add --plot FILE")
        );
        for path in self.plot.iter().chain(&self.leaderboard) {
            self.game.refuse_overwrite(path, lineup)?;
            files::Output::create(path).with_context(|| cannot_write(path))?;
        }
        if let Some(path) = &self.plot {
            export::is_svg(path).with_context(|| cannot_write(path))?;
        }
        if let Some(path) = &self.leaderboard {
            ensure!(
                files::may_hold(path, "csv"),
                tr!("{refusal}: a leaderboard is saved as .csv", refusal = cannot_write(path))
            );
        }
        self.keep_losses.iter().try_for_each(|folder| fs::create_dir_all(folder).with_context(|| cannot_write(folder)))
    }

    /// Adds a report for each strategy that finishes a game.
    fn measure(
        &self,
        benchmark: &Benchmark,
        strategies: &[Entry],
        progress: &Progress,
        reports: &mut Vec<Report>,
    ) -> Result<()> {
        let mut rows = self.csv.then(|| CsvWriter::new(io::stdout()));
        for strategy in strategies {
            let mut tally = Tally::new(benchmark);
            let played = benchmark.stream(strategy, progress, |game| {
                rows.iter_mut().try_for_each(|rows| rows.write(&game.summary))?;
                self.keep_losses.iter().try_for_each(|folder| keep_if_lost(&game, folder))?;
                tally.add(game);
                anyhow::Ok(())
            });
            entrant_args::close([strategy]);
            reports.extend(Some(tally.report(strategy)).filter(|report| report.games > 0));
            match played {
                Err(error) if !matches!(error.downcast_ref(), Some(BenchmarkError::Cancelled)) => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    fn print(&self, reports: &[Report], leaderboard: &Leaderboard) -> Result<()> {
        let stdout = io::stdout().lock();
        if self.json {
            return Ok(leaderboard.write_json(reports, stdout)?);
        }
        if self.csv { Ok(()) } else { Ok(write_tables(reports, leaderboard, self.games, self.seed, stdout)?) }
    }

    fn save(&self, reports: &[Report], leaderboard: &Leaderboard) -> Result<()> {
        let table = self.leaderboard.iter().try_for_each(|path| {
            let write =
                |mut output: files::Output| leaderboard.write_csv(reports, &mut output).and_then(|()| output.commit());
            files::Output::create(path).and_then(write).with_context(|| cannot_write(path))
        });
        let chart = self.plot.iter().try_for_each(|path| {
            let (title, palette) = (self.look.title(), &self.look.palette());
            export::chart(reports, leaderboard, &title, palette, path).with_context(|| cannot_write(path))
        });
        table.and(chart)
    }
}

/// The ranks and the differences of a benchmark that was to have this many games from `seed`.
pub(super) fn write_tables(
    reports: &[Report],
    leaderboard: &Leaderboard,
    games: u32,
    seed: u64,
    mut out: impl Write,
) -> io::Result<()> {
    let Some(Report { width, height, rules, .. }) = reports.first() else { return Ok(()) };
    let is_whole = reports.iter().all(|report| report.games == games as usize);
    let games = if is_whole { count::games(games) } else { tr!("Up to {games}", games = count::games(games)) };
    let board = rules.on_board(format!("{width}x{height}"));
    writeln!(out, "{}", tr!("{games} on {board}, from seed {seed}. Moves are of games won."))?;
    if reports.len() > 1 {
        writeln!(out, "{}", tr!(benchmark::RANKING))?;
    }
    let rows = leaderboard
        .with_reports(reports)
        .map(|(standing, report)| [standing.rank.to_string()].into_iter().chain(report.row()).collect());
    writeln!(out, "\n{}", figures_table(&[&[msgid!("rank")], &Report::COLUMNS[..]].concat(), 2, rows).trim_fmt())?;

    let comparisons: Vec<Vec<String>> = leaderboard
        .comparisons(reports)
        .map(|(one, other, difference)| {
            [one.strategy.clone(), other.strategy.clone()].into_iter().chain(difference.row()).collect()
        })
        .collect();
    if !comparisons.is_empty() {
        let table = figures_table(
            &[&[msgid!("strategy"), msgid!("against")], &Difference::COLUMNS[..]].concat(),
            2,
            comparisons,
        );
        writeln!(
            out,
            "\n{}\n\n{}",
            sentence(tr!("Differences on the same seeds, with 95% intervals")),
            table.trim_fmt()
        )?;
    }
    Ok(())
}

fn keep_if_lost(GameResult { summary, replay, .. }: &GameResult, folder: &Path) -> Result<()> {
    let Some(replay) = replay.as_ref().filter(|_| summary.outcome != Outcome::Won) else { return Ok(()) };
    let path = folder.join(summary.file_name());
    replay.save(&path).with_context(|| cannot_write(&path))
}
