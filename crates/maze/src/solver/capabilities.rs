//! What a solver can make use of, and the notes that say where it may fall short.

use super::{Frontier, Measure, Moves, SearchOptions, Solver, Weight};
use crate::{Compass, Cost, Maze};

/// The default suits a plain search that counts moves.
#[derive(Clone, Copy, Default)]
pub(super) struct Capabilities {
    pub straight_only: bool,
    /// Also set for an added solver, which is not known to ignore them.
    pub costs: bool,
    pub heuristic: bool,
    pub weight: bool,
    /// Whether it can miss a path.
    pub incomplete: bool,
    /// Whether it gives cells up as dead ends.
    pub dead_ends: bool,
}

impl Solver {
    /// Declares that it cannot move diagonally. It is then given four moves, and a [caveat](Self::caveats) says so.
    pub fn without_diagonals(self) -> Self {
        Self { capabilities: Capabilities { straight_only: true, ..self.capabilities }, ..self }
    }

    /// Declares that it counts every move alike, so that a [caveat](Self::caveats) says so where that matters.
    pub fn ignoring_costs(self) -> Self {
        Self { capabilities: Capabilities { costs: false, ..self.capabilities }, ..self }
    }

    /// `options`, with the default in place of each that this solver cannot use.
    pub(crate) fn usable(&self, options: SearchOptions) -> SearchOptions {
        let Capabilities { straight_only, heuristic, weight, .. } = self.capabilities;
        SearchOptions {
            moves: if straight_only { Moves::Four } else { options.moves },
            heuristic: options.heuristic.filter(|_| heuristic),
            weight: if weight { options.weight } else { Weight::default() },
            ..options
        }
    }

    /// What its number for each cell is, if it has one.
    pub fn measure(&self) -> Option<Measure> {
        match (self.frontier, self.explanation.measure) {
            (Frontier::Nothing, _) => None,
            (Frontier::Heap, Measure::Moves) => Some(Measure::Priority),
            (_, measure) => Some(measure),
        }
    }

    /// Whether it may give cells up as dead ends.
    pub fn has_dead_ends(&self) -> bool {
        self.capabilities.dead_ends
    }

    /// Whether it heeds [`SearchOptions::heuristic`].
    pub fn takes_heuristic(&self) -> bool {
        self.capabilities.heuristic
    }

    /// Whether it heeds [`SearchOptions::weight`].
    pub fn takes_weight(&self) -> bool {
        self.capabilities.weight
    }

    /// A sentence for each way in which this solver may fall short on this maze with these options.
    pub fn caveats(&self, maze: &Maze, options: SearchOptions) -> Vec<String> {
        let (name, capabilities, mut caveats) = (self.name(), self.capabilities, Vec::new());
        let counts_moves = !capabilities.costs && self.explanation.measure == Measure::Moves;
        if capabilities.straight_only && options.moves != Moves::Four {
            caveats.push(tr!("{name} cannot move diagonally, so it keeps to four directions"));
        }
        if !capabilities.costs && maze.has_costs() {
            caveats.push(tr!("{name} ignores costs, so its path may not be the cheapest"));
        } else if counts_moves && self.usable(options).moves == Moves::Octile {
            caveats.push(tr!("{name} ignores that a diagonal is longer, so its path may not be the cheapest"));
        }
        if capabilities.weight {
            caveats.extend(overestimate(name, options));
        }
        if capabilities.incomplete {
            caveats.push(tr!("{name} can miss a path, if the exit does not touch the wall that it follows"));
        }
        caveats
    }
}

/// Why the weighted heuristic can be more than the true cost, if it can.
fn overestimate(name: &str, options: SearchOptions) -> Option<String> {
    let (moves, weight, heuristic) = (options.moves, options.weight, options.chosen_heuristic());
    let true_diagonal = if moves == Moves::Four { Cost::from(2) } else { moves.length(Compass::UpLeft) };
    let [straight, diagonal] = heuristic.lengths().map(|length| weight.times(length));
    if straight > Cost::ONE {
        Some(tr!("{name} overestimates with a weight of {weight}, so its path may not be the cheapest"))
    } else {
        (diagonal > true_diagonal).then(|| tr!("{name} overestimates diagonal moves with the {heuristic} heuristic, so its path may not be the cheapest", heuristic = heuristic.in_words()))
    }
}
