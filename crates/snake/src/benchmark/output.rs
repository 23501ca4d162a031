//! Results as a table to read, as JSON and as CSV.

use std::io::{self, Write};

use serde::Serialize;
use tailchaser_common::spreadsheet::{self, as_text};

use super::{Difference, Interval, Leaderboard, MoveStatistics, Report, Standing};
use crate::playthrough::Summary;

const CSV_HEADER: [&str; 11] =
    ["strategy", "width", "height", "seed", "outcome", "moves", "length", "cells", "effort", "wrap", "foods"];

impl Report {
    /// The headings over [`row`](Self::row).
    pub const COLUMNS: [&str; 11] = [
        msgid!("strategy"),
        msgid!("won"),
        msgid!("died"),
        msgid!("stalled"),
        msgid!("failed"),
        msgid!("mean length"),
        msgid!("mean moves"),
        msgid!("min"),
        msgid!("median"),
        msgid!("max"),
        msgid!("ms a game"),
    ];

    /// The figures, rounded for people.
    pub fn row(&self) -> [String; 11] {
        let of_wins = |figure: fn(MoveStatistics) -> String| self.moves.map_or_else(|| "-".to_owned(), figure);
        [
            self.effort.map_or_else(
                || self.strategy.clone(),
                |effort| tr!("{strategy} (effort {effort})", strategy = self.strategy),
            ),
            self.won.to_string(),
            self.died.to_string(),
            self.stalled.to_string(),
            self.failed.to_string(),
            format!("{:.1}", self.mean_length),
            of_wins(|moves| match moves.standard_error {
                Some(error) => format!("{:.1} ± {error:.1}", moves.mean),
                None => format!("{:.1}", moves.mean),
            }),
            of_wins(|moves| moves.min.to_string()),
            of_wins(|moves| moves.median.to_string()),
            of_wins(|moves| moves.max.to_string()),
            format!("{:.2}", 1000.0 * self.seconds_per_game),
        ]
    }
}

#[derive(Serialize)]
struct Entrant<'a> {
    #[serde(flatten)]
    report: &'a Report,
    rank: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<&'a Difference>,
}

/// Each of these takes the reports that it was made from.
impl Leaderboard {
    /// Writes an array with one object for each strategy, in the order of the reports.
    pub fn write_json(&self, reports: &[Report], mut destination: impl Write) -> io::Result<()> {
        let mut standings = Vec::from_iter(self.standings());
        standings.sort_by_key(|standing| standing.index);
        let entrants = standings.into_iter().zip(reports).map(|(Standing { rank, comparison, .. }, report)| {
            let difference = self.baseline().and(comparison.as_ref()).map(|(_, difference)| difference);
            Entrant { report, rank: *rank, difference }
        });
        serde_json::to_writer_pretty(&mut destination, &Vec::from_iter(entrants))?;
        writeln!(destination)
    }

    /// Writes a row for each strategy, best first.
    pub fn write_csv(&self, reports: &[Report], destination: impl Write) -> io::Result<()> {
        let figures = ["games", "won", "died", "stalled", "failed", "mean_length", "mean_moves", "compared_with"];
        let ends =
            ["length", "won", "moves"].map(|name| ["difference", "low", "high"].map(|end| format!("{name}_{end}")));
        let header = ["rank", "strategy"].into_iter().chain(figures).chain(ends.iter().flatten().map(String::as_str));
        let mut table = vec![header.chain(["is_real", "first_failure"]).map(str::to_owned).collect()];
        let number = |value: Option<f64>| value.map(|value| format!("{value:.3}")).unwrap_or_default();
        for (Standing { rank, comparison, .. }, report) in self.with_reports(reports) {
            let counts = [report.games, report.won, report.died, report.stalled, report.failed];
            let (rival, difference) = comparison.as_ref().map(|(rival, gap)| (reports.get(*rival), gap)).unzip();
            let intervals = difference.map_or([None; 3], |gap| [Some(gap.length), Some(gap.won), gap.moves]);
            let ends =
                |interval: Option<Interval>| interval.map_or([None; 3], |one| [Some(one.mean), one.low, one.high]);
            let mut row = vec![rank.to_string(), as_text(&report.strategy)];
            row.extend(counts.map(|count| count.to_string()));
            row.extend([Some(report.mean_length), report.moves.map(|moves| moves.mean)].map(number));
            row.push(rival.flatten().map(|rival| as_text(&rival.strategy)).unwrap_or_default());
            row.extend(intervals.into_iter().flat_map(ends).map(number));
            row.push(difference.map(Difference::verdict_name).unwrap_or_default());
            row.push(report.first_failure.as_ref().map(|game| as_text(&game.cause)).unwrap_or_default());
            table.push(row);
        }
        spreadsheet::write(table, destination)
    }
}

/// Writes a row for each game.
pub fn write_csv(reports: &[Report], destination: impl Write) -> io::Result<()> {
    let mut writer = CsvWriter::new(destination);
    writer.write_header()?;
    reports.iter().flat_map(|report| &report.results).try_for_each(|game| writer.write(game))
}

/// Writes games as CSV, one at a time. The header waits for the first.
pub struct CsvWriter<W: Write> {
    table: csv::Writer<W>,
    has_header: bool,
}

impl<W: Write> CsvWriter<W> {
    /// It writes nothing yet.
    pub fn new(destination: W) -> Self {
        Self { table: csv::Writer::from_writer(destination), has_header: false }
    }

    /// Writes one game's row and flushes it. `effort` is empty for a strategy that has none.
    pub fn write(&mut self, game: &Summary) -> io::Result<()> {
        self.write_header()?;
        self.table.write_record([
            as_text(&game.strategy),
            game.width.to_string(),
            game.height.to_string(),
            game.seed.to_string(),
            game.ending(),
            game.moves.to_string(),
            game.length.to_string(),
            game.cells.to_string(),
            game.effort.map(|effort| effort.to_string()).unwrap_or_default(),
            game.rules.wraps().to_string(),
            game.rules.foods().to_string(),
        ])?;
        // Only this keeps the kind of an error, such as a closed pipe.
        self.table.flush()
    }

    fn write_header(&mut self) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_header, true) {
            self.table.write_record(CSV_HEADER)?;
        }
        self.table.flush()
    }
}
