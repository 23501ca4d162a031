//! The lessons on mazes: a step of a search to predict, and solvers to watch side by side.

use tailchaser_maze::Maze;

pub(crate) struct MazeLesson {
    /// What links and the settings call it, so it may never change.
    pub name: &'static str,
    pub title: &'static str,
    pub introduction: &'static str,
    pub(super) drawing: &'static str,
    /// The question is what this solver does after this many steps.
    pub solver: &'static str,
    pub step: usize,
    pub question: &'static str,
    /// What a right answer is told.
    pub because: &'static str,
    pub trial: MazeTrial,
}

pub(crate) struct MazeTrial {
    pub button: &'static str,
    /// With commas between.
    pub solvers: &'static str,
    pub steps_per_second: f64,
    /// What the card says while they search, and then.
    pub during: &'static str,
    pub after: &'static str,
}

impl MazeLesson {
    pub fn maze(&self) -> Maze {
        self.drawing.parse().expect("a lesson's maze is valid")
    }
}
