//! Two paths from one cell that share no other cell: a flow of two through cells that each carry one.
//!
//! The first path is a shortest one. The second is searched for with the right to walk backwards
//! along the first, which hands that stretch over and reroutes the first. By Menger's theorem this
//! fails only when a single cell cuts the source off from both ends.

use crate::{CellId, Topology};

/// One half of a cell. Flow enters at the first half and leaves at the second, and only one path may
/// pass between them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
struct Half {
    id: CellId,
    leaving: bool,
}

impl Half {
    fn entry(id: CellId) -> Self {
        Self { id, leaving: false }
    }

    fn exit(id: CellId) -> Self {
        Self { id, leaving: true }
    }

    fn index(self) -> usize {
        2 * self.id.index() + usize::from(self.leaving)
    }
}

/// The search, with its buffers.
#[derive(Debug, Default)]
pub struct TwoPaths {
    /// For each cell on a path, its neighbour on that path towards the source.
    upstream: Vec<Option<CellId>>,
    came_from: Vec<Option<Half>>,
    queue: Vec<Half>,
}

impl TwoPaths {
    /// Whether `source` has disjoint paths over unblocked cells to both `ends`, which are blocked.
    pub fn find(&mut self, topology: Topology, blocked: &[bool], source: CellId, ends: [CellId; 2]) -> bool {
        self.upstream.clear();
        self.upstream.resize(blocked.len(), None);
        ends.into_iter().all(|end| {
            topology.specialised(
                #[inline(always)]
                |topology| self.augment(topology, blocked, source, end),
            )
        })
    }

    /// After a successful [`find`](Self::find), the path from `end` to the source, without `end`.
    #[inline]
    pub fn path_from(&self, end: CellId) -> impl Iterator<Item = CellId> + '_ {
        std::iter::successors(Some(end), |id| self.upstream[id.index()]).skip(1)
    }

    #[inline(always)]
    fn augment(&mut self, topology: Topology, blocked: &[bool], source: CellId, end: CellId) -> bool {
        self.came_from.clear();
        self.came_from.resize(2 * blocked.len(), None);
        self.queue.clear();
        self.queue.reserve(2 * blocked.len());
        self.queue.push(Half::exit(source));
        let mut next = 0;
        while let Some(&here) = self.queue.get(next) {
            next += 1;
            if here.id == end {
                self.reroute(here);
                return true;
            }
            let upstream = self.upstream[here.id.index()];
            if !here.leaving {
                // A cell that the first path uses can only be left backwards along that path.
                self.visit(here, Half::exit(upstream.unwrap_or(here.id)), source);
                continue;
            }
            for neighbour in topology.neighbours(here.id) {
                let is_end = neighbour == end;
                let taken_over = self.upstream[neighbour.index()].is_some();
                if is_end || taken_over || !blocked[neighbour.index()] {
                    self.visit(here, Half::entry(neighbour), source);
                }
            }
            if upstream.is_some() {
                self.visit(here, Half::entry(here.id), source);
            }
        }
        false
    }

    fn visit(&mut self, from: Half, to: Half, source: CellId) {
        if to.id != source && self.came_from[to.index()].is_none() {
            self.came_from[to.index()] = Some(from);
            self.queue.push(to);
        }
    }

    /// Sends one more path along the path that the search took to `last`.
    fn reroute(&mut self, mut last: Half) {
        while let Some(from) = self.came_from[last.index()] {
            if !last.leaving {
                self.upstream[last.id.index()] = Some(from.id).filter(|&id| id != last.id);
            }
            last = from;
        }
    }
}
