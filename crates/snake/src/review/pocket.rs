//! The groups of free cells that the body and the walls keep apart.

use tailchaser_grid::{Cell, CellId, pathfinding::DistanceField};

use super::after;
use crate::{
    game::{Position, TailReach},
    strategy::way_out::{NEVER, clear_times},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pocket {
    pub cells: Vec<Cell>,
    /// The moves until the tail has left a cell beside it, if the snake does not eat.
    pub opens_in: usize,
    pub touches_head: bool,
}

pub(super) fn pockets(position: &Position) -> Vec<Pocket> {
    let (size, mut seen) = (position.size(), position.blocked().to_vec());
    let clears = clear_times(position);
    let flood = |first: CellId| {
        if std::mem::replace(&mut seen[first.index()], true) {
            return None;
        }
        let (mut pocket, mut stack) = (Pocket { cells: Vec::new(), opens_in: NEVER, touches_head: false }, vec![first]);
        while let Some(id) = stack.pop() {
            pocket.cells.push(size.cell(id));
            for next in position.topology().neighbours(id) {
                pocket.opens_in = pocket.opens_in.min(clears[next.index()]);
                pocket.touches_head |= next == position.head_id();
                stack.extend((!std::mem::replace(&mut seen[next.index()], true)).then_some(next));
            }
        }
        // In rows, which take fewer shapes to draw.
        pocket.cells.sort_unstable();
        Some(pocket)
    };
    (0..clears.len()).map(CellId::from_index).filter_map(flood).collect()
}

/// The cells of the pockets that a search has reached.
pub(super) fn pockets_of(field: &DistanceField) -> Vec<Cell> {
    let mut cells: Vec<Cell> = field.reached().collect();
    cells.sort_unstable();
    cells
}

/// The free cells that the head is left with after this path, if its tail is not among them.
pub(super) fn pocket_after(position: &Position, path: &[Cell]) -> Option<Vec<Cell>> {
    let fed = after(position, path);
    match fed.tail_reach() {
        TailReach::Pocket(pocket) if !fed.is_won() => Some(pocket),
        _ => None,
    }
}
