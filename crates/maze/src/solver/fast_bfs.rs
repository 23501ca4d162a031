//! [`bfs`](super::bfs) for four moves, when nobody is watching: the same cells in the same order, with no events.
//!
//! Whether a neighbour is open is as good as random, so nothing branches on it. Each neighbour is
//! written to the back of the queue, and the back moves on only if the neighbour was new.

use tailchaser_grid::{Cell, CellId};

use super::Search;
use super::cell_states::{self, bit};
use crate::Compass;

pub(super) fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let (maze, size) = (search.maze(), search.maze().size());
    let exit = match *maze.exits() {
        [only] => expand(search, |id| id == size.id(only)),
        _ => expand(search, |id| maze.is_exit(size.cell(id))),
    };
    Some(search.path_to(size.cell(exit?)))
}

fn expand(search: &mut Search<'_>, is_exit: impl Fn(CellId) -> bool) -> Option<CellId> {
    let size = search.maze().size();
    let entrance = size.id(search.maze().entrance());
    let directions = search.options.order.directions().map(Compass::from);
    let steps = directions.map(|direction| (direction.id_offset(size), cell_states::reached(Some(direction))));
    let bytes = &mut search.states.bytes[..];
    bytes[entrance.index()] = bit::MARKED;

    // The queue is the rest of `ring`, the cells at one distance, and then `next_ring[..back]`.
    let (mut ring, mut next_ring) = (vec![entrance], Vec::new());
    let (mut ring_len, mut visited, mut largest) = (1, 1, 1);
    let mut exit = None;
    while ring_len > 0 && exit.is_none() {
        if next_ring.len() < 4 * ring_len {
            next_ring.resize(4 * ring_len, entrance);
        }
        let mut back = 0;
        for (taken, &id) in ring[..ring_len].iter().enumerate() {
            if is_exit(id) {
                exit = Some(id);
                break;
            }
            let (room, mut added) = (&mut next_ring[back..back + 4], 0);
            for (offset, mark) in steps {
                let next = id.index().wrapping_add(offset);
                let byte = bytes[next];
                bytes[next] = std::hint::select_unpredictable(byte == 0, mark, byte);
                room[added % 4] = CellId::from_index(next);
                added += usize::from(byte == 0);
            }
            back += added;
            largest = largest.max(ring_len - taken - 1 + back);
        }
        visited += back;
        ring_len = back;
        std::mem::swap(&mut ring, &mut next_ring);
    }
    (search.visited, search.largest_frontier) = (visited, largest);
    exit
}
