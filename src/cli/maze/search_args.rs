//! The flags that `maze view`, `maze solve` and `maze run` share.

use std::{io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use tailchaser_grid::Cell;
use tailchaser_maze::{
    Animation, Catalog, Heuristic, Moves, Order, ParsedMaze, ReadError, ReadOptions, ReadPurpose, SearchOptions,
    Solver, SymbolGrid, Weight,
};

use crate::cli::inputs::{self, ReadArgs};

#[derive(clap::Args)]
pub(super) struct SearchArgs {
    /// The way to search, or up to four with commas between, side by side [default: backtrack]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// The entrance, counted from 0 at the top left
    #[arg(long, value_name = "R,C", requires = "file", allow_hyphen_values = true)]
    start: Option<Cell>,
    /// The exit; may be repeated
    #[arg(long, value_name = "R,C", requires = "file", allow_hyphen_values = true)]
    goal: Vec<Cell>,
    /// The order in which to try up, down, left and right
    #[arg(long, value_name = "UDLR", default_value_t)]
    order: Order,
    /// 4; 8, whose diagonals cost 1 and may squeeze between walls; or octile, whose diagonals cost √2 and cut no corner
    #[arg(long, value_name = "MOVES", default_value_t)]
    moves: Moves,
    /// For a-star and greedy: manhattan, octile, euclidean, chebyshev or zero [default: to suit the moves]
    #[arg(long, value_name = "NAME")]
    heuristic: Option<Heuristic>,
    /// What a-star multiplies its heuristic by, from 0 to 10
    #[arg(long, value_name = "W", default_value_t, allow_negative_numbers = true)]
    weight: Weight,
    /// Read each digit from 1 to 9 as the cost of entering its cell, and # or 0 as a wall
    #[arg(long, requires = "file")]
    costs: bool,
    #[command(flatten)]
    read: ReadArgs,
}

impl SearchArgs {
    pub fn solvers(&self, catalog: &Catalog) -> Result<Vec<Solver>> {
        catalog.solvers_side_by_side(self.solver.as_deref().unwrap_or(Solver::DEFAULT))
    }

    /// Only those that were named.
    pub fn solvers_beside_program(&self, catalog: &Catalog) -> Result<Vec<Solver>> {
        let solvers = if self.solver.is_some() { self.solvers(catalog)? } else { Vec::new() };
        ensure!(
            solvers.len() < Animation::MAX_LANES,
            tr!("at most {most} solvers stand beside a program", most = Animation::MAX_LANES - 1)
        );
        Ok(solvers)
    }

    pub fn options(&self) -> SearchOptions {
        SearchOptions { order: self.order, moves: self.moves, heuristic: self.heuristic, weight: self.weight }
    }

    /// The maze in `file`, or on standard input if that is `-`.
    pub fn parse(&self, file: &Path) -> Result<ParsedMaze> {
        self.read(file, |source, options| SymbolGrid::read(source, options, ReadPurpose::Maze)?.parse())
    }

    /// Every reading that fits `file`, for the window to ask about.
    #[cfg(feature = "gui")]
    pub fn readings(&self, file: &Path) -> Result<Vec<SymbolGrid>> {
        self.read(file, |source, options| SymbolGrid::readings(source, options, ReadPurpose::Maze))
    }

    fn read<T>(&self, file: &Path, read: fn(Box<dyn Read>, &ReadOptions) -> Result<T, ReadError>) -> Result<T> {
        let mut options = self.read.options();
        (options.entrance, options.exits) = (self.start, self.goal.clone());
        (options.costs, options.moves) = (self.costs, self.moves);
        let name = || inputs::name(file);
        read(inputs::open(file).with_context(name)?, &options).with_context(name)
    }
}
