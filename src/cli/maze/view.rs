//! `tailchaser maze view`

use std::path::PathBuf;

use anyhow::{Context, Result};
use tailchaser_common::files;
use tailchaser_maze::SymbolGrid;
use tailchaser_snake::playthrough::Speed;

use super::search_args::SearchArgs;
use crate::{
    app,
    cli::inputs,
    launch::{Launch, MazeDisplay, MazeFile, MazeOpening, Opening},
};

#[derive(clap::Args)]
pub struct Args {
    /// Any file that `maze solve` reads; - for standard input [default: the classroom maze]
    #[arg(group = "source")]
    file: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    /// From 1 up, or max [default: to suit the maze]
    #[arg(long, value_name = "STEPS_PER_SECOND", allow_negative_numbers = true)]
    speed: Option<Speed>,
    /// Open in the presenter view
    #[arg(long)]
    present: bool,
    /// Hide the results, and ask for each next cell
    #[arg(long)]
    predict: bool,
}

pub fn main(args: Args, launch: Launch) -> Result<()> {
    let look = MazeDisplay { presents: args.present, predicts: args.predict, ..MazeDisplay::default() };
    let (solvers, options) = (launch.mazes.solvers_side_by_side(&args.search.solver)?, args.search.options());
    let mut opening = MazeOpening { solvers, options, look, ..MazeOpening::default() };
    let mut maze_file = None;
    if let Some(file) = &args.file {
        let name = if file == "-" { "maze".to_owned() } else { files::stem(file) };
        let mut readings = args.search.readings(file)?;
        let only = match SymbolGrid::only(&readings) {
            Err(error) if error.is_question() => None,
            only => Some(only.with_context(|| inputs::name(file))?.clone()),
        };
        let is_sure = only.is_some();
        if let Some(symbols) = only {
            (opening.maze, opening.name) = (symbols.maze().with_context(|| inputs::name(file))?, name.clone());
            readings = vec![symbols];
        }
        maze_file = Some(MazeFile { name, readings, is_sure });
    }
    app::run(Launch { speed: args.speed, opening: Opening::Maze(opening), maze_file, ..launch })
}
