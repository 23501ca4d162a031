//! A row of CSV for each game.

use std::io::{self, Write};

use super::Report;
use crate::playthrough::Summary;

const HEADER: [&str; 11] =
    ["strategy", "width", "height", "seed", "outcome", "moves", "length", "cells", "effort", "wrap", "foods"];

/// Each row is handed on whole, as soon as it is written. The header waits for the first.
pub struct Rows<W: Write> {
    table: csv::Writer<W>,
    is_shown: [bool; HEADER.len()],
    has_header: bool,
}

impl<W: Write> Rows<W> {
    pub fn new(destination: W, has_effort: bool, has_rules: bool) -> Self {
        let is_shown = HEADER.map(|name| match name {
            "effort" => has_effort,
            "wrap" | "foods" => has_rules,
            _ => true,
        });
        Self { table: csv::Writer::from_writer(destination), is_shown, has_header: false }
    }

    pub fn write(&mut self, game: &Summary) -> io::Result<()> {
        self.write_header()?;
        self.write_row([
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
        ])
    }

    fn write_header(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_header, true) { Ok(()) } else { self.write_row(HEADER.map(str::to_owned)) }
    }

    fn write_row(&mut self, row: [String; HEADER.len()]) -> io::Result<()> {
        self.table.write_record(row.iter().zip(self.is_shown).filter_map(|(text, shown)| shown.then_some(text)))?;
        // Only this keeps the kind of an error, such as a closed pipe.
        self.table.flush()
    }
}

/// Writes a row for each game. There is an `effort` column if any strategy has one, and there are `wrap` and
/// `foods` if any game's rules are not the classic ones.
pub fn write_csv(reports: &[Report], destination: impl Write) -> io::Result<()> {
    let has_effort = reports.iter().any(|report| report.effort.is_some());
    let mut rows = Rows::new(destination, has_effort, reports.iter().any(|report| !report.rules.is_classic()));
    rows.write_header()?;
    reports.iter().flat_map(|report| &report.results).try_for_each(|game| rows.write(game))
}

/// Keeps a spreadsheet from running a strategy's name as a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{name}") } else { name.to_owned() }
}
