//! The events of a search, in a form that can be played in both directions.

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::Cell;

use crate::{Compass, Cost, Event, Frontier, Maze, SearchOptions, Solution, Solver};

#[derive(Clone, Copy, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(super) enum Action {
    Push,
    /// A push of a cell that is already waiting.
    PushAgain,
    Walk,
    /// On to a cell that was walked on before.
    WalkAgain,
    Visit,
    Pop,
}

impl Action {
    pub fn is_arrival(self) -> bool {
        !matches!(self, Self::Visit | Self::Pop)
    }
}

/// A recorded search. Its arrivals, which are the pushes and the walks, are numbered in the order in which they came.
#[derive(Default, BorshSerialize, BorshDeserialize)]
pub(super) struct Recording {
    /// For each step, what it does.
    pub actions: Vec<Action>,
    /// For each step, the earlier arrival that it takes out of the frontier, if it takes one.
    pub removed: Vec<u32>,
    /// For each arrival, its cell.
    pub cells: Vec<Cell>,
    /// For each arrival, the cell that it came from, or its own.
    origins: Vec<Cell>,
    /// For each arrival, its priority. Empty if none has one.
    prioritys: Vec<Cost>,
    /// For each arrival, the moves that led there. Empty for a heap.
    distances: Vec<u32>,
    /// Whether any arrival came from further than a neighbour.
    pub has_jumps: bool,
    pub has_visits: bool,
}

impl Recording {
    pub fn new(maze: &Maze, solver: &Solver, options: SearchOptions) -> (Self, Solution) {
        let mut recording = Self::default();
        let index = |cell| maze.size().id(cell).index();
        // For each cell, one more than the number of the arrival that holds for it.
        let mut latest = vec![0_u32; maze.size().id_count()];
        let solution = solver.watch(maze, options, |event| {
            let Some(cell) = event.cell().filter(|_| event.is_step()) else { return };
            let (action, from, priority) = match (event, latest[index(cell)]) {
                (Event::Push { from, priority, .. }, 0) => (Action::Push, from, priority),
                (Event::Push { from, priority, .. }, _) => (Action::PushAgain, from, priority),
                (Event::Walk { from, .. }, 0) => (Action::Walk, from, None),
                (Event::Walk { from, .. }, _) => (Action::WalkAgain, from, None),
                (Event::Pop(_), _) => (Action::Pop, None, None),
                _ => (Action::Visit, None, None),
            };
            recording.actions.push(action);
            recording.removed.push(latest[index(cell)].saturating_sub(1));
            recording.has_visits |= action == Action::Visit;
            if !action.is_arrival() {
                return;
            }
            if let Some(priority) = priority {
                recording.prioritys.resize(recording.cells.len(), Cost::ZERO);
                recording.prioritys.push(priority);
            }
            if solver.frontier() != Frontier::Heap {
                let distance = from.map_or(0, |from| recording.distances[latest[index(from)] as usize - 1] + 1);
                recording.distances.push(distance);
            }
            recording.has_jumps |= from.is_some_and(|from| Compass::between(from, cell).is_none());
            recording.cells.push(cell);
            recording.origins.push(from.unwrap_or(cell));
            if action != Action::WalkAgain {
                latest[index(cell)] = recording.cells.len() as u32;
            }
        });
        (recording, solution)
    }

    pub fn origin(&self, arrival: usize) -> Option<Cell> {
        Some(self.origins[arrival]).filter(|&origin| origin != self.cells[arrival])
    }

    pub fn priority(&self, arrival: usize) -> Option<Cost> {
        self.prioritys.get(arrival).copied()
    }

    pub fn distance(&self, arrival: usize) -> Option<u32> {
        self.distances.get(arrival).copied()
    }
}
