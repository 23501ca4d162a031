use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_common::seed::{Seed, random_below};
use tailchaser_grid::{Cell, Direction, Grid, Size};

use super::{Recorder, StepKind};
use crate::{Mark, Maze};

/// What a [`Generator`](super::Generator) works on: a lattice of rooms with a wall between any two
/// neighbours, and a seeded source of random numbers. A room is named by its [`Cell`] in the lattice.
pub struct Rooms {
    maze_size: Size,
    size: Size,
    /// For each room, by id, a bit for each direction in which it has a door.
    doors: Vec<u8>,
    random: Xoshiro256PlusPlus,
    /// Only for an animation.
    pub(super) recorder: Option<Recorder>,
}

const fn door(direction: Direction) -> u8 {
    1 << direction as u8
}

impl Rooms {
    pub(super) fn new(maze_size: Size, seed: Seed) -> Self {
        let size = Size::clamped((maze_size.width() - 1) / 2, (maze_size.height() - 1) / 2);
        let random = Xoshiro256PlusPlus::seed_from_u64(seed.0);
        Self { maze_size, size, doors: vec![0; size.id_count()], random, recorder: None }
    }

    /// How many rooms there are across and down.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Opens the wall on one side of `room`, and returns the room beyond. The outer wall stays shut.
    pub fn join(&mut self, room: Cell, direction: Direction) -> Option<Cell> {
        let beyond = self.size.neighbour(room, direction).filter(|_| self.size.contains(room))?;
        self.doors[self.size.id(room).index()] |= door(direction);
        self.doors[self.size.id(beyond).index()] |= door(direction.opposite());
        self.paint([room, beyond], Mark::Passage);
        if self.recorder.as_ref().is_some_and(|recorder| recorder.has_join_steps) {
            self.record([room, beyond], |recorder, cells| recorder.end_step(StepKind::Join, cells));
        }
        Some(beyond)
    }

    /// The cell of the maze that a room becomes.
    pub(super) fn cell(&self, room: Cell) -> Cell {
        Cell::new(coordinate(room.row, self.maze_size.height()), coordinate(room.column, self.maze_size.width()))
    }

    /// In an animation, marks two rooms and all that lies between them.
    pub(super) fn paint(&mut self, rooms: [Cell; 2], mark: Mark) {
        self.record(rooms, |recorder, cells| recorder.paint(cells, mark));
    }

    /// In an animation, ends a step that carries out this line of the pseudocode.
    pub(super) fn end_line(&mut self, line: u8, rooms: [Cell; 2]) {
        self.record(rooms, |recorder, cells| recorder.end_step(StepKind::Line(line), cells));
    }

    /// Hands the recorder, if there is one, to `entry`, with the cells of these rooms.
    #[inline]
    pub(super) fn record(&mut self, rooms: [Cell; 2], entry: impl FnOnce(&mut Recorder, [Cell; 2])) {
        let cells = self.recorder.is_some().then(|| rooms.map(|room| self.cell(room)));
        if let Some((recorder, cells)) = self.recorder.as_mut().zip(cells) {
            entry(recorder, cells);
        }
    }

    /// Whether `room` has been joined to any other.
    pub fn has_door(&self, room: Cell) -> bool {
        self.size.contains(room) && self.doors_of(room) != 0
    }

    /// A random number from 0 up to but not including `bound`, the same on every machine.
    pub fn random_below(&mut self, bound: usize) -> usize {
        random_below(&mut self.random, bound)
    }

    pub(super) fn random_room(&mut self) -> Cell {
        let row = self.random_below(self.size.height().into());
        Cell::new(row as u16, self.random_below(self.size.width().into()) as u16)
    }

    /// A random one of the directions from `room` that lead to a room which `accept` takes.
    pub(super) fn random_direction(&mut self, room: Cell, accept: impl Fn(&Self, Cell) -> bool) -> Option<Direction> {
        let mut directions = Direction::ALL;
        let mut count = 0;
        for direction in Direction::ALL {
            directions[count] = direction;
            count += usize::from(self.size.neighbour(room, direction).is_some_and(|beyond| accept(self, beyond)));
        }
        (count > 0).then(|| directions[self.random_below(count)])
    }

    pub(super) fn is_joined(&self, room: Cell, direction: Direction) -> bool {
        self.doors_of(room) & door(direction) != 0
    }

    fn doors_of(&self, room: Cell) -> u8 {
        self.doors[self.size.id(room).index()]
    }

    /// Gives about `percent` of the dead ends a second door. Each such door closes a loop.
    pub(super) fn open_dead_ends(&mut self, percent: u8) {
        if percent == 0 {
            return;
        }
        self.recorder.iter_mut().for_each(|recorder| recorder.has_join_steps = false);
        for room in self.size.cells() {
            let doors = self.doors_of(room);
            if doors.count_ones() == 1 && self.random_below(100) < percent.into() {
                let is_shut = |_: &Self, beyond| room.direction_to(beyond).is_some_and(|side| doors != door(side));
                if let Some(beyond) = self.random_direction(room, is_shut).and_then(|side| self.join(room, side)) {
                    self.record([room, beyond], |recorder, cells| recorder.end_step(StepKind::OpenLoop, cells));
                }
            }
        }
    }

    pub(super) fn to_maze(&self, has_openings: bool) -> Maze {
        let (width, height) = (self.maze_size.width(), self.maze_size.height());
        let mut grid = Grid::solid(self.maze_size);
        for room in self.size.cells() {
            let Cell { row, column } = self.cell(room);
            grid.set_wall(Cell::new(row, column), false);
            let is_shut = |direction| !self.is_joined(room, direction);
            for between in column + 1..coordinate(room.column + 1, width) {
                grid.set_wall(Cell::new(row, between), is_shut(Direction::Right));
            }
            for between in row + 1..coordinate(room.row + 1, height) {
                grid.set_wall(Cell::new(between, column), is_shut(Direction::Down));
            }
        }
        // A side of 4 has one room and a spare cell, so the exit lies just past the last room.
        let exit = Cell::new(height - 2, width - 2);
        grid.set_wall(Cell::new(exit.row, coordinate(self.size.width() - 1, width)), false);
        grid.set_wall(exit, false);
        let outwards = u16::from(has_openings);
        let ends = [Cell::new(1 - outwards, 1), Cell::new(exit.row + outwards, exit.column)];
        ends.into_iter().for_each(|end| grid.set_wall(end, false));
        Maze::unchecked(grid, ends[0], vec![ends[1]])
    }
}

/// The row or column of a room along a side of the maze. An even side has a cell to spare, which
/// makes the wall in the middle two cells thick.
fn coordinate(room: u16, side: u16) -> u16 {
    let past_thick_wall = side.is_multiple_of(2) && room >= (side / 4).max(1);
    2 * room + 1 + u16::from(past_thick_wall)
}
