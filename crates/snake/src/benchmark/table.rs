//! Reports as rows to read, and as JSON.

use std::io::{self, Write};

use super::{MoveStatistics, Report};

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
