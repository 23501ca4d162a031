//! Solvers. Each works through a [`Search`], which keeps the marks and reports every [`Event`].

mod a_star;
mod backtrack;
mod best_first;
mod bfs;
mod bidirectional;
mod dead_end_fill;
mod dijkstra;
mod estimate;
mod event;
mod flood;
mod greedy;
mod heap;
mod jump_point;
mod lesson;
mod options;
mod order;
mod search;
mod skills;
mod solution;
mod trail;
mod wall_follower;

use std::{fmt, sync::Arc};

pub(super) use estimate::Estimate;
pub use event::Event;
pub(super) use jump_point::KeptLines;
pub(super) use lesson::{Lesson, Moment};
pub use lesson::{Measure, Pair, Score};
pub use options::{Heuristic, Moves, ParseOptionError, SearchOptions, Weight};
pub use order::{Order, ParseOrderError};
pub use search::Search;
use skills::Skills;
pub use solution::Solution;

use tailchaser_grid::Cell;

use super::Maze;

/// Every solver that comes with the program.
pub(super) fn built_in() -> Vec<Solver> {
    vec![
        backtrack::solver(),
        bfs::solver(),
        a_star::solver(),
        greedy::solver(),
        bidirectional::solver(),
        dead_end_fill::solver(),
        dijkstra::solver(),
        jump_point::solver(),
        wall_follower::solver(),
    ]
}

/// What a solver keeps its waiting cells in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Frontier {
    /// The newest cell comes out first.
    Stack,
    /// The oldest cell comes out first.
    Queue,
    /// The cell of lowest priority comes out first, and the newest of equals.
    Heap,
    /// No cell waits: the solver walks.
    Nothing,
}

impl Frontier {
    /// What the cell that comes out first is called.
    pub fn first_label(self) -> &'static str {
        match self {
            Self::Stack => "top",
            Self::Queue => "front",
            Self::Heap => "lowest",
            Self::Nothing => "next",
        }
    }
}

impl fmt::Display for Frontier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Stack => "stack",
            Self::Queue => "queue",
            Self::Heap => "heap",
            Self::Nothing => "nothing",
        })
    }
}

type Algorithm = dyn Fn(&mut Search<'_>) -> Option<Vec<Cell>> + Send + Sync;

/// A way to search a maze.
#[derive(Clone)]
pub struct Solver {
    name: Arc<str>,
    summary: Arc<str>,
    frontier: Frontier,
    algorithm: Arc<Algorithm>,
    lesson: &'static Lesson,
    skills: Skills,
}

impl Solver {
    /// The name of the solver that is used when none is chosen.
    pub const DEFAULT: &str = "backtrack";

    /// Describes a solver. `algorithm` tells the [`Search`] of each cell that joins or leaves its
    /// frontier, and returns the path from the entrance to an exit. It is only ever given four moves.
    ///
    /// ```
    /// use tailchaser_maze::{Frontier, Maze, Order, Solver};
    ///
    /// let eager = Solver::new("eager", "Stacks every neighbour at once", Frontier::Stack, |search| {
    ///     let mut stack = vec![search.maze().entrance()];
    ///     search.push(stack[0], None);
    ///     while let Some(cell) = stack.pop() {
    ///         search.visit(cell);
    ///         if search.maze().is_exit(cell) {
    ///             return Some(search.path_to(cell));
    ///         }
    ///         for next in search.unmarked_around(cell) {
    ///             search.push(next, Some(cell));
    ///             stack.push(next);
    ///         }
    ///     }
    ///     None
    /// });
    /// assert_eq!(eager.solve(&Maze::classroom(), Order::default()).path_length(), Some(6));
    /// ```
    pub fn new(
        name: &str,
        summary: &str,
        frontier: Frontier,
        algorithm: impl Fn(&mut Search<'_>) -> Option<Vec<Cell>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            summary: summary.into(),
            frontier,
            algorithm: Arc::new(algorithm),
            lesson: &lesson::PLAIN,
            skills: Skills { diagonals: false, dead_ends: true, ..Skills::USUAL },
        }
    }

    fn built_in(self, lesson: &'static Lesson, skills: Skills) -> Self {
        Self { lesson, skills, ..self }
    }

    /// The name that flags and results use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on what the solver does.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What it keeps its waiting cells in.
    pub fn frontier(&self) -> Frontier {
        self.frontier
    }

    /// The algorithm in a few lines. Empty for a solver that is not built in.
    pub fn pseudocode(&self) -> &'static [&'static str] {
        self.lesson.pseudocode
    }

    pub(super) fn lesson(&self) -> &'static Lesson {
        self.lesson
    }

    /// Searches `maze`, trying neighbours in this order.
    pub fn solve(&self, maze: &Maze, order: Order) -> Solution {
        self.solve_with(maze, order.into())
    }

    /// Like [`solve`](Self::solve), with a choice of moves and heuristic.
    pub fn solve_with(&self, maze: &Maze, options: SearchOptions) -> Solution {
        self.run(Search::new(maze, self.usable(options), None))
    }

    /// Like [`solve`](Self::solve), and hands each event to `listener` as it happens.
    pub fn watch(&self, maze: &Maze, order: Order, listener: impl FnMut(Event)) -> Solution {
        self.watch_with(maze, order.into(), listener)
    }

    /// Like [`watch`](Self::watch), with a choice of moves and heuristic.
    pub fn watch_with(&self, maze: &Maze, options: SearchOptions, mut listener: impl FnMut(Event)) -> Solution {
        self.run(Search::new(maze, self.usable(options), Some(&mut listener)))
    }

    fn run(&self, mut search: Search<'_>) -> Solution {
        let path = (self.algorithm)(&mut search);
        search.finish(path.unwrap_or_default())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").field("name", &self.name).finish_non_exhaustive()
    }
}
