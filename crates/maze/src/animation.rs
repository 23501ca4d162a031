//! What the window and a clip step through: searches of one maze side by side, or a maze being generated.

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::words::{counted, grouped};
use tailchaser_grid::{Cell, Size};

use super::{Frontier, Generation, Generator, GeneratorOptions, Mark, Maze, Playback, SearchOptions, Solver};

/// What an [`Animation`] is made from. An export runs it again, so that no frame copies a maze.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum AnimationSpec {
    /// Searches of one maze, by at least one solver.
    #[expect(missing_docs, reason = "the types of the fields say it all")]
    Search { maze: Maze, solvers: Vec<Solver>, options: SearchOptions },
    /// With options that [can be animated](GeneratorOptions::check_animatable).
    Generation(Generator, GeneratorOptions),
}

impl AnimationSpec {
    /// The size of the maze.
    pub fn size(&self) -> Size {
        match self {
            Self::Search { maze, .. } => maze.size(),
            Self::Generation(_, options) => options.size,
        }
    }

    /// How many lanes the animation will have.
    pub fn lane_count(&self) -> usize {
        if let Self::Search { solvers, .. } = self { solvers.len() } else { 1 }
    }

    /// Records every lane, and stands at step 0.
    pub fn run(&self) -> Animation {
        let lanes = match self {
            Self::Search { maze, solvers, options } => {
                solvers.iter().map(|solver| Lane::Search(Playback::new(maze, solver, *options))).collect()
            }
            Self::Generation(generator, options) => vec![Lane::Generation(generator.record(*options))],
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
            }
        }
    }

    /// Searches side by side in one sentence, which at the end says who did best.
    pub fn summary(&self) -> String {
        let searches: Vec<&Playback> = self.lanes.iter().filter_map(Lane::search).collect();
        let names = |holds: &dyn Fn(&Playback) -> bool| {
            let names: Vec<&str> = searches.iter().filter(|one| holds(one)).map(|one| one.solver().name()).collect();
            match &names[..] {
                [before @ .., last] if !before.is_empty() => format!("{} and {last}", before.join(", ")),
                _ => names.concat(),
            }
        };
        let least_cost = searches.iter().filter_map(|search| search.solution().path_cost()).min();
        let is_cheapest = |search: &Playback| search.solution().path_cost() == least_cost;
        let fewest = searches.iter().filter(|search| is_cheapest(search)).map(|search| search.visited()).min();
        match least_cost.zip(fewest) {
            _ if !self.is_finished() => format!("{} search side by side", names(&|_| true)),
            None => "none of them found a path".to_owned(),
            Some((cost, fewest)) if searches.iter().all(|search| is_cheapest(search)) => {
                let winners = names(&|search| search.visited() == fewest);
                format!("each found a path that costs {cost}; {winners} visited only {}", counted(fewest, "cell"))
            }
            Some((cost, _)) => format!("{} found the best path, which costs {cost}", names(&is_cheapest)),
        }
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
}

/// Both kinds of lane have a method of each of these names.
macro_rules! of_either {
    ($($method:ident($($argument:ident: $type:ty)?) -> $result:ty;)*) => {
        $(#[doc = concat!("As [`Playback::", stringify!($method), "`], for either kind of lane.")]
        pub fn $method(&self $(, $argument: $type)?) -> $result {
            match self {
                Self::Search(search) => search.$method($($argument)?),
                Self::Generation(generation) => generation.$method($($argument)?),
            }
        })*
    };
}

impl Lane {
    of_either! {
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
        }
    }

    /// The search, unless this is a generator at work.
    pub fn search(&self) -> Option<&Playback> {
        if let Self::Search(search) = self { Some(search) } else { None }
    }

    /// The name of the solver or the generator.
    pub fn name(&self) -> &str {
        match self {
            Self::Search(search) => search.solver().name(),
            Self::Generation(generation) => generation.generator.name(),
        }
    }

    /// The algorithm in a few lines. Empty if it is not built in.
    pub fn pseudocode(&self) -> &'static [&'static str] {
        match self {
            Self::Search(search) => search.solver().pseudocode(),
            Self::Generation(generation) => generation.generator.explanation.pseudocode,
        }
    }

    /// How far a search has come, or how it ended.
    pub fn status(&self) -> String {
        let Some(search) = self.search() else { return String::new() };
        let visited = format!("{} visited", grouped(search.visited() as u64));
        match search.solution().path() {
            _ if !search.is_finished() => visited,
            [] if search.solver().frontier() == Frontier::Nothing => {
                format!("gave up after {}; {visited}", counted(search.step() - 1, "move"))
            }
            [] => format!("no path; {visited}"),
            path => format!("{}; {visited}", search.describe_path(path)),
        }
    }
}
