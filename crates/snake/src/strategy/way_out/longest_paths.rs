//! A bound on the longest path from one cell to each other.
//!
//! The free cells fall into *blocks*, joined at single cells. A path that has left a block cannot come back to it,
//! and within one it takes the two chessboard colours by turns, unless the block has a loop of odd length.

use tailchaser_grid::{CellId, Topology};

#[derive(Clone, Copy, Default)]
struct Visit {
    /// In the depth-first tree, from 1. It is 0 for a cell that has not been met.
    depth: u32,
    /// The least depth that a link from this cell's subtree leads to.
    low: u32,
    /// Whether a link from this cell closes a loop of odd length, which takes an odd side that wraps.
    closes_odd_loop: bool,
    most_moves: u32,
}

pub(super) struct LongestPaths {
    topology: Topology,
    visits: Vec<Visit>,
    /// Each with the neighbours that it has looked at.
    stack: Vec<(CellId, usize)>,
    unplaced: Vec<CellId>,
    /// Each cell with the gate by which its block is entered. A gate comes after its block.
    placed: Vec<(CellId, CellId)>,
}

impl LongestPaths {
    pub fn new(topology: Topology) -> Self {
        let visits = vec![Visit::default(); topology.size.id_count()];
        Self { topology, visits, stack: Vec::new(), unplaced: Vec::new(), placed: Vec::new() }
    }

    /// Each cell that can be reached from `start`, and a number of moves that no path to it exceeds.
    pub fn from(&mut self, start: CellId, blocked: &[bool]) -> impl ExactSizeIterator<Item = (CellId, u32)> + '_ {
        self.placed.drain(..).for_each(|(id, _)| self.visits[id.index()].depth = 0);
        self.visits[start.index()] = Visit { depth: 1, low: 1, ..Visit::default() };
        self.stack.push((start, 0));
        while let Some((here, looked)) = self.stack.last_mut() {
            let here = *here;
            let Some(&next) = self.topology.neighbours(here).get(*looked) else {
                self.leave(here);
                continue;
            };
            *looked += 1;
            match self.visits[next.index()].depth {
                0 if blocked[next.index()] => {}
                0 => {
                    self.stack.push((next, 0));
                    self.unplaced.push(next);
                    let depth = self.stack.len() as u32;
                    self.visits[next.index()] = Visit { depth, low: depth, ..Visit::default() };
                }
                depth => {
                    let visit = &mut self.visits[here.index()];
                    visit.closes_odd_loop |= depth < visit.depth && (visit.depth - depth).is_multiple_of(2);
                    self.lower(here, depth);
                }
            }
        }
        self.visits[start.index()].depth = 0;
        for &(id, gate) in self.placed.iter().rev() {
            self.visits[id.index()].most_moves += self.visits[gate.index()].most_moves;
        }
        self.placed.iter().map(|&(id, _)| (id, self.visits[id.index()].most_moves))
    }

    fn lower(&mut self, id: CellId, depth: u32) {
        let low = &mut self.visits[id.index()].low;
        *low = depth.min(*low);
    }

    /// Backs out of `id`, and closes a block if nothing below it leads above its parent.
    fn leave(&mut self, id: CellId) {
        self.stack.pop();
        let Some(&(gate, _)) = self.stack.last() else { return };
        let (low, gate_depth) = (self.visits[id.index()].low, self.stack.len() as u32);
        if low < gate_depth {
            return self.lower(gate, low);
        }
        let first = self.unplaced.iter().rposition(|&other| other == id).unwrap_or(0);
        let is_unlike = |visit: Visit| (visit.depth - gate_depth) % 2 == 1;
        let block = &self.unplaced[first..];
        let unlike = block.iter().filter(|id| is_unlike(self.visits[id.index()])).count() as u32;
        let like = block.len() as u32 - unlike;
        let has_odd_loop = block.iter().any(|id| self.visits[id.index()].closes_odd_loop);
        for member in self.unplaced.drain(first..) {
            let visit = &mut self.visits[member.index()];
            visit.most_moves = if has_odd_loop {
                like + unlike
            } else if is_unlike(*visit) {
                2 * unlike.min(like + 1) - 1
            } else {
                2 * unlike.min(like)
            };
            self.placed.push((member, gate));
        }
    }
}
