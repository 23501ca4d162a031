//! A finished search that can be shown at any step.

mod bit_set;
mod line;
mod recording;

use std::{cmp::Reverse, iter, ops::Range};

use self::{
    bit_set::BitSet,
    line::Line,
    recording::{Action, Recording},
};
use super::{
    Event, Frontier, Maze, Order, Solution, Solver,
    solver::{Moment, Pair},
};
use crate::grid::{Cell, Direction};

/// What a cell is at one step of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[non_exhaustive]
pub enum Mark {
    /// A wall, or outside the grid.
    Wall,
    /// Open, and not yet reached.
    Passage,
    /// Waiting in the stack, queue or heap, and not on the current path.
    Frontier,
    /// Looked at, and not on the current path.
    Visited,
    /// Given up.
    DeadEnd,
    /// On the current path.
    Path,
}

/// A cell in the frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Waiting {
    /// The cell.
    pub cell: Cell,
    /// Its rank in a heap, lowest first.
    pub priority: Option<u32>,
}

/// A search, recorded so that it can be stepped and scrubbed in both directions.
///
/// Step 0 is the untouched maze, and the last step shows the result. A seek costs a few nanoseconds
/// for each step that it crosses.
///
/// ```
/// use tailchaser::maze::{Catalog, Maze, Order, Playback};
///
/// let mut playback = Playback::new(&Maze::classroom(), Catalog::default().solver("backtrack")?, Order::default());
/// playback.seek(5);
/// assert!(playback.sentence().ends_with("dead end, pop (4, 1)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Playback {
    maze: Maze,
    solver: Solver,
    order: Order,
    recording: Recording,
    solution: Solution,
    step: usize,
    /// How many pushes the steps so far hold.
    pushes: usize,
    /// By spot. The path is kept apart, in `line`.
    marks: Vec<Mark>,
    /// The numbers of the pushes that are in the frontier.
    waiting: BitSet,
    line: Line,
}

impl Playback {
    /// Runs the whole search, and stands at step 0.
    pub fn new(maze: &Maze, solver: &Solver, order: Order) -> Self {
        let (recording, solution) = Recording::new(maze, solver, order);
        let unmarked = |&wall: &bool| if wall { Mark::Wall } else { Mark::Passage };
        Self {
            maze: maze.clone(),
            solver: solver.clone(),
            order,
            step: 0,
            pushes: 0,
            marks: maze.grid().wall_spots().iter().map(unmarked).collect(),
            waiting: BitSet::new(recording.cells.len()),
            line: Line::new(maze.size()),
            recording,
            solution,
        }
    }

    /// The maze that was searched.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The solver that searched it.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// How the search ends.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The number of the last step.
    pub fn step_count(&self) -> usize {
        self.recording.actions.len()
    }

    /// How many steps have been taken.
    pub fn step(&self) -> usize {
        self.step
    }

    /// Whether this is the last step.
    pub fn is_finished(&self) -> bool {
        self.step == self.step_count()
    }

    /// Goes to `step`, or to the last one if there are not so many.
    pub fn seek(&mut self, step: usize) {
        let target = step.min(self.step_count());
        if target == self.step {
            return;
        }
        if self.is_finished() {
            // The result need not run the way that its cells were reached.
            self.line.follow(iter::empty());
        }
        while self.step < target {
            self.take_step();
        }
        while self.step > target {
            self.take_back_step();
        }
        if self.is_finished() {
            self.line.follow(iter::empty());
            self.solution.path().iter().for_each(|&cell| self.line.push(cell));
        } else {
            self.line.follow(self.tip().into_iter().flat_map(|tip| self.solution.way_back(tip)));
        }
    }

    fn take_step(&mut self) {
        let (action, undone) = (self.recording.actions[self.step], self.recording.undone[self.step] as usize);
        self.step += 1;
        if action != Action::Push {
            self.set(undone, if action == Action::Pop { Mark::DeadEnd } else { Mark::Visited });
        }
        if matches!(action, Action::Push | Action::PushAgain) {
            self.set(self.pushes, Mark::Frontier);
            self.pushes += 1;
        }
    }

    fn take_back_step(&mut self) {
        self.step -= 1;
        let (action, undone) = (self.recording.actions[self.step], self.recording.undone[self.step] as usize);
        if matches!(action, Action::Push | Action::PushAgain) {
            self.pushes -= 1;
            self.set(self.pushes, Mark::Passage);
        }
        if action != Action::Push {
            self.set(undone, Mark::Frontier);
        }
    }

    /// Moves a push into or out of the frontier.
    fn set(&mut self, push: usize, mark: Mark) {
        self.waiting.set(push, mark == Mark::Frontier);
        self.marks[self.maze.size().spot(self.recording.cells[push]).index()] = mark;
    }

    /// Where the current path ends before the last step: at the top of a stack, or at the cell being looked round.
    fn tip(&self) -> Option<Cell> {
        match self.event()? {
            Event::Push { cell, .. } if self.solver.frontier() == Frontier::Stack && !self.pushed_again() => Some(cell),
            Event::Push { from, .. } => from,
            Event::Pop(cell) => self.solution.way_back(cell).nth(1),
            _ => self.current(),
        }
    }

    fn pushed_again(&self) -> bool {
        self.recording.actions[..self.step].last() == Some(&Action::PushAgain)
    }

    /// What the present step did. `None` at step 0.
    pub fn event(&self) -> Option<Event> {
        let recording = &self.recording;
        let index = self.step.checked_sub(1)?;
        let left = recording.cells[recording.undone[index] as usize];
        Some(match recording.actions[index] {
            Action::Visit => Event::Visit(left),
            Action::Pop => Event::Pop(left),
            Action::Push | Action::PushAgain => {
                let push = self.pushes - 1;
                let cell = recording.cells[push];
                let from = recording.origins[push].and_then(|back| self.maze.size().neighbour(cell, back));
                Event::Push { cell, from, priority: recording.priority(push) }
            }
        })
    }

    /// The cell that the present step is about.
    pub fn current(&self) -> Option<Cell> {
        match self.event()? {
            Event::Push { cell, .. } | Event::Visit(cell) | Event::Pop(cell) | Event::Found(cell) => Some(cell),
            Event::Exhausted => None,
        }
    }

    /// What `cell` is at the present step.
    pub fn mark(&self, cell: Cell) -> Mark {
        let size = self.maze.size();
        if !size.contains(cell) {
            Mark::Wall
        } else if self.line.contains(cell) {
            Mark::Path
        } else {
            self.marks[size.spot(cell).index()]
        }
    }

    /// The way to the cell that the solver is working from. At the last step, the path that it found.
    pub fn path(&self) -> &[Cell] {
        self.line.cells()
    }

    /// Whether the current path runs from `cell` to its neighbour in this direction, or back.
    pub fn path_leads(&self, cell: Cell, direction: Direction) -> bool {
        self.maze.size().contains(cell) && self.line.leads(cell, direction)
    }

    /// How many cells have been marked so far.
    pub fn visited(&self) -> usize {
        // Each step that is not a push has taken a different cell out of the frontier.
        self.step - self.pushes + self.waiting.len()
    }

    /// How many cells the frontier holds.
    pub fn frontier_len(&self) -> usize {
        self.waiting.len()
    }

    /// Part of the frontier, in the order in which its cells would come out: place 0 is the top or the front.
    pub fn frontier(&self, places: Range<usize>) -> Vec<Waiting> {
        let end = places.end.min(self.frontier_len());
        let start = places.start.min(end);
        let from_rank = |rank| self.waiting.members_from(rank).take(end - start).collect::<Vec<_>>();
        let pushes = match self.solver.frontier() {
            Frontier::Queue => from_rank(start),
            Frontier::Stack => from_rank(self.frontier_len() - end).into_iter().rev().collect(),
            Frontier::Heap => {
                let rank = |&push: &usize| (self.recording.priority(push), Reverse(push));
                let mut all: Vec<usize> = self.waiting.members_from(0).collect();
                if end < all.len() {
                    all.select_nth_unstable_by_key(end, rank);
                }
                all[..end].sort_unstable_by_key(rank);
                all[start..end].to_vec()
            }
        };
        let waiting =
            |push: usize| Waiting { cell: self.recording.cells[push], priority: self.recording.priority(push) };
        pushes.into_iter().map(waiting).collect()
    }

    /// The present step in one sentence. The last step's also tells the result.
    pub fn sentence(&self) -> String {
        let Some((_, told)) = self.told() else {
            return format!("ready to start from the entrance {}", Pair(self.maze.entrance()));
        };
        match self.solution.path() {
            _ if !self.is_finished() => told,
            [] => format!("{told}; nothing is left to try, so there is no path"),
            [_] => format!("{told}; it is an exit too"),
            [_, exit] => format!("{told}; found the exit {} in 1 move", Pair(*exit)),
            [before @ .., exit] => format!("{told}; found the exit {} in {} moves", Pair(*exit), before.len()),
        }
    }

    /// Which line of the solver's [pseudocode](Solver::pseudocode) the present step carries out.
    pub fn lit_line(&self) -> Option<usize> {
        let lesson = self.solver.lesson();
        let line = match self.solution.path() {
            _ if !self.is_finished() => self.told()?.0,
            [] => lesson.exhausted_line,
            _ => lesson.found_line,
        };
        (line < lesson.pseudocode.len()).then_some(line)
    }

    fn told(&self) -> Option<(usize, String)> {
        Some((self.solver.lesson().tell)(&Moment {
            maze: &self.maze,
            order: self.order,
            frontier: self.solver.frontier(),
            event: self.event()?,
            pushed_again: self.pushed_again(),
        }))
    }
}
