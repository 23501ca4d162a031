//! The flags that `maze view` and `maze solve` share.

use std::{io, num::NonZeroU16, path::Path};

use anyhow::{Context, Result};

use crate::{
    grid::Cell,
    maze::{Maze, Order, ReadOptions, Solver},
};

#[derive(clap::Args)]
pub(super) struct SearchArgs {
    /// The way to search
    #[arg(long, value_name = "NAME", default_value = Solver::DEFAULT)]
    pub solver: String,
    /// The entrance, counted from 0 at the top left
    #[arg(long, value_name = "R,C", requires = "file", allow_hyphen_values = true)]
    start: Option<Cell>,
    /// The exit; may be repeated
    #[arg(long, value_name = "R,C", requires = "file", allow_hyphen_values = true)]
    goal: Vec<Cell>,
    /// The order in which to try up, down, left and right
    #[arg(long, value_name = "UDLR", default_value_t)]
    pub order: Order,
    /// The side of a cell in a PNG [default: the largest that fits]
    #[arg(long, value_name = "N", requires = "file", allow_negative_numbers = true)]
    cell_pixels: Option<NonZeroU16>,
}

impl SearchArgs {
    /// The maze in `file`, or on standard input if that is `-`.
    pub fn read(&self, file: &Path) -> Result<Maze> {
        let options = ReadOptions { entrance: self.start, exits: self.goal.clone(), cell_pixels: self.cell_pixels };
        if file == "-" {
            Maze::read(io::stdin().lock(), &options).context("standard input")
        } else {
            Maze::open(file, &options).with_context(|| file.display().to_string())
        }
    }
}
