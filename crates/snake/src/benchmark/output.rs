//! Results as a table to read, as JSON and as CSV.

use std::io::{self, Write};

use super::{MoveStatistics, Report};
use crate::playthrough::Summary;

const CSV_HEADER: [&str; 11] =
    ["strategy", "width", "height", "seed", "outcome", "moves", "length", "cells", "effort", "wrap", "foods"];

impl Report {
    /// The headings over [`row`](Self::row).
    pub const COLUMNS: [&str; 10] =
        ["strategy", "won", "died", "stalled", "mean length", "mean moves", "min", "median", "max", "ms a game"];

    /// The figures, rounded for people.
    pub fn row(&self) -> [String; 10] {
        let of_wins = |figure: fn(MoveStatistics) -> String| self.moves.map_or_else(|| "-".to_owned(), figure);
        [
            self.effort.map_or_else(|| self.strategy.clone(), |effort| format!("{} (effort {effort})", self.strategy)),
            self.won.to_string(),
            self.died.to_string(),
            self.stalled.to_string(),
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

/// Writes an array with one object for each strategy.
pub fn write_json(reports: &[Report], mut destination: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut destination, reports)?;
    writeln!(destination)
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
            game.outcome.to_string(),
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

/// Keeps a spreadsheet from running a strategy's name as a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{name}") } else { name.to_owned() }
}
