use std::{collections::VecDeque, hint, sync::Arc};

use tailchaser_grid::{Cell, CellId, Direction, Grid, Size, Topology};

use super::{Outcome, PositionError, Rules, check_size};

/// What is on the board at one moment. It holds nothing about food still to come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    grid: Arc<Grid>,
    rules: Rules,
    /// Head first, and at least two long.
    body: VecDeque<CellId>,
    /// Whether each cell is wall or body.
    blocked: Vec<bool>,
    floor_cells: usize,
    /// In order of appearance.
    foods: Vec<CellId>,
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
    /// The head took a food, and the tail stayed put.
    Ate,
    /// The head hit a wall or the body. The snake stays where it was.
    Died,
    /// The game had already ended, so nothing changed.
    Over,
}

impl Position {
    /// A snake, given head first, on `grid`. There is no food until it is [placed](Self::place_food).
    pub fn new(grid: impl Into<Arc<Grid>>, snake: &[Cell]) -> Result<Self, PositionError> {
        Self::with_rules(grid, snake, Rules::CLASSIC)
    }

    /// As [`new`](Self::new), under any rules.
    pub fn with_rules(grid: impl Into<Arc<Grid>>, snake: &[Cell], rules: Rules) -> Result<Self, PositionError> {
        let grid = grid.into();
        let size = check_size(grid.size())?;
        let topology = Topology { size, wraps: rules.wraps() };
        let &[head, neck, ..] = snake else {
            return Err(PositionError::TooShort);
        };
        if let Some(pair) = snake
            .windows(2)
            .find(|pair| pair[0].distance(pair[1]) != 1 && topology.direction_between(pair[0], pair[1]).is_none())
        {
            return Err(PositionError::Broken(pair[0], pair[1]));
        }
        let blocked = grid.wall_ids().to_vec();
        let floor_cells = blocked.iter().filter(|&&wall| !wall).count();
        let mut position = Self {
            grid,
            rules,
            body: VecDeque::with_capacity(floor_cells),
            blocked,
            floor_cells,
            foods: Vec::with_capacity(rules.foods().get()),
            heading: topology.direction_between(neck, head).ok_or(PositionError::Broken(head, neck))?,
            moves: 0,
            crash: None,
        };
        for &cell in snake {
            if !position.is_free(cell) {
                return Err(PositionError::NotFree(cell));
            }
            position.blocked[size.id(cell).index()] = true;
            position.body.push_back(size.id(cell));
        }
        Ok(position)
    }

    /// Puts a food on a free cell. If the rules allow no more, the food nearest to that cell moves there.
    pub fn place_food(&mut self, cell: Cell) -> Result<(), PositionError> {
        if !self.is_free(cell) {
            return Err(PositionError::NotFree(cell));
        }
        let id = self.size().id(cell);
        match self.food_nearest(id) {
            Some(nearest) if !self.lacks_food() => self.foods[nearest] = id,
            _ if self.has_food(id) => return Err(PositionError::HasFood(cell)),
            _ => self.foods.push(id),
        }
        Ok(())
    }

    /// Moves the head one cell. A turn back into the neck is ignored: the snake carries straight on.
    ///
    /// After [`Step::Ate`] a food is missing until another is placed.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Step {
        if self.is_over() {
            return Step::Over;
        }
        let direction = self.without_reversal(direction);
        self.moves += 1;
        let head = self.topology().neighbours(self.head_id())[direction as usize];
        if !self.can_enter(head) {
            self.crash = Some(direction);
            return Step::Died;
        }
        let ate = self.foods.iter().position(|&food| food == head).map(|index| self.foods.remove(index)).is_some();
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

    /// The rules of its game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The cell that a move from `cell` leads to, wall or not. There is none past an edge that does not wrap.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.topology().neighbour(cell, direction)
    }

    /// The move that leads from one cell to another, if one does. It may cross an edge that wraps.
    pub fn direction_between(&self, from: Cell, to: Cell) -> Option<Direction> {
        self.topology().direction_between(from, to)
    }

    /// The snake's cells, head first.
    pub fn snake(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + '_ {
        self.body.iter().map(|&id| self.size().cell(id))
    }

    /// The snake's first cell.
    #[inline]
    pub fn head(&self) -> Cell {
        self.size().cell(self.head_id())
    }

    /// The snake's last cell.
    #[inline]
    pub fn tail(&self) -> Cell {
        self.size().cell(self.tail_id())
    }

    /// The direction from the neck to the head.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// The food that is nearest to the head if nothing is in the way, and the oldest of those that tie.
    ///
    /// A strategy is always given a position that has one.
    #[inline(always)]
    pub fn food(&self) -> Option<Cell> {
        self.food_id().map(|id| self.size().cell(id))
    }

    /// Every food, in order of appearance.
    pub fn foods(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + '_ {
        self.foods.iter().map(|&id| self.size().cell(id))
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
    #[inline]
    pub fn outcome(&self) -> Outcome {
        match (self.is_won(), self.crash) {
            (true, _) => Outcome::Won,
            (false, Some(_)) => Outcome::Died,
            (false, None) => Outcome::Unfinished,
        }
    }

    /// Whether `cell` is floor that the snake does not cover. A food's cell is free.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.size().contains(cell) && !self.blocked[self.size().id(cell).index()]
    }

    /// Whether the head can go this way now: to a free cell, or to the one that the tail leaves.
    pub fn is_safe(&self, direction: Direction) -> bool {
        direction != self.heading.opposite() && self.can_enter(self.topology().step(self.head_id(), direction))
    }

    /// Whether each of [`Direction::ALL`] [is safe](Self::is_safe).
    #[inline(always)]
    pub fn safe_moves(&self) -> [bool; 4] {
        let ([up, down, left, right], neck) = (self.topology().neighbours(self.head_id()), self.body[1]);
        // An array's `map` would not be inlined.
        let is_safe = |id| self.can_enter(id) & (id != neck);
        [is_safe(up), is_safe(down), is_safe(left), is_safe(right)]
    }

    #[inline]
    fn can_enter(&self, id: CellId) -> bool {
        !self.blocked[id.index()] | (id == self.tail_id())
    }

    /// The moves that an AI may make without eating before its game counts as stalled.
    pub fn stall_limit(&self) -> u64 {
        10 * self.size().area() as u64
    }

    /// Whether the snake has won or died.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.outcome() != Outcome::Unfinished
    }

    pub(crate) fn free_cells(&self) -> usize {
        self.floor_cells - self.body.len()
    }

    /// The move that the snake really makes when asked for `direction`.
    #[inline]
    pub(crate) fn without_reversal(&self, direction: Direction) -> Direction {
        hint::select_unpredictable(direction == self.heading.opposite(), self.heading, direction)
    }

    /// Every direction but the one into the neck.
    pub fn turns(&self) -> impl Iterator<Item = Direction> + use<> {
        let back = self.heading.opposite();
        Direction::ALL.into_iter().filter(move |&direction| direction != back)
    }

    /// What a fatal move this way hits, in words.
    pub fn obstacle(&self, direction: Direction) -> &'static str {
        match self.neighbour(self.head(), direction) {
            None => tr!("the edge"),
            Some(cell) if self.grid.is_wall(cell) => tr!("a wall"),
            Some(_) => tr!("its own body"),
        }
    }

    /// A clone that never has to allocate again.
    pub(crate) fn roomy_clone(&self) -> Self {
        let mut clone = self.clone();
        clone.body.reserve(self.free_cells());
        clone.foods.reserve(self.rules.foods().get());
        clone
    }

    /// Becomes a copy of `other` in the memory that it has. Threads that share a grid leave its count alone.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        let Self { grid, rules, body, blocked, floor_cells, foods, heading, moves, crash } = other;
        if !Arc::ptr_eq(&self.grid, grid) {
            self.grid = Arc::clone(grid);
        }
        self.body.clear();
        body.iter().for_each(|&id| self.body.push_back(id));
        self.blocked.clone_from(blocked);
        self.foods.clone_from(foods);
        (self.rules, self.floor_cells, self.heading, self.moves, self.crash) =
            (*rules, *floor_cells, *heading, *moves, *crash);
    }

    /// The same position, reached after this many moves.
    pub(crate) fn after_moves(self, moves: u64) -> Self {
        Self { moves, ..self }
    }

    /// The board's walls, to keep without a copy.
    pub fn shared_grid(&self) -> Arc<Grid> {
        Arc::clone(&self.grid)
    }

    /// The snake's cells, head first.
    pub(crate) fn body(&self) -> &VecDeque<CellId> {
        &self.body
    }

    /// Whether each cell is wall or body.
    pub(crate) fn blocked(&self) -> &[bool] {
        &self.blocked
    }

    #[inline]
    pub(crate) fn head_id(&self) -> CellId {
        self.body[0]
    }

    #[inline]
    pub(crate) fn tail_id(&self) -> CellId {
        self.body[self.body.len() - 1]
    }

    pub(crate) fn topology(&self) -> Topology {
        Topology { size: self.size(), wraps: self.rules.wraps() }
    }

    /// The cells that these moves take the head to. They must stay on the board.
    pub(crate) fn ids_along(&self, moves: impl Iterator<Item = Direction>) -> impl Iterator<Item = CellId> {
        let topology = self.topology();
        moves.scan(self.head_id(), move |head, direction| {
            *head = topology.step(*head, direction);
            Some(*head)
        })
    }

    pub(crate) fn food_ids(&self) -> &[CellId] {
        &self.foods
    }

    #[inline(always)]
    pub(crate) fn food_id(&self) -> Option<CellId> {
        match self.foods[..] {
            [only] => Some(only),
            _ => self.food_nearest(self.head_id()).map(|index| self.foods[index]),
        }
    }

    pub(crate) fn has_food(&self, id: CellId) -> bool {
        self.foods.contains(&id)
    }

    /// Whether `cell` is free and has no food.
    pub(crate) fn is_vacant(&self, cell: Cell) -> bool {
        self.is_free(cell) && !self.has_food(self.size().id(cell))
    }

    /// Whether the rules call for another food.
    #[inline]
    pub(crate) fn lacks_food(&self) -> bool {
        self.foods.len() < self.rules.foods().get() && self.foods.len() < self.free_cells()
    }

    /// The index of the food that is nearest to `id`.
    fn food_nearest(&self, id: CellId) -> Option<usize> {
        let (topology, size) = (self.topology(), self.size());
        (0..self.foods.len()).min_by_key(|&index| topology.distance(size.cell(id), size.cell(self.foods[index])))
    }
}
