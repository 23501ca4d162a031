//! A finished search that can be shown at any step.

mod bit_set;
mod line;
mod quiz;
mod recording;
mod telling;

use std::{cmp::Reverse, iter, ops::Range};

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::{Cell, Direction};

use self::{
    bit_set::BitSet,
    line::Line,
    recording::{Action, Recording},
};
use super::{Cost, Event, Frontier, Maze, Order, SearchOptions, Solution, Solver, compass, solver::Estimate};
use crate::Compass;

/// What a cell is at one step of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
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
    /// Its rank in a heap, lowest first, rounded down.
    pub priority: Option<u32>,
}

/// A search, recorded so that it can be stepped and scrubbed in both directions.
///
/// Step 0 is the untouched maze, and the last step shows the result. A seek costs a few nanoseconds
/// for each step that it crosses.
///
/// ```
/// use tailchaser_maze::{Catalog, Maze, Order, Playback};
///
/// let mut playback = Playback::new(&Maze::classroom(), Catalog::default().solver("backtrack")?, Order::default());
/// playback.seek(5);
/// assert!(playback.sentence().ends_with("dead end, pop (4, 1)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Playback {
    maze: Maze,
    solver: Solver,
    /// As far as the solver can use them.
    options: SearchOptions,
    estimate: Estimate,
    recording: Recording,
    solution: Solution,
    step: usize,
    /// How many arrivals the steps so far hold, and at how many different cells.
    arrivals: usize,
    visited: usize,
    /// By cell. The path is kept apart, in `line`.
    marks: Vec<Mark>,
    /// By cell, for a cell that has been reached: the arrival that holds for it.
    latest: Vec<u32>,
    /// The numbers of the arrivals that are in the frontier.
    waiting: BitSet,
    line: Line,
}

impl Playback {
    /// Runs the whole search, and stands at step 0.
    pub fn new(maze: &Maze, solver: &Solver, order: Order) -> Self {
        Self::with(maze, solver, order.into())
    }

    /// Like [`new`](Self::new), with a choice of moves and heuristic.
    pub fn with(maze: &Maze, solver: &Solver, options: SearchOptions) -> Self {
        let options = solver.usable(options);
        let (recording, solution) = Recording::new(maze, solver, options);
        let unmarked = |&wall: &bool| if wall { Mark::Wall } else { Mark::Passage };
        Self {
            maze: maze.clone(),
            solver: solver.clone(),
            options,
            estimate: Estimate::new(maze, options),
            step: 0,
            arrivals: 0,
            visited: 0,
            marks: maze.grid().wall_ids().iter().map(unmarked).collect(),
            latest: vec![0; maze.size().id_count()],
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
        // The result need not run the way that its cells were reached, and jumps may cross.
        if self.is_finished() || target == self.step_count() || self.recording.has_jumps {
            self.line.clear();
        }
        while self.step < target {
            self.take_step();
        }
        while self.step > target {
            self.take_back_step();
        }
        if self.is_finished() {
            self.solution.path().iter().for_each(|&cell| self.line.push(cell));
        } else {
            let (tip, size, latest, recording) = (self.tip(), self.maze.size(), &self.latest, &self.recording);
            let parent = |&cell: &Cell| recording.origin(latest[size.id(cell).index()] as usize);
            self.line.follow(compass::through(iter::successors(tip, parent)));
        }
    }

    fn take_step(&mut self) {
        let (action, undone) = (self.recording.actions[self.step], self.recording.undone[self.step] as usize);
        match action {
            Action::PushAgain | Action::Visit => self.set(undone, Mark::Visited),
            Action::Pop => self.set(undone, Mark::DeadEnd),
            Action::Walk => self.set(self.arrivals, Mark::Visited),
            Action::Push | Action::WalkAgain => {}
        }
        if matches!(action, Action::Push | Action::PushAgain) {
            self.set(self.arrivals, Mark::Frontier);
        }
        self.step += 1;
        self.arrivals += usize::from(action.is_arrival());
        self.visited += usize::from(matches!(action, Action::Push | Action::Walk));
    }

    fn take_back_step(&mut self) {
        self.step -= 1;
        let (action, undone) = (self.recording.actions[self.step], self.recording.undone[self.step] as usize);
        self.arrivals -= usize::from(action.is_arrival());
        self.visited -= usize::from(matches!(action, Action::Push | Action::Walk));
        if matches!(action, Action::Push | Action::PushAgain | Action::Walk) {
            self.set(self.arrivals, Mark::Passage);
        }
        if matches!(action, Action::PushAgain | Action::Visit | Action::Pop) {
            self.set(undone, Mark::Frontier);
        }
    }

    /// Makes an arrival the one that holds for its cell, with this mark.
    fn set(&mut self, arrival: usize, mark: Mark) {
        let id = self.maze.size().id(self.recording.cells[arrival]).index();
        self.waiting.set(arrival, mark == Mark::Frontier);
        (self.marks[id], self.latest[id]) = (mark, arrival as u32);
    }

    fn arrival(&self, cell: Cell) -> Option<usize> {
        let id = self.maze.size().contains(cell).then(|| self.maze.size().id(cell).index())?;
        (!matches!(self.marks[id], Mark::Wall | Mark::Passage)).then(|| self.latest[id] as usize)
    }

    /// The cell that `cell` has been reached from, at the present step. These make the search tree.
    pub fn parent(&self, cell: Cell) -> Option<Cell> {
        self.recording.origin(self.arrival(cell)?)
    }

    /// `cell`, and each cell on the way back to where the search began.
    pub fn way_back(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        compass::through(iter::successors(Some(cell), |&cell| self.parent(cell)))
    }

    pub fn has_jumps(&self) -> bool {
        self.recording.has_jumps
    }

    /// Where the current path ends before the last step: at the top of a stack, or at the cell being looked round.
    fn tip(&self) -> Option<Cell> {
        let is_new_top = self.solver.frontier() == Frontier::Stack && self.last_action() == Some(Action::Push);
        match self.event()? {
            Event::Push { from, .. } if !is_new_top => from,
            Event::Pop(cell) => self.parent(cell),
            event => event.cell(),
        }
    }

    fn last_action(&self) -> Option<Action> {
        self.recording.actions[..self.step].last().copied()
    }

    /// What the present step did. `None` at step 0.
    pub fn event(&self) -> Option<Event> {
        let (recording, action) = (&self.recording, self.last_action()?);
        let arrival = if action.is_arrival() { self.arrivals - 1 } else { recording.undone[self.step - 1] as usize };
        let (cell, from) = (recording.cells[arrival], recording.origin(arrival));
        Some(match action {
            Action::Visit => Event::Visit(cell),
            Action::Pop => Event::Pop(cell),
            Action::Push | Action::PushAgain => Event::push(cell, from, recording.rank(arrival)),
            Action::Walk | Action::WalkAgain => Event::Walk { cell, from },
        })
    }

    /// The cell that the present step is about.
    pub fn current(&self) -> Option<Cell> {
        self.event()?.cell()
    }

    /// What `cell` is at the present step.
    pub fn mark(&self, cell: Cell) -> Mark {
        let size = self.maze.size();
        if !size.contains(cell) {
            Mark::Wall
        } else if self.line.contains(cell) {
            Mark::Path
        } else {
            self.marks[size.id(cell).index()]
        }
    }

    /// The way to the cell that the solver is working from. At the last step, the path that it found.
    pub fn path(&self) -> &[Cell] {
        self.line.cells()
    }

    /// Whether the current path runs from `cell` to its neighbour in this direction, or back.
    pub fn path_leads(&self, cell: Cell, direction: Direction) -> bool {
        self.path_ways(cell).any(|way| way == direction.into())
    }

    pub fn path_ways(&self, cell: Cell) -> impl Iterator<Item = Compass> + use<> {
        self.line.ways(cell)
    }

    /// How many cells have been marked so far.
    pub fn visited(&self) -> usize {
        self.visited
    }

    /// How many cells the frontier holds.
    pub fn frontier_len(&self) -> usize {
        self.waiting.len()
    }

    /// Part of the frontier, in the order in which its cells would come out: place 0 is the top or the front.
    pub fn frontier(&self, places: Range<usize>) -> Vec<Waiting> {
        let Self { recording, .. } = self;
        let waiting = |arrival: usize| Waiting {
            cell: recording.cells[arrival],
            priority: recording.rank(arrival).map(Cost::floor),
        };
        self.in_order(self.solver.frontier(), places).into_iter().map(waiting).collect()
    }

    /// The place of `cell` in that order, if it is waiting.
    pub fn place(&self, cell: Cell) -> Option<usize> {
        let own = self.arrival(cell).filter(|_| self.marks[self.maze.size().id(cell).index()] == Mark::Frontier)?;
        let comes_first = |&other: &usize| match self.solver.frontier() {
            Frontier::Heap => self.heap_key(other) < self.heap_key(own),
            Frontier::Stack => other > own,
            _ => other < own,
        };
        Some(self.waiting.members_from(0).filter(comes_first).count())
    }

    fn heap_key(&self, arrival: usize) -> (Option<Cost>, Reverse<usize>) {
        (self.recording.rank(arrival), Reverse(arrival))
    }

    /// The waiting arrivals that a frontier of this kind would have in these places.
    fn in_order(&self, frontier: Frontier, places: Range<usize>) -> Vec<usize> {
        let end = places.end.min(self.frontier_len());
        let start = places.start.min(end);
        let from_rank = |rank| self.waiting.members_from(rank).take(end - start).collect::<Vec<_>>();
        match frontier {
            Frontier::Queue | Frontier::Nothing => from_rank(start),
            Frontier::Stack => from_rank(self.frontier_len() - end).into_iter().rev().collect(),
            Frontier::Heap => {
                let key = |&arrival: &usize| self.heap_key(arrival);
                let mut all: Vec<usize> = self.waiting.members_from(0).collect();
                if end < all.len() {
                    all.select_nth_unstable_by_key(end, key);
                }
                all[..end].sort_unstable_by_key(key);
                all[start..end].to_vec()
            }
        }
    }
}
