//! `tailchaser maze view`

use std::{num::NonZeroU16, path::PathBuf, process::ExitCode};

use anyhow::Result;

use crate::{
    cli::window,
    files,
    grid::Cell,
    launch::{Launch, MazeOpening, Opening},
    maze::{Order, ReadOptions, Solver},
    playthrough::Speed,
};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Any file that `maze solve` reads; - for standard input [default: the classroom maze]
    file: Option<PathBuf>,
    /// The way to search
    #[arg(long, value_name = "NAME", default_value = Solver::DEFAULT)]
    solver: String,
    /// The entrance, counted from 0 at the top left
    #[arg(long, value_name = "R,C", requires = "file", allow_hyphen_values = true)]
    start: Option<Cell>,
    /// The exit; may be repeated
    #[arg(long, value_name = "R,C", requires = "file", allow_hyphen_values = true)]
    goal: Vec<Cell>,
    /// The order in which to try up, down, left and right
    #[arg(long, value_name = "UDLR", default_value_t)]
    order: Order,
    /// The side of a cell in a PNG [default: the largest that fits]
    #[arg(long, value_name = "N", requires = "file", allow_negative_numbers = true)]
    cell_pixels: Option<NonZeroU16>,
    /// From 1 up, or max [default: to suit the maze]
    #[arg(long, value_name = "STEPS_PER_SECOND", allow_negative_numbers = true)]
    speed: Option<Speed>,
}

pub(super) fn main(args: Args, launch: Launch) -> Result<ExitCode> {
    let solver = launch.mazes.solver(&args.solver)?.name().to_owned();
    let mut opening = MazeOpening { solver, order: args.order, ..MazeOpening::default() };
    if let Some(file) = &args.file {
        let options = ReadOptions { entrance: args.start, exits: args.goal, cell_pixels: args.cell_pixels };
        opening.maze = super::read(file, &options)?;
        opening.name = if file == "-" { "maze".to_owned() } else { files::stem(file) };
    }
    window::open(Launch { speed: args.speed, opening: Opening::Maze(opening), ..launch })
}
