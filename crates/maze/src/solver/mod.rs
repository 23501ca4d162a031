//! Solvers. All but one work through a [`Search`], which keeps the marks and reports each step as an [`Event`].

mod a_star;
mod backtrack;
mod best_first;
pub(crate) mod bfs;
mod bidirectional;
mod cache;
mod capabilities;
mod cell_states;
mod dead_end_fill;
pub(crate) mod dijkstra;
mod estimate;
mod event;
mod explanation;
mod fast_bfs;
mod greedy;
mod heap;
mod jump_point;
mod neighbours;
mod options;
mod search;
mod solution;
mod wall_follower;

use std::{fmt, sync::Arc};

pub(super) use cache::Cache;
use capabilities::Capabilities;
pub(super) use estimate::Estimate;
pub use event::Event;
pub use explanation::{Coordinates, Measure, Score};
pub(super) use explanation::{Explanation, Step};
pub use options::{Heuristic, Moves, Order, ParseOptionError, SearchOptions, Weight};
pub use search::Search;
pub use solution::Solution;

use tailchaser_grid::Cell;

use super::Maze;

/// Every solver that comes with the program.
pub(super) fn built_in() -> Vec<Solver> {
    vec![
        backtrack::solver().titled(msgid!("Depth-first (DFS)")),
        bfs::solver().titled(msgid!("Breadth-first (BFS)")),
        a_star::solver().titled("A*"),
        greedy::solver().titled(msgid!("Greedy best-first")),
        bidirectional::solver().titled(msgid!("Bidirectional BFS")),
        dead_end_fill::solver().titled(msgid!("Dead-end filling")),
        dijkstra::solver().titled(msgid!("Dijkstra")),
        jump_point::solver().titled(msgid!("Jump point search")),
        wall_follower::solver().titled(msgid!("Wall follower")),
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
            Self::Stack => msgid!("top"),
            Self::Queue => msgid!("front"),
            Self::Heap => msgid!("lowest"),
            Self::Nothing => msgid!("next"),
        }
    }
}

impl Frontier {
    /// Its name in the current language. `Display` gives the one that programs use.
    pub fn in_words(self) -> &'static str {
        tr!(self.name())
    }

    /// In English, as `Display` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stack => msgid!("stack"),
            Self::Queue => msgid!("queue"),
            Self::Heap => msgid!("heap"),
            Self::Nothing => msgid!("nothing"),
        }
    }
}

impl fmt::Display for Frontier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// What is told of each step, if the search is watched.
type Listener<'a> = Option<&'a mut dyn FnMut(Event)>;
type Algorithm = dyn Fn(&Maze, SearchOptions, Listener<'_>) -> Solution + Send + Sync;

/// A way to search a maze.
#[derive(Clone)]
pub struct Solver {
    name: Arc<str>,
    title: Option<&'static str>,
    summary: Arc<str>,
    frontier: Frontier,
    algorithm: Arc<Algorithm>,
    pub(super) explanation: &'static Explanation,
    capabilities: Capabilities,
}

impl Solver {
    /// The name of the solver that is used when none is chosen.
    pub const DEFAULT: &str = "backtrack";

    /// Describes a solver. `algorithm` tells the [`Search`] of each cell that joins or leaves its frontier, and returns
    /// the path from the entrance to an exit. The search gives it the neighbours and the costs under the chosen moves.
    ///
    /// ```
    /// use tailchaser_maze::{Frontier, Maze, SearchOptions, Solver};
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
    /// assert_eq!(eager.solve(&Maze::classroom(), SearchOptions::default()).path_length(), Some(6));
    /// ```
    pub fn new(
        name: &str,
        summary: &str,
        frontier: Frontier,
        algorithm: impl Fn(&mut Search<'_>) -> Option<Vec<Cell>> + Send + Sync + 'static,
    ) -> Self {
        Self::running(name, summary, frontier, move |maze, options, listener| {
            let mut search = Search::new(maze, options, listener.map(|listener| listener as _));
            let path = algorithm(&mut search);
            search.finish(path.unwrap_or_default())
        })
    }

    /// A solver that keeps its own marks, and so needs no [`Search`].
    fn running(
        name: &str,
        summary: &str,
        frontier: Frontier,
        algorithm: impl Fn(&Maze, SearchOptions, Listener<'_>) -> Solution + Send + Sync + 'static,
    ) -> Self {
        let capabilities = Capabilities { costs: true, dead_ends: true, ..Default::default() };
        let algorithm = Arc::new(algorithm);
        Self {
            name: name.into(),
            title: None,
            summary: summary.into(),
            frontier,
            algorithm,
            explanation: &explanation::PLAIN,
            capabilities,
        }
    }

    /// Gives it the name that a textbook would, which the window shows beside its own.
    pub fn titled(self, title: &'static str) -> Self {
        Self { title: Some(title), ..self }
    }

    /// That, or else its [name](Self::name).
    pub fn title(&self) -> &str {
        self.title.map_or(&self.name, |title| tr!(title))
    }

    fn built_in(self, explanation: &'static Explanation, capabilities: Capabilities) -> Self {
        Self { explanation, capabilities, ..self }
    }

    /// The name that flags and results use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on what the solver does.
    pub fn summary(&self) -> &str {
        tr!(&self.summary)
    }

    /// What it keeps its waiting cells in.
    pub fn frontier(&self) -> Frontier {
        self.frontier
    }

    /// The algorithm in a few lines. Empty for a solver that is not built in.
    pub fn pseudocode(&self) -> &'static [&'static str] {
        self.explanation.pseudocode
    }

    /// Searches `maze`.
    pub fn solve(&self, maze: &Maze, options: SearchOptions) -> Solution {
        (self.algorithm)(maze, self.usable(options), None)
    }

    /// Like [`solve`](Self::solve), and hands each event to `listener` as it happens.
    pub fn watch(&self, maze: &Maze, options: SearchOptions, mut listener: impl FnMut(Event)) -> Solution {
        let solution = (self.algorithm)(maze, self.usable(options), Some(&mut listener));
        listener(solution.path().last().map_or(Event::Exhausted, |&exit| Event::Found(exit)));
        solution
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").field("name", &self.name).finish_non_exhaustive()
    }
}
