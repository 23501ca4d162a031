//! The search for a *way out*: moves that keep the snake alive for as many moves as it is long, or win, if no new
//! food appears.
//!
//! In that time the head can enter no cell twice. And once it enters a cell that the tail has left, it can follow
//! the old body the rest of the way. So the search is for a path through the free cells that lasts until some cell
//! beside it clears. It goes depth first, and turns back wherever [`LongestPaths`] shows that none is long enough.

mod longest_paths;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::{CellId, Direction, pathfinding::DistanceField};

use self::longest_paths::LongestPaths;
use crate::game::Position;

const WORK_PER_CELL: usize = 25;

/// The cells that a search may look at. It counts work and not time, so every machine gives the same verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchBudget(usize);

impl SearchBudget {
    /// About a millisecond.
    pub const GLANCE: Self = Self(40_000);
    /// About half a second.
    pub const THOROUGH: Self = Self(20_000_000);
}

/// Moves that keep the snake alive for as many moves as it is long, or win.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct WayOut {
    /// In order.
    pub moves: Vec<Direction>,
    /// The moves that cross free cells. Any others follow the old body.
    pub(crate) through_free_cells: usize,
}

impl WayOut {
    /// Its moves until it has followed the old body for a few.
    pub fn first_moves(&self) -> &[Direction] {
        &self.moves[..self.moves.len().min(self.through_free_cells + 4)]
    }
}

pub(crate) enum WayOutResult {
    WayOut(WayOut),
    /// There is none. These moves fill what room they can, up to the crash.
    Trap(Vec<Direction>),
    GaveUp,
}

/// Looks for a way out that begins with `first`, which must not be fatal at once.
pub(crate) fn search(position: &Position, first: Direction, budget: SearchBudget) -> WayOutResult {
    let mut search = WayOutSearch::new(position, first, budget);
    loop {
        if let Some(result) = search.step(&mut 0) {
            return result;
        }
    }
}

/// A [`search`] that can be cut into slices.
pub(super) struct WayOutSearch {
    walk: Walk,
    first: Direction,
    budget: SearchBudget,
    looked_at: usize,
    /// Most searches end before they need it.
    bounds: Option<LongestPaths>,
    /// For each cell of the path, the steps from it that have yet to be tried.
    untried: Vec<Vec<CellId>>,
}

impl WayOutSearch {
    pub fn new(position: &Position, first: Direction, budget: SearchBudget) -> Self {
        let mut walk = Walk::new(position, first);
        walk.go_straight_out();
        Self { walk, first, budget, looked_at: 0, bounds: None, untried: Vec::new() }
    }

    /// Tries one more step, adds to `work`, and gives the result if that ends the search.
    pub fn step(&mut self, work: &mut usize) -> Option<WayOutResult> {
        let walk = &mut self.walk;
        if walk.is_out() {
            return Some(WayOutResult::WayOut(walk.way_out()));
        }
        let bounds = self.bounds.get_or_insert_with(|| LongestPaths::new(walk.position.topology()));
        let mut reachable = bounds.from(walk.head(), &walk.blocked);
        self.looked_at += 1 + reachable.len();
        *work += WORK_PER_CELL * (1 + reachable.len());
        if self.looked_at > self.budget.0 {
            return Some(WayOutResult::GaveUp);
        }
        let meals = walk.meals();
        let has_hope = reachable.any(|(id, most)| walk.is_exit(id, walk.path.len() + most as usize, meals));
        self.untried.push(if has_hope { walk.steps() } else { Vec::new() });
        while self.untried.pop_if(|steps| steps.is_empty()).is_some() {
            walk.back();
        }
        let Some(step) = self.untried.last_mut().and_then(Vec::pop) else {
            return Some(WayOutResult::Trap(Walk::new(&walk.position, self.first).use_up_room()));
        };
        walk.enter(step);
        None
    }
}

pub(crate) const NEVER: usize = usize::MAX;

/// For each cell of the body, the first move on which a snake that has not eaten can enter it. Else [`NEVER`].
pub(crate) fn clear_times(position: &Position) -> Vec<usize> {
    let mut clears = vec![NEVER; position.blocked().len()];
    position.body().iter().rev().zip(1..).for_each(|(id, moves)| clears[id.index()] = moves);
    // Not even a snake of two may turn back into its neck.
    clears[position.head_id().index()] = position.length().max(3);
    clears
}

/// Whether this many moves through free cells fill the board, with no new food.
pub(crate) fn wins(position: &Position, moves: usize) -> bool {
    position.foods().len() == position.free_cells() && moves >= position.free_cells()
}

struct Walk {
    position: Position,
    clears: Vec<usize>,
    /// The walls, the old body and the path.
    blocked: Vec<bool>,
    path: Vec<CellId>,
}

impl Walk {
    fn new(position: &Position, first: Direction) -> Self {
        let clears = clear_times(position);
        let mut walk =
            Self { position: position.clone(), clears, blocked: position.blocked().to_vec(), path: Vec::new() };
        walk.enter(position.topology().step(position.head_id(), first));
        walk
    }

    fn head(&self) -> CellId {
        self.path.last().copied().unwrap_or(self.position.head_id())
    }

    fn enter(&mut self, id: CellId) {
        self.blocked[id.index()] = true;
        self.path.push(id);
    }

    fn back(&mut self) {
        self.path.pop().into_iter().for_each(|id| self.blocked[id.index()] = false);
    }

    fn meals(&self) -> usize {
        self.position.food_ids().iter().filter(|food| self.blocked[food.index()]).count()
    }

    /// When the cell of the body beside `id` that is nearest the tail clears.
    fn first_to_clear(&self, id: CellId) -> Option<usize> {
        let around = self.position.topology().neighbours(id).map(|next| self.clears[next.index()]);
        around.into_iter().min().filter(|&moves| moves != NEVER)
    }

    /// Whether a head on `id` after this many moves is out of danger. Each meal holds the tail back by one.
    fn is_exit(&self, id: CellId, moves: usize, meals: usize) -> bool {
        let can_follow_body = self.first_to_clear(id).is_some_and(|clears| clears + meals <= moves + 1);
        can_follow_body || moves >= self.position.length() || wins(&self.position, moves)
    }

    fn is_out(&self) -> bool {
        self.head() == self.position.tail_id() || self.is_exit(self.head(), self.path.len(), self.meals())
    }

    /// Takes a shortest path to the nearest exit, if one is open by the time that it gets there.
    fn go_straight_out(&mut self) {
        if self.is_out() {
            return;
        }
        let (size, mut field) = (self.position.size(), DistanceField::default());
        field.reset(self.position.topology(), &self.blocked);
        field.spread(&[self.head()], &[]);
        let ahead = self.position.food_ids().iter().filter(|food| !self.blocked[food.index()]);
        let (eaten, to_foods) = (self.meals(), Vec::from_iter(ahead.filter_map(|&food| field.at(food))));
        let is_open = |&id: &CellId| {
            let moves = field.at(id).unwrap_or(0);
            self.is_exit(id, 1 + moves as usize, eaten + to_foods.iter().filter(|&&food| food <= moves).count())
        };
        let Some(exit) = field.reached().map(|cell| size.id(cell)).find(is_open) else { return };
        let back: Vec<CellId> = std::iter::once(exit).chain(field.descend(exit)).collect();
        back.into_iter().rev().skip(1).for_each(|id| self.enter(id));
    }

    /// The free neighbours of the head, with the most hemmed in last: taking that one first wastes the least room.
    fn steps(&self) -> Vec<CellId> {
        let free = |id| self.position.topology().neighbours(id).into_iter().filter(|next| !self.blocked[next.index()]);
        let mut steps: Vec<CellId> = free(self.head()).collect();
        steps.sort_by_key(|&step| std::cmp::Reverse(Some(free(step).count()).filter(|&ways| ways > 0).unwrap_or(4)));
        steps
    }

    fn use_up_room(mut self) -> Vec<Direction> {
        while let Some(step) = self.steps().pop() {
            self.enter(step);
        }
        self.moves()
    }

    /// Completes a path that [is out](Self::is_out).
    fn way_out(&mut self) -> WayOut {
        let (body, length) = (self.position.body(), self.position.length());
        self.path.pop_if(|id| *id == self.position.tail_id());
        let through_free_cells = self.path.len();
        if !wins(&self.position, through_free_cells) && through_free_cells < length {
            let joined = self.first_to_clear(self.head()).unwrap_or(1);
            self.path.extend(body.iter().rev().skip(joined - 1).take(length - through_free_cells));
        }
        WayOut { moves: self.moves(), through_free_cells }
    }

    fn moves(&self) -> Vec<Direction> {
        let before = std::iter::once(self.position.head_id()).chain(self.path.iter().copied());
        before.zip(&self.path).filter_map(|(from, &to)| self.position.topology().direction(from, to)).collect()
    }
}
