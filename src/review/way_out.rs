//! The search for a *way out*: moves that keep the snake alive for as many moves as it is long, or win, if no new
//! food appears.
//!
//! In that time the head can enter no cell twice. And once it enters a cell that the tail has left, it can follow
//! the old body the rest of the way. So the search is for a path through the free cells that lasts until some cell
//! beside it clears. It goes depth first, and turns back wherever [`LongestPaths`] shows that none is long enough.

use super::{
    longest_paths::LongestPaths,
    pocket::{NEVER, clear_times},
};
use crate::{
    game::Position,
    grid::{Direction, Spot},
    pathfinding::DistanceField,
};

/// The cells that a search may look at. It counts work and not time, so every machine gives the same verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Patience(usize);

impl Patience {
    /// About a millisecond.
    pub const GLANCE: Self = Self(40_000);
    /// About half a second.
    pub const THOROUGH: Self = Self(20_000_000);
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(crate) struct WayOut {
    pub moves: Vec<Direction>,
    /// The moves that cross free cells. Any others follow the old body.
    pub through_free_cells: usize,
}

impl WayOut {
    /// Its moves until it has followed the old body for a few.
    pub fn gist(&self) -> &[Direction] {
        &self.moves[..self.moves.len().min(self.through_free_cells + 4)]
    }
}

pub(super) enum Finding {
    WayOut(WayOut),
    /// There is none. These moves fill what room they can, up to the crash.
    Trap(Vec<Direction>),
    GaveUp,
}

/// Looks for a way out that begins with `first`, which must not be fatal at once.
pub(super) fn search(position: &Position, first: Direction, patience: Patience) -> Finding {
    let mut walk = Walk::new(position, first);
    if walk.go_straight_out() {
        return Finding::WayOut(walk.way_out());
    }
    let (mut bounds, mut work) = (LongestPaths::new(position.surface()), 0);
    // For each spot of the path, the steps from it that have yet to be tried.
    let mut untried: Vec<Vec<Spot>> = Vec::new();
    while !walk.is_out() {
        let mut reachable = bounds.from(walk.head(), &walk.blocked);
        work += 1 + reachable.len();
        if work > patience.0 {
            return Finding::GaveUp;
        }
        let meals = walk.meals();
        let has_hope = reachable.any(|(spot, most)| walk.is_exit(spot, walk.path.len() + most as usize, meals));
        untried.push(if has_hope { walk.steps() } else { Vec::new() });
        while untried.pop_if(|steps| steps.is_empty()).is_some() {
            walk.back();
        }
        match untried.last_mut().and_then(Vec::pop) {
            Some(step) => walk.enter(step),
            None => return Finding::Trap(Walk::new(position, first).use_up_room()),
        }
    }
    Finding::WayOut(walk.way_out())
}

/// Whether this many moves through free cells fill the board, with no new food.
pub(super) fn wins(position: &Position, moves: usize) -> bool {
    position.foods().len() == position.free_cells() && moves >= position.free_cells()
}

struct Walk<'a> {
    position: &'a Position,
    clears: Vec<usize>,
    /// The walls, the old body and the path.
    blocked: Vec<bool>,
    path: Vec<Spot>,
}

impl<'a> Walk<'a> {
    fn new(position: &'a Position, first: Direction) -> Self {
        let clears = clear_times(position);
        let mut walk = Self { position, clears, blocked: position.blocked().to_vec(), path: Vec::new() };
        walk.enter(position.surface().step(position.head_spot(), first));
        walk
    }

    fn head(&self) -> Spot {
        self.path.last().copied().unwrap_or(self.position.head_spot())
    }

    fn enter(&mut self, spot: Spot) {
        self.blocked[spot.index()] = true;
        self.path.push(spot);
    }

    fn back(&mut self) {
        self.path.pop().into_iter().for_each(|spot| self.blocked[spot.index()] = false);
    }

    fn meals(&self) -> usize {
        self.position.food_spots().iter().filter(|food| self.blocked[food.index()]).count()
    }

    /// When the cell of the body beside `spot` that is nearest the tail clears.
    fn first_to_clear(&self, spot: Spot) -> Option<usize> {
        let around = self.position.surface().neighbours(spot).map(|next| self.clears[next.index()]);
        around.into_iter().min().filter(|&moves| moves != NEVER)
    }

    /// Whether a head on `spot` after this many moves is out of danger. Each meal holds the tail back by one.
    fn is_exit(&self, spot: Spot, moves: usize, meals: usize) -> bool {
        let can_follow_body = self.first_to_clear(spot).is_some_and(|clears| clears + meals <= moves + 1);
        can_follow_body || moves >= self.position.length() || wins(self.position, moves)
    }

    fn is_out(&self) -> bool {
        self.head() == self.position.tail_spot() || self.is_exit(self.head(), self.path.len(), self.meals())
    }

    /// Takes a shortest path to the nearest exit, if one is open by the time that it gets there.
    fn go_straight_out(&mut self) -> bool {
        if self.is_out() {
            return true;
        }
        let (size, mut field) = (self.position.size(), DistanceField::empty());
        field.reset(self.position.surface(), &self.blocked);
        field.spread(&[self.head()], &[]);
        let ahead = self.position.food_spots().iter().filter(|food| !self.blocked[food.index()]);
        let (eaten, to_foods) = (self.meals(), Vec::from_iter(ahead.filter_map(|&food| field.at(food))));
        let is_open = |&spot: &Spot| {
            let moves = field.at(spot).unwrap_or(0);
            self.is_exit(spot, 1 + moves as usize, eaten + to_foods.iter().filter(|&&food| food <= moves).count())
        };
        let Some(exit) = field.reached().map(|cell| size.spot(cell)).find(is_open) else { return false };
        let back: Vec<Spot> = std::iter::once(exit).chain(field.descend(exit)).collect();
        back.into_iter().rev().skip(1).for_each(|spot| self.enter(spot));
        true
    }

    /// The free neighbours of the head, with the most hemmed in last: taking that one first wastes the least room.
    fn steps(&self) -> Vec<Spot> {
        let free =
            |spot| self.position.surface().neighbours(spot).into_iter().filter(|next| !self.blocked[next.index()]);
        let mut steps: Vec<Spot> = free(self.head()).collect();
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
    fn way_out(mut self) -> WayOut {
        let (body, length) = (self.position.body(), self.position.length());
        self.path.pop_if(|spot| *spot == self.position.tail_spot());
        let through_free_cells = self.path.len();
        if !wins(self.position, through_free_cells) && through_free_cells < length {
            let joined = self.first_to_clear(self.head()).unwrap_or(1);
            self.path.extend(body.iter().rev().skip(joined - 1).take(length - through_free_cells));
        }
        WayOut { moves: self.moves(), through_free_cells }
    }

    fn moves(&self) -> Vec<Direction> {
        let before = std::iter::once(self.position.head_spot()).chain(self.path.iter().copied());
        before.zip(&self.path).filter_map(|(from, &to)| self.position.surface().direction(from, to)).collect()
    }
}
