//! The few free cells of a nearly full board: how scattered they lie, and the ways through them to the tail.

use tailchaser_grid::{CellId, Topology};

use crate::game::Position;

/// The most free cells that it can hold.
pub(super) const MAX_FREE: usize = 16;
const WORK_PER_STEP: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct FreeCells {
    ids: [CellId; MAX_FREE],
    count: usize,
}

impl FreeCells {
    /// There are none if too many cells are free.
    pub fn of(position: &Position) -> Option<Self> {
        let count = Some(position.free_cells()).filter(|&count| count <= MAX_FREE)?;
        let mut ids = [position.head_id(); MAX_FREE];
        let unblocked = position.blocked().iter().enumerate().filter(|(_, blocked)| !**blocked);
        ids.iter_mut().zip(unblocked).for_each(|(id, (index, _))| *id = CellId::from_index(index));
        Some(Self { ids, count })
    }

    pub fn as_slice(&self) -> &[CellId] {
        &self.ids[..self.count]
    }

    pub fn replacing(mut self, taken: CellId, left: CellId) -> Self {
        self.ids[..self.count].iter_mut().filter(|id| **id == taken).for_each(|id| *id = left);
        self
    }

    pub fn without(self, eaten: CellId) -> Self {
        Self { count: self.count - 1, ..self.replacing(eaten, self.ids[self.count - 1]) }
    }

    /// The sum of each cell's distance to the nearest of the other colour. A tour takes them in by pairs.
    pub fn scatter(&self, topology: Topology) -> usize {
        let (cells, mut nearest) = (self.ids.map(|id| topology.size.cell(id)), [u32::MAX; MAX_FREE]);
        for one in 0..self.count {
            for other in 0..one {
                let gap = topology.distance(cells[one], cells[other]);
                let gap = if gap % 2 == 1 { gap } else { u32::MAX };
                (nearest[one], nearest[other]) = (nearest[one].min(gap), nearest[other].min(gap));
            }
        }
        nearest.into_iter().filter(|&gap| gap != u32::MAX).sum::<u32>() as usize
    }

    /// How many are left out of the longest way to the tail, or `None` if the meal may be the snake's last.
    pub fn left_out_after_meal(
        &self,
        topology: Topology,
        head: CellId,
        tail: CellId,
        work: &mut usize,
    ) -> Option<usize> {
        match *self.as_slice() {
            [] => Some(0),
            [last] if topology.beside(head, last) => Some(0),
            _ => self.left_out(topology, head, tail, work),
        }
    }

    /// How many are left out of the longest way from `head` to `tail`, if there is one.
    pub fn left_out(&self, topology: Topology, head: CellId, tail: CellId, work: &mut usize) -> Option<usize> {
        let links = |id: CellId| {
            let around = topology.neighbours(id);
            self.as_slice().iter().rev().fold(0, |set, other| set << 1 | CellSet::from(around.contains(other)))
        };
        let mut ways = Ways { links: [0; MAX_FREE], ends: links(tail), fewest_left_out: None };
        let (starts, all) = (links(head), (1 << self.count) - 1);
        *work += WORK_PER_STEP * self.count;
        if topology.beside(head, tail) {
            ways.fewest_left_out = Some(self.count);
        }
        if starts != 0 && ways.ends != 0 {
            ways.links.iter_mut().zip(self.as_slice()).for_each(|(set, &id)| *set = links(id));
            ways.extend(starts, all, work);
        }
        ways.fewest_left_out
    }
}

/// A bit for each free cell.
type CellSet = u32;

/// A depth-first search of the ways through the free cells.
struct Ways {
    /// The cells beside each.
    links: [CellSet; MAX_FREE],
    /// The cells beside the tail.
    ends: CellSet,
    fewest_left_out: Option<usize>,
}

impl Ways {
    /// Tries each way that goes on through one of the `next` cells, and keeps to those that are `unused`.
    fn extend(&mut self, mut next: CellSet, unused: CellSet, work: &mut usize) {
        // All ways to the tail have the same parity, unless an odd side wraps, so one that misses a single cell will do.
        while next != 0 && self.fewest_left_out.is_none_or(|fewest| fewest > 1) {
            *work += WORK_PER_STEP;
            let index = next.trailing_zeros() as usize;
            let (cell, rest) = (1 << index, unused & !(1 << index));
            let left_out = rest.count_ones() as usize;
            if self.ends & cell != 0 && self.fewest_left_out.is_none_or(|fewest| left_out < fewest) {
                self.fewest_left_out = Some(left_out);
            }
            if self.ends & rest != 0 {
                self.extend(self.links[index] & rest, rest, work);
            }
            next &= !cell;
        }
    }
}
