//! The events of a search, in a form that can be played in both directions.

use crate::{
    grid::{Cell, Direction},
    maze::{Event, Maze, Order, Solution, Solver},
};

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(super) enum Action {
    Push,
    /// A push of a cell that is already waiting.
    PushAgain,
    Visit,
    Pop,
}

/// A recorded search. Pushes are numbered in the order in which they happened.
#[derive(Default)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(super) struct Recording {
    /// For each step, what it does.
    pub actions: Vec<Action>,
    /// For each step, the earlier push that it takes out of the frontier, if it takes one.
    pub undone: Vec<u32>,
    /// For each push, its cell.
    pub cells: Vec<Cell>,
    /// For each push, the direction of the cell that it came from.
    pub origins: Vec<Option<Direction>>,
    /// For each push, its priority. Empty if none has one.
    priorities: Vec<u32>,
}

impl Recording {
    pub fn new(maze: &Maze, solver: &Solver, order: Order) -> (Self, Solution) {
        let mut recording = Self::default();
        let index = |cell| maze.size().spot(cell).index();
        // For each cell, one more than the number of its latest push.
        let mut latest = vec![0_u32; maze.size().spot_count()];
        let solution = solver.watch(maze, order, |event| {
            let (action, cell) = match event {
                Event::Push { cell, .. } if latest[index(cell)] == 0 => (Action::Push, cell),
                Event::Push { cell, .. } => (Action::PushAgain, cell),
                Event::Visit(cell) => (Action::Visit, cell),
                Event::Pop(cell) => (Action::Pop, cell),
                Event::Found(_) | Event::Exhausted => return,
            };
            recording.actions.push(action);
            recording.undone.push(latest[index(cell)].saturating_sub(1));
            if let Event::Push { from, priority, .. } = event {
                if let Some(priority) = priority {
                    recording.priorities.resize(recording.cells.len(), 0);
                    recording.priorities.push(priority);
                }
                recording.cells.push(cell);
                recording.origins.push(from.and_then(|from| cell.direction_to(from)));
                latest[index(cell)] = recording.cells.len() as u32;
            }
        });
        (recording, solution)
    }

    pub fn priority(&self, push: usize) -> Option<u32> {
        self.priorities.get(push).copied()
    }
}
