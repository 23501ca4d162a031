//! What a solver can make use of, and owning up to the rest.

use super::{Frontier, Measure, Moves, SearchOptions, Solver, Weight};
use crate::{Compass, Cost, Maze};

#[derive(Clone, Copy)]
pub(super) struct Skills {
    pub diagonals: bool,
    pub costs: bool,
    pub heuristic: bool,
    pub weight: bool,
    /// Whether it finds a path whenever there is one.
    pub thorough: bool,
    /// Whether it gives cells up as dead ends.
    pub dead_ends: bool,
}

impl Skills {
    pub const USUAL: Self =
        Self { diagonals: true, costs: false, heuristic: false, weight: false, thorough: true, dead_ends: false };
}

impl Solver {
    /// `options`, with the default in place of each that this solver cannot use.
    pub(crate) fn usable(&self, options: SearchOptions) -> SearchOptions {
        let Skills { diagonals, heuristic, weight, .. } = self.skills;
        SearchOptions {
            moves: if diagonals { options.moves } else { Moves::Four },
            heuristic: options.heuristic.filter(|_| heuristic),
            weight: if weight { options.weight } else { Weight::default() },
            ..options
        }
    }

    /// What its number for each cell is, if it has one.
    pub fn measure(&self) -> Option<Measure> {
        match (self.frontier, self.lesson.measure) {
            (Frontier::Nothing, _) => None,
            (Frontier::Heap, Measure::Moves) => Some(Measure::Priority),
            (_, measure) => Some(measure),
        }
    }

    pub fn has_dead_ends(&self) -> bool {
        self.skills.dead_ends
    }

    pub fn takes_heuristic(&self) -> bool {
        self.skills.heuristic
    }

    pub fn takes_weight(&self) -> bool {
        self.skills.weight
    }

    /// A sentence for each way in which this solver may fall short on this maze with these options.
    pub fn caveats(&self, maze: &Maze, options: SearchOptions) -> Vec<String> {
        const DEARER: &str = "so its path may not be the cheapest";
        let (name, skills, mut caveats) = (self.name(), self.skills, Vec::new());
        if !skills.diagonals && options.moves != Moves::Four {
            caveats.push(format!("{name} cannot move diagonally, so it keeps to four directions"));
        }
        if !skills.costs && maze.has_costs() {
            caveats.push(format!("{name} ignores costs, {DEARER}"));
        } else if self.usable(options).moves == Moves::Octile && self.lesson.measure == Measure::Moves {
            caveats.push(format!("{name} ignores that a diagonal is longer, {DEARER}"));
        }
        if skills.weight {
            caveats.extend(overestimate(options).map(|cause| format!("{name} {cause}, {DEARER}")));
        }
        if !skills.thorough {
            caveats.push(format!("{name} can miss a path, if the exit does not touch the wall that it follows"));
        }
        caveats
    }
}

/// Why the weighted heuristic can be more than the true cost, if it can.
fn overestimate(options: SearchOptions) -> Option<String> {
    let (moves, weight, heuristic) = (options.moves, options.weight, options.chosen_heuristic());
    let true_diagonal = if moves == Moves::Four { Cost::whole(2) } else { moves.length(Compass::UpLeft) };
    let [straight, diagonal] = heuristic.lengths().map(|length| weight.times(length));
    if straight > Cost::ONE {
        Some(format!("overestimates with a weight of {weight}"))
    } else {
        (diagonal > true_diagonal).then(|| format!("overestimates diagonal moves with the {heuristic} heuristic"))
    }
}
