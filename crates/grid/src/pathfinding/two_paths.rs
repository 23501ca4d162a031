//! Two paths from one cell that share no other cell: a flow of two through cells that each carry one.
//!
//! The first path is a shortest one. The second is searched for with the right to walk backwards
//! along the first, which hands that stretch over and reroutes the first. By Menger's theorem this
//! fails only when a single cell cuts the source off from both ends.

use crate::{Spot, Surface};

/// One half of a cell. Flow enters at the first half and leaves at the second, and only one path may
/// pass between them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
struct Half {
    spot: Spot,
    leaving: bool,
}

impl Half {
    fn entry(spot: Spot) -> Self {
        Self { spot, leaving: false }
    }

    fn exit(spot: Spot) -> Self {
        Self { spot, leaving: true }
    }

    fn index(self) -> usize {
        2 * self.spot.index() + usize::from(self.leaving)
    }
}

/// The search, with its buffers.
#[derive(Debug, Default)]
pub struct TwoPaths {
    /// For each spot on a path, its neighbour on that path towards the source.
    upstream: Vec<Option<Spot>>,
    came_from: Vec<Option<Half>>,
    queue: Vec<Half>,
}

impl TwoPaths {
    /// Whether `source` has disjoint paths over unblocked spots to both `ends`, which are blocked.
    pub fn find(&mut self, surface: Surface, blocked: &[bool], source: Spot, ends: [Spot; 2]) -> bool {
        self.upstream.clear();
        self.upstream.resize(blocked.len(), None);
        ends.into_iter().all(|end| {
            surface.specialised(
                #[inline(always)]
                |surface| self.augment(surface, blocked, source, end),
            )
        })
    }

    /// After a successful [`find`](Self::find), the path from `end` to the source, without `end`.
    pub fn path_from(&self, end: Spot) -> impl Iterator<Item = Spot> + '_ {
        std::iter::successors(Some(end), |spot| self.upstream[spot.index()]).skip(1)
    }

    #[inline(always)]
    fn augment(&mut self, surface: Surface, blocked: &[bool], source: Spot, end: Spot) -> bool {
        self.came_from.clear();
        self.came_from.resize(2 * blocked.len(), None);
        self.queue.clear();
        self.queue.reserve(2 * blocked.len());
        self.queue.push(Half::exit(source));
        let mut next = 0;
        while let Some(&here) = self.queue.get(next) {
            next += 1;
            if here.spot == end {
                self.reroute(here);
                return true;
            }
            let upstream = self.upstream[here.spot.index()];
            if !here.leaving {
                // A cell that the first path uses can only be left backwards along that path.
                self.visit(here, Half::exit(upstream.unwrap_or(here.spot)), source);
                continue;
            }
            for neighbour in surface.neighbours(here.spot) {
                let is_end = neighbour == end;
                let taken_over = self.upstream[neighbour.index()].is_some();
                if is_end || taken_over || !blocked[neighbour.index()] {
                    self.visit(here, Half::entry(neighbour), source);
                }
            }
            if upstream.is_some() {
                self.visit(here, Half::entry(here.spot), source);
            }
        }
        false
    }

    fn visit(&mut self, from: Half, to: Half, source: Spot) {
        if to.spot != source && self.came_from[to.index()].is_none() {
            self.came_from[to.index()] = Some(from);
            self.queue.push(to);
        }
    }

    /// Sends one more path along the search's way to `last`.
    fn reroute(&mut self, mut last: Half) {
        while let Some(from) = self.came_from[last.index()] {
            if !last.leaving {
                self.upstream[last.spot.index()] = Some(from.spot).filter(|&spot| spot != last.spot);
            }
            last = from;
        }
    }
}
