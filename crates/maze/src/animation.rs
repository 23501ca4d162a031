//! What the window and a clip step through: searches of one maze side by side, or a maze being made.

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::words::{counted, grouped};
use tailchaser_grid::{Cell, Size};

use super::{Frontier, Generation, Generator, GeneratorOptions, Mark, Maze, Playback, SearchOptions, Solver};

/// All that a [`Animation`] follows from. An export runs it again, so that no frame copies a maze.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum AnimationSpec {
    /// With at least one solver.
    Search { maze: Maze, solvers: Vec<Solver>, options: SearchOptions },
    /// With a plan that [can be watched](GeneratorOptions::check_watchable).
    Generation(Generator, GeneratorOptions),
}

impl AnimationSpec {
    pub fn size(&self) -> Size {
        match self {
            Self::Search { maze, .. } => maze.size(),
            Self::Generation(_, plan) => plan.size,
        }
    }

    pub fn lane_count(&self) -> usize {
        if let Self::Search { solvers, .. } = self { solvers.len() } else { 1 }
    }

    pub fn run(&self) -> Animation {
        let lanes = match self {
            Self::Search { maze, solvers, options } => {
                solvers.iter().map(|solver| Lane::Search(Playback::with(maze, solver, *options))).collect()
            }
            Self::Generation(generator, plan) => vec![Lane::Generation(generator.watch(*plan))],
        };
        Animation { lanes }
    }
}

/// Lanes that step together. Each stops at its own last step.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Animation {
    pub lanes: Vec<Lane>,
}

impl Animation {
    pub const MOST_LANES: usize = 4;

    pub fn step(&self) -> usize {
        self.lanes.iter().map(Lane::step).max().unwrap_or(0)
    }

    pub fn step_count(&self) -> usize {
        self.lanes.iter().map(Lane::step_count).max().unwrap_or(0)
    }

    pub fn is_finished(&self) -> bool {
        self.lanes.iter().all(Lane::is_finished)
    }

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
                let thrifty = names(&|search| search.visited() == fewest);
                format!("each found a path that costs {cost}; {thrifty} visited only {}", counted(fewest, "cell"))
            }
            Some((cost, _)) => format!("{} found the best path, which costs {cost}", names(&is_cheapest)),
        }
    }

    /// The lane, if there is only one.
    pub fn only(&self) -> Option<&Lane> {
        self.lanes.first().filter(|_| self.lanes.len() == 1)
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
#[allow(clippy::large_enum_variant, reason = "there are at most four")]
pub enum Lane {
    Search(Playback),
    Generation(Generation),
}

/// Both kinds of lane have a method of each of these names.
macro_rules! of_either {
    ($($method:ident($($argument:ident: $type:ty)?) -> $result:ty;)*) => {
        $(pub fn $method(&self $(, $argument: $type)?) -> $result {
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
        lit_line() -> Option<usize>;
    }

    pub fn is_finished(&self) -> bool {
        self.step() == self.step_count()
    }

    pub fn search(&self) -> Option<&Playback> {
        if let Self::Search(search) = self { Some(search) } else { None }
    }

    pub fn maze(&self) -> &Maze {
        match self {
            Self::Search(search) => search.maze(),
            Self::Generation(generation) => &generation.maze,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Search(search) => search.solver().name(),
            Self::Generation(generation) => generation.generator.name(),
        }
    }

    pub fn pseudocode(&self) -> &'static [&'static str] {
        match self {
            Self::Search(search) => search.solver().pseudocode(),
            Self::Generation(generation) => generation.pseudocode(),
        }
    }

    /// How far a search has come, or how it ended.
    pub fn standing(&self) -> String {
        let Some(search) = self.search() else { return String::new() };
        let visited = format!("{} visited", grouped(search.visited() as u64));
        match search.solution().path() {
            _ if !search.is_finished() => visited,
            [] if search.solver().frontier() == Frontier::Nothing => {
                format!("gave up after {}; {visited}", counted(search.step() - 1, "move"))
            }
            [] => format!("no path; {visited}"),
            path => format!("{}; {visited}", search.extent(path)),
        }
    }
}
