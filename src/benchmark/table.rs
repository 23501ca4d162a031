//! Reports as rows to read, as CSV and as JSON.

use std::io::{self, Write};

use super::{MoveStatistics, Report};

impl Report {
    /// The headings over [`row`](Self::row).
    pub(crate) const COLUMNS: [&str; 10] =
        ["strategy", "won", "died", "stalled", "mean length", "mean moves", "min", "median", "max", "ms a game"];

    /// The figures, rounded for people.
    pub(crate) fn row(&self) -> [String; 10] {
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

/// Writes a row for each game. There is an `effort` column if any strategy has one, and there are `wrap` and
/// `foods` if any game's rules are not the classic ones.
pub fn write_csv(reports: &[Report], mut destination: impl Write) -> io::Result<()> {
    const HEADER: [&str; 11] =
        ["strategy", "width", "height", "seed", "outcome", "moves", "length", "cells", "effort", "wrap", "foods"];
    let is_shown = HEADER.map(|name| match name {
        "effort" => reports.iter().any(|report| report.effort.is_some()),
        "wrap" | "foods" => reports.iter().any(|report| !report.rules.is_classic()),
        _ => true,
    });
    let shown = |row: [String; 11]| row.into_iter().zip(is_shown).filter_map(|(text, shown)| shown.then_some(text));
    // Built in memory, because the csv crate hides the kind of a write error, such as a closed pipe.
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(shown(HEADER.map(str::to_owned)))?;
    for game in reports.iter().flat_map(|report| &report.results) {
        table.write_record(shown([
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
        ]))?;
    }
    destination.write_all(&table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Keeps a spreadsheet from running a strategy's name as a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{name}") } else { name.to_owned() }
}
