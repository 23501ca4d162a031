//! What the command line asks of the window.

#![cfg_attr(not(feature = "gui"), allow(dead_code))]

use crate::{
    game::{Rules, Seed},
    grid::Grid,
    maze::{self, Maze, Order},
    playthrough::{Player, Speed},
    replay::Replay,
    strategy::{Catalog, Effort},
};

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
    pub opening: Opening,
    /// As it was given, since a damaged one is told of in the window.
    pub link: Option<String>,
}

impl Launch {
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
    pub solver: String,
    pub order: Order,
}

impl Default for MazeOpening {
    fn default() -> Self {
        let (name, solver) = ("classroom".to_owned(), maze::Solver::DEFAULT.to_owned());
        Self { maze: Maze::classroom(), name, solver, order: Order::default() }
    }
}
