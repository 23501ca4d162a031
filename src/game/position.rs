use std::{collections::VecDeque, sync::Arc};

use super::{BoardError, Outcome, check_size};
use crate::{
    grid::{Cell, Direction, Grid, Size, Spot},
    pathfinding::DistanceField,
};

/// What is on the board at one moment. It holds nothing about food still to come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    grid: Arc<Grid>,
    /// Head first, and at least two long.
    body: VecDeque<Spot>,
    /// Whether each spot is wall or body.
    blocked: Vec<bool>,
    floor_cells: usize,
    food: Option<Spot>,
    heading: Direction,
    moves: u64,
    crash: Option<Direction>,
}

/// What one move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The head and the tail each moved one cell.
    Moved,
    /// The head took the food, and the tail stayed put.
    Ate,
    /// The head hit a wall or the body. The snake stays where it was.
    Died,
    /// The game had already ended, so nothing changed.
    Over,
}

/// Why some cells are not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The grid is no Snake board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The snake has fewer than two cells.
    #[error("the snake must be at least 2 long")]
    TooShort,
    /// A cell of the snake, or the food, is on a wall, on the snake or off the board.
    #[error("{0} is not a free cell")]
    NotFree(Cell),
    /// Two cells in a row of the snake are not neighbours.
    #[error("the snake is broken between {0} and {1}")]
    Broken(Cell, Cell),
}

impl Position {
    /// A snake, given head first, on `grid`. There is no food until it is [placed](Self::place_food).
    pub fn new(grid: impl Into<Arc<Grid>>, snake: &[Cell]) -> Result<Self, PositionError> {
        let grid = grid.into();
        let size = check_size(grid.size())?;
        let &[head, neck, ..] = snake else {
            return Err(PositionError::TooShort);
        };
        if let Some(pair) = snake.windows(2).find(|pair| pair[0].distance(pair[1]) != 1) {
            return Err(PositionError::Broken(pair[0], pair[1]));
        }
        let blocked = grid.wall_spots().to_vec();
        let floor_cells = blocked.iter().filter(|&&wall| !wall).count();
        let mut position = Self {
            grid,
            body: VecDeque::with_capacity(floor_cells),
            blocked,
            floor_cells,
            food: None,
            heading: neck.direction_to(head).ok_or(PositionError::Broken(head, neck))?,
            moves: 0,
            crash: None,
        };
        for &cell in snake {
            if !position.is_free(cell) {
                return Err(PositionError::NotFree(cell));
            }
            position.blocked[size.spot(cell).index()] = true;
            position.body.push_back(size.spot(cell));
        }
        Ok(position)
    }

    /// Puts the one food on a free cell.
    pub fn place_food(&mut self, cell: Cell) -> Result<(), PositionError> {
        if !self.is_free(cell) {
            return Err(PositionError::NotFree(cell));
        }
        self.food = Some(self.size().spot(cell));
        Ok(())
    }

    /// Moves the head one cell. A turn back into the neck is ignored: the snake carries straight on.
    ///
    /// After [`Step::Ate`] there is no food until more is placed.
    pub fn step(&mut self, direction: Direction) -> Step {
        if self.is_over() {
            return Step::Over;
        }
        let direction = self.without_reversal(direction);
        self.moves += 1;
        if !self.is_safe(direction) {
            self.crash = Some(direction);
            return Step::Died;
        }
        let head = self.size().step(self.head_spot(), direction);
        let ate = self.food.take_if(|food| *food == head).is_some();
        if !ate && let Some(tail) = self.body.pop_back() {
            self.blocked[tail.index()] = false;
        }
        self.body.push_front(head);
        self.blocked[head.index()] = true;
        self.heading = direction;
        if ate { Step::Ate } else { Step::Moved }
    }

    /// The board's walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The board's width and height.
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// The snake's cells, head first.
    pub fn snake(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + '_ {
        self.body.iter().map(|&spot| self.size().cell(spot))
    }

    /// The snake's first cell.
    pub fn head(&self) -> Cell {
        self.size().cell(self.head_spot())
    }

    /// The snake's last cell.
    pub fn tail(&self) -> Cell {
        self.size().cell(self.tail_spot())
    }

    /// The direction from the neck to the head.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// The food. A strategy is always given a position that has one.
    pub fn food(&self) -> Option<Cell> {
        self.food.map(|spot| self.size().cell(spot))
    }

    /// The number of cells in the snake.
    pub fn length(&self) -> usize {
        self.body.len()
    }

    /// The number of cells that are not wall: the length that wins.
    pub fn floor_cells(&self) -> usize {
        self.floor_cells
    }

    /// The number of moves made, a fatal one included.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The direction of the fatal move, once the snake has died.
    pub fn crash(&self) -> Option<Direction> {
        self.crash
    }

    /// Whether the snake fills the board.
    pub fn is_won(&self) -> bool {
        self.free_cells() == 0
    }

    /// Won, died or unfinished. A position alone cannot tell that a game has stalled.
    pub fn outcome(&self) -> Outcome {
        match (self.is_won(), self.crash) {
            (true, _) => Outcome::Won,
            (false, Some(_)) => Outcome::Died,
            (false, None) => Outcome::Unfinished,
        }
    }

    /// Whether `cell` is floor that the snake does not cover. The food's cell is free.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.size().contains(cell) && !self.blocked[self.size().spot(cell).index()]
    }

    /// Whether the head can go this way now: to a free cell, or to the one that the tail leaves.
    pub fn is_safe(&self, direction: Direction) -> bool {
        let next = self.size().step(self.head_spot(), direction);
        direction != self.heading.opposite() && (!self.blocked[next.index()] || next == self.tail_spot())
    }

    /// The distance from `source` to every free cell, with the body as wall.
    pub fn distances_from(&self, source: Cell) -> DistanceField {
        let mut field = DistanceField::empty();
        field.reset(self.size(), &self.blocked);
        if !self.grid.is_wall(source) {
            field.spread(self.size().spot(source), &[]);
        }
        field
    }

    /// The moves that an AI may make without eating before its game counts as stalled.
    pub fn stall_limit(&self) -> u64 {
        10 * self.size().area() as u64
    }

    pub(crate) fn is_over(&self) -> bool {
        self.outcome() != Outcome::Unfinished
    }

    pub(crate) fn free_cells(&self) -> usize {
        self.floor_cells - self.body.len()
    }

    /// The move that the snake really makes when asked for `direction`.
    pub(crate) fn without_reversal(&self, direction: Direction) -> Direction {
        if direction == self.heading.opposite() { self.heading } else { direction }
    }

    /// Every direction but the one into the neck.
    pub(crate) fn turns(&self) -> impl Iterator<Item = Direction> + use<> {
        let back = self.heading.opposite();
        Direction::ALL.into_iter().filter(move |&direction| direction != back)
    }

    /// What a fatal move this way hits, in words.
    pub(crate) fn obstacle(&self, direction: Direction) -> &'static str {
        match self.size().neighbour(self.head(), direction) {
            None => "the edge",
            Some(cell) if self.grid.is_wall(cell) => "a wall",
            Some(_) => "its own body",
        }
    }

    /// The same position, reached after this many moves.
    pub(crate) fn after_moves(self, moves: u64) -> Self {
        Self { moves, ..self }
    }

    pub(crate) fn shared_grid(&self) -> Arc<Grid> {
        Arc::clone(&self.grid)
    }

    /// The snake's spots, head first.
    pub(crate) fn body(&self) -> &VecDeque<Spot> {
        &self.body
    }

    /// Whether each spot is wall or body.
    pub(crate) fn blocked(&self) -> &[bool] {
        &self.blocked
    }

    pub(crate) fn head_spot(&self) -> Spot {
        self.body[0]
    }

    pub(crate) fn tail_spot(&self) -> Spot {
        self.body[self.body.len() - 1]
    }

    pub(crate) fn food_spot(&self) -> Option<Spot> {
        self.food
    }
}
