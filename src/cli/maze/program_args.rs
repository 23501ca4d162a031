//! The flags with which `maze run` and `maze view` watch a user's program.

use anyhow::{Context, Result};
use tailchaser_common::progress::Progress;
use tailchaser_maze::{
    Maze,
    program::{self, Expect, Launcher, MazeChoice, Stepping, TraceView},
};

use crate::cli::{python_args::PythonArgs, warn};

#[derive(clap::Args)]
#[command(next_help_heading = "Your own solver")]
pub(super) struct ProgramArgs {
    /// Use the smallest maze on which `maze check --expect` with this value finds a fault: any, shortest or cheapest
    #[arg(long, value_name = "EXPECT", conflicts_with = "file", requires = "program")]
    fault: Option<Expect>,
    /// How far one step goes [default: line in the window, change in a clip or beside a solver]
    #[arg(long, value_name = "BY", ignore_case = true, requires = "program")]
    step: Option<StepBy>,
    /// Do not draw these variables
    #[arg(long, value_name = "NAME,NAME...", value_delimiter = ',', requires = "program")]
    hide: Vec<String>,
    /// The variable that holds the maze [default: the grid whose walls its cells keep off]
    #[arg(long, value_name = "NAME", requires = "program")]
    maze_variable: Option<String>,
    /// The symbol of a wall in that grid [default: the one that its cells keep off]
    #[arg(long, value_name = "SYMBOL", requires = "program", allow_hyphen_values = true)]
    maze_wall: Option<String>,
    /// Which coordinate of a cell comes first. Cells are then drawn even if they lie on walls [default: whichever fits]
    #[arg(long, value_name = "COORDINATE", ignore_case = true, requires = "program")]
    first: Option<Coordinate>,
    #[command(flatten)]
    pub python: PythonArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StepBy {
    Line,
    Change,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Coordinate {
    Row,
    Column,
}

impl ProgramArgs {
    pub fn view(&self, usual: Stepping) -> TraceView {
        let stepping = self.step.map_or(usual, |step| [Stepping::Line, Stepping::Change][step as usize]);
        let hidden = self.hide.iter().map(|name| name.trim().to_owned()).collect();
        let column_first = self.first.map(|first| first == Coordinate::Column);
        TraceView {
            stepping,
            hidden,
            maze: MazeChoice { variable: self.maze_variable.clone(), wall: self.maze_wall.clone(), column_first },
        }
    }

    #[cfg(feature = "gui")]
    pub fn shows_fault(&self) -> bool {
        self.fault.is_some()
    }

    /// With `--fault`, checks the program and says what is wrong.
    pub fn failing_maze(&self, launcher: &Launcher) -> Result<Option<Maze>> {
        let Some(expect) = self.fault else { return Ok(None) };
        let (marks, name) =
            (program::check(launcher, expect, &Progress::default())?, Launcher::name_of(&launcher.program));
        let fault = marks
            .fault
            .with_context(|| tr!("{name} has no fault to show: it passes all {mazes} mazes", mazes = marks.mazes))?;
        warn(&fault.message);
        Ok(Some(fault.maze))
    }
}
