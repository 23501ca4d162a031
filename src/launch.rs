//! What the command line asks of the window.

use std::path::PathBuf;

use tailchaser_grid::Grid;
use tailchaser_maze::{
    self as maze, Maze, SearchOptions, Solver, SymbolGrid,
    program::{Input, Launcher, TraceView},
};
use tailchaser_snake::{
    game::{Rules, Seed},
    playthrough::{Player, Speed},
    replay::Replay,
    strategy::{Catalog, Effort, external::Limits},
};

use crate::language::Language;

/// Whatever is `None` comes from the saved settings.
#[derive(Default)]
pub(crate) struct Launch {
    pub catalog: Catalog,
    pub mazes: maze::Catalog,
    pub player: Option<Player>,
    /// With the name of its level.
    pub grid: Option<(Grid, String)>,
    pub rules: Option<Rules>,
    pub seed: Option<Seed>,
    pub effort: Option<Effort>,
    pub speed: Option<Speed>,
    pub language: Option<Language>,
    /// For the programs that are opened later.
    pub python: Option<PathBuf>,
    pub limits: Limits,
    pub opening: Opening,
    /// As it was given, since a damaged one is told of in the window.
    pub link: Option<String>,
    /// The file that `maze view` was given.
    pub maze_file: Option<MazeFile>,
    pub maze_program: Option<MazeProgram>,
    /// Whether it [asked nothing](Self::asks_nothing), before the modes took their parts.
    pub is_plain: bool,
}

/// The solver that `maze view` was told to run.
pub(crate) struct MazeProgram {
    pub launcher: Launcher,
    pub input: Input,
    pub view: TraceView,
    /// Whether solvers of ours were named too.
    pub has_company: bool,
}

pub(crate) struct MazeFile {
    pub name: String,
    /// Likeliest first.
    pub readings: Vec<SymbolGrid>,
    /// Whether there is one, which the opening shows. Otherwise the window asks.
    pub is_sure: bool,
}

impl Launch {
    pub fn new(catalog: Catalog, mazes: maze::Catalog) -> Self {
        Self { catalog, mazes, ..Self::default() }
    }

    /// Whether it leaves open what is on show first.
    pub fn asks_nothing(&self) -> bool {
        let names_game = self.player.is_some() || self.grid.is_some() || self.seed.is_some() || self.rules.is_some();
        matches!(self.opening, Opening::Game) && self.link.is_none() && !names_game
    }

    /// A board that is named is classic unless its rules are named too, as in a link and without a window.
    pub fn rules_or(&self, saved: Rules) -> Rules {
        self.rules.unwrap_or(if self.grid.is_some() { Rules::CLASSIC } else { saved })
    }
}

/// What is on show first.
#[derive(Default)]
pub(crate) enum Opening {
    #[default]
    Game,
    Replay(Box<Replay>),
    Maze(MazeOpening),
}

pub(crate) struct MazeOpening {
    pub maze: Maze,
    pub name: String,
    /// With none, the default.
    pub solvers: Vec<Solver>,
    pub options: SearchOptions,
    pub look: MazeDisplay,
}

impl Default for MazeOpening {
    fn default() -> Self {
        let (name, options, look) = ("classroom".to_owned(), SearchOptions::default(), MazeDisplay::default());
        Self { maze: Maze::classroom(), name, solvers: Vec::new(), options, look }
    }
}

/// How Maze mode shows its maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MazeDisplay {
    pub hides_pseudocode: bool,
    pub hides_numbers: bool,
    pub presents: bool,
    pub predicts: bool,
    /// Whether the steps are those of the maze's generator.
    pub shows_generation: bool,
}

impl MazeDisplay {
    /// Each switch, with its name in a link.
    pub fn switches(&mut self) -> [(&'static str, &mut bool); 5] {
        [
            ("no-pseudocode", &mut self.hides_pseudocode),
            ("no-numbers", &mut self.hides_numbers),
            ("presenter", &mut self.presents),
            ("predict", &mut self.predicts),
            ("making", &mut self.shows_generation),
        ]
    }
}
