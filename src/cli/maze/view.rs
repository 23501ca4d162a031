//! `tailchaser maze view`

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;

use super::search_args::SearchArgs;
use crate::{
    cli::window,
    files,
    launch::{Launch, MazeLook, MazeOpening, Opening},
    playthrough::Speed,
};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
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

pub(super) fn main(args: Args, launch: Launch) -> Result<ExitCode> {
    let look = MazeLook { presents: args.present, predicts: args.predict, ..MazeLook::default() };
    let (solvers, options) = (launch.mazes.line_up(&args.search.solver)?, args.search.options());
    let mut opening = MazeOpening { solvers, options, look, ..MazeOpening::default() };
    let mut doubtful_file = None;
    if let Some(file) = &args.file {
        let reading = args.search.read(file)?;
        let is_asked_about = !reading.doubts.is_empty() && args.search.reads_as_usual() && file.is_file();
        doubtful_file = file.to_str().filter(|_| is_asked_about).map(str::to_owned);
        opening.maze = reading.maze;
        opening.name = if file == "-" { "maze".to_owned() } else { files::stem(file) };
    }
    window::open(Launch { speed: args.speed, opening: Opening::Maze(opening), doubtful_file, ..launch })
}
