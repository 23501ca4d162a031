//! What the window and a clip step through: searches of one maze side by side, or a maze being generated.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{
    count,
    words::{self, grouped},
};
use tailchaser_grid::{Cell, Size};

use super::program::{Trace, TracePlayback, TraceView};
use super::{Frontier, Generation, Generator, GeneratorOptions, Mark, Maze, Playback, SearchOptions, Solver};

/// What an [`Animation`] is made from. An export runs it again, so that no frame copies a maze.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum AnimationSpec {
    /// Searches of one maze, by at least one solver.
    #[expect(missing_docs, reason = "the types of the fields say it all")]
    Search { maze: Maze, solvers: Vec<Solver>, options: SearchOptions },
    /// With options that [can be animated](GeneratorOptions::check_animatable).
    Generation(Generator, GeneratorOptions),
    /// A user's program at step 0, and the solvers that search its maze beside it.
    #[expect(missing_docs, reason = "the types of the fields say it all")]
    Program { start: Arc<TracePlayback>, solvers: Vec<Solver>, options: SearchOptions },
}

impl AnimationSpec {
    /// Reads a trace, to be shown beside these solvers.
    pub fn of_program(trace: Arc<Trace>, view: TraceView, solvers: Vec<Solver>, options: SearchOptions) -> Self {
        Self::Program { start: Arc::new(TracePlayback::new(trace, view)), solvers, options }
    }

    /// The user's program, if there is one.
    pub fn program(&self) -> Option<&TracePlayback> {
        if let Self::Program { start, .. } = self { Some(start) } else { None }
    }

    /// The size of the maze.
    pub fn size(&self) -> Size {
        match self {
            Self::Search { maze, .. } => maze.size(),
            Self::Generation(_, options) => options.size,
            Self::Program { start, .. } => start.maze().size(),
        }
    }

    /// How many lanes the animation will have.
    pub fn lane_count(&self) -> usize {
        match self {
            Self::Search { solvers, .. } => solvers.len(),
            Self::Generation(..) => 1,
            Self::Program { solvers, .. } => 1 + solvers.len(),
        }
    }

    /// Records every lane, and stands at step 0.
    pub fn run(&self) -> Animation {
        let lanes = match self {
            Self::Search { maze, solvers, options } => {
                solvers.iter().map(|solver| Lane::Search(Playback::new(maze, solver, *options))).collect()
            }
            Self::Generation(generator, options) => vec![Lane::Generation(generator.record(*options))],
            Self::Program { start, solvers, options } => {
                let searches = solvers.iter().map(|solver| Lane::Search(Playback::new(start.maze(), solver, *options)));
                [Lane::Program((**start).clone())].into_iter().chain(searches).collect()
            }
        };
        Animation { lanes }
    }
}

/// Lanes that step together. Each stops at its own last step.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Animation {
    /// In the order of the solvers.
    pub lanes: Vec<Lane>,
}

impl Animation {
    /// The most searches that are shown side by side.
    pub const MAX_LANES: usize = 4;

    /// The step of the lane that is furthest on.
    pub fn step(&self) -> usize {
        self.lanes.iter().map(Lane::step).max().unwrap_or(0)
    }

    /// The number of steps in the longest lane.
    pub fn step_count(&self) -> usize {
        self.lanes.iter().map(Lane::step_count).max().unwrap_or(0)
    }

    /// Whether every lane is at its last step.
    pub fn is_finished(&self) -> bool {
        self.lanes.iter().all(Lane::is_finished)
    }

    /// Takes each lane to `step`, or to its last.
    pub fn seek(&mut self, step: usize) {
        for lane in &mut self.lanes {
            match lane {
                Lane::Search(search) => search.seek(step),
                Lane::Generation(generation) => generation.seek(step),
                Lane::Program(program) => program.seek(step),
            }
        }
    }

    /// Searches side by side in one sentence, which at the end says who did best.
    pub fn summary(&self) -> String {
        if let Some(program) = self.program() {
            return program.sentence();
        }
        let searches: Vec<&Playback> = self.lanes.iter().filter_map(Lane::search).collect();
        let names = |holds: &dyn Fn(&Playback) -> bool| {
            let names: Vec<&str> = searches.iter().filter(|one| holds(one)).map(|one| one.solver().name()).collect();
            match &names[..] {
                [before @ .., last] if !before.is_empty() => tr!("{others} and {last}", others = words::list(before)),
                _ => names.concat(),
            }
        };
        let least_cost = searches.iter().filter_map(|search| search.solution().path_cost()).min();
        let is_cheapest = |search: &Playback| search.solution().path_cost() == least_cost;
        let fewest = searches.iter().filter(|search| is_cheapest(search)).map(|search| search.visited()).min();
        match least_cost.zip(fewest) {
            _ if !self.is_finished() => tr!("{names} search side by side", names = names(&|_| true)),
            None => tr!("none of them found a path").to_owned(),
            Some((cost, fewest)) if searches.iter().all(|search| is_cheapest(search)) => {
                let winners = names(&|search| search.visited() == fewest);
                tr!("each found a path that costs {cost}; {winners} visited only {cells}", cells = count::cells(fewest))
            }
            Some((cost, _)) => tr!("{names} found the best path, which costs {cost}", names = names(&is_cheapest)),
        }
    }

    /// The user's program, which has the first lane if there is one.
    pub fn program(&self) -> Option<&TracePlayback> {
        self.lanes.first()?.program()
    }

    /// The lane, if there is only one.
    pub fn single_lane(&self) -> Option<&Lane> {
        self.lanes.first().filter(|_| self.lanes.len() == 1)
    }
}

/// One of the mazes that an [`Animation`] shows side by side.
#[derive(BorshSerialize, BorshDeserialize)]
#[allow(clippy::large_enum_variant, reason = "there are at most four")]
pub enum Lane {
    /// A solver at work.
    Search(Playback),
    /// A generator at work.
    Generation(Generation),
    /// A user's program at work.
    Program(TracePlayback),
}

/// Every kind of lane has a method of each of these names.
macro_rules! of_any {
    ($($method:ident($($argument:ident: $type:ty)?) -> $result:ty;)*) => {
        $(#[doc = concat!("As [`Playback::", stringify!($method), "`], for any kind of lane.")]
        pub fn $method(&self $(, $argument: $type)?) -> $result {
            match self {
                Self::Search(search) => search.$method($($argument)?),
                Self::Generation(generation) => generation.$method($($argument)?),
                Self::Program(program) => program.$method($($argument)?),
            }
        })*
    };
}

impl Lane {
    of_any! {
        step() -> usize;
        step_count() -> usize;
        mark(cell: Cell) -> Mark;
        current() -> Option<Cell>;
        sentence() -> String;
        current_line() -> Option<usize>;
    }

    /// Whether this is its last step.
    pub fn is_finished(&self) -> bool {
        self.step() == self.step_count()
    }

    /// The maze that is searched, or the one that the last step shows.
    pub fn maze(&self) -> &Maze {
        match self {
            Self::Search(search) => search.maze(),
            Self::Generation(generation) => &generation.maze,
            Self::Program(program) => program.maze(),
        }
    }

    /// The user's program, if this is one.
    pub fn program(&self) -> Option<&TracePlayback> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }

    /// The search, if this is one of our solvers.
    pub fn search(&self) -> Option<&Playback> {
        if let Self::Search(search) = self { Some(search) } else { None }
    }

    /// The name of the solver, the generator or the program.
    pub fn name(&self) -> &str {
        match self {
            Self::Search(search) => search.solver().name(),
            Self::Generation(generation) => generation.generator.name(),
            Self::Program(program) => program.trace().name(),
        }
    }

    /// The algorithm in a few lines. Empty if it is not built in, as a program is not.
    pub fn pseudocode(&self) -> &'static [&'static str] {
        match self {
            Self::Search(search) => search.solver().pseudocode(),
            Self::Generation(generation) => generation.generator.explanation.pseudocode,
            Self::Program(_) => &[],
        }
    }

    /// How far a search has come, or how it ended.
    pub fn status(&self) -> String {
        let Some(search) = self.search() else { return String::new() };
        let visited = tr!("{cells} visited", cells = grouped(search.visited() as u64));
        match search.solution().path() {
            _ if !search.is_finished() => visited,
            [] if search.solver().frontier() == Frontier::Nothing => {
                tr!("gave up after {moves}; {visited}", moves = count::moves(search.step() - 1))
            }
            [] => tr!("no path; {visited}"),
            path => words::clauses([search.describe_path(path), visited]),
        }
    }
}
