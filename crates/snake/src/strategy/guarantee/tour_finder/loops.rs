//! Splicing loops into one.
//!
//! Where two loops have parallel links on a unit square, swapping those for the square's other two sides
//! makes one loop a detour of the other. That keeps the order of both.

use tailchaser_grid::{CellId, Size};

use super::links::Links;
use crate::strategy::guarantee::tour::root;

const UNLABELLED: u32 = u32::MAX;

pub(super) struct Loops {
    /// For each cell on a loop, the number that its loop had before any splice.
    labels: Vec<u32>,
    /// A union-find forest over those numbers.
    parents: Vec<u32>,
    pub count: usize,
}

impl Loops {
    pub fn new(size: Size) -> Self {
        Self { labels: vec![UNLABELLED; size.id_count()], parents: Vec::with_capacity(size.area() / 2), count: 0 }
    }

    /// Finds the loops of `links`, which must be complete.
    pub fn label(&mut self, links: &Links, floor: &[CellId]) {
        self.labels.fill(UNLABELLED);
        self.parents.clear();
        for &first in floor {
            if self.labels[first.index()] == UNLABELLED && Some(first) != links.spare {
                let label = self.parents.len() as u32;
                self.parents.push(label);
                for id in links.round(first) {
                    if std::mem::replace(&mut self.labels[id.index()], label) == label {
                        break;
                    }
                }
            }
        }
        self.count = self.parents.len();
    }

    /// Whether two cells lie on different loops.
    pub fn are_apart(&mut self, one: CellId, other: CellId) -> bool {
        let (ours, theirs) = (self.labels[one.index()], self.labels[other.index()]);
        ours != theirs
            && ours != UNLABELLED
            && theirs != UNLABELLED
            && root(&mut self.parents, ours) != root(&mut self.parents, theirs)
    }

    /// Makes every splice that it can, among links whose cells are all `allowed`. Returns the sweeps that took.
    pub fn splice(&mut self, links: &mut Links, floor: &[CellId], allowed: impl Fn(&Links, CellId) -> bool) -> usize {
        let (topology, mut sweeps, mut before) = (links.topology, 0, usize::MAX);
        while self.count > 1 && self.count < before {
            (sweeps, before) = (sweeps + 1, self.count);
            for &corner in floor {
                let [_, below, _, right] = topology.neighbours(corner);
                let opposite = CellId::from_index(below.index() + right.index() - corner.index());
                for square @ [a, b, c, d] in [[corner, right, below, opposite], [corner, below, right, opposite]] {
                    if self.are_apart(a, c)
                        && links.joins(a, b)
                        && links.joins(c, d)
                        && square.iter().all(|&id| allowed(links, id))
                    {
                        links.unlink(a, b);
                        links.unlink(c, d);
                        links.link(a, c);
                        links.link(b, d);
                        let [ours, theirs] = [a, c].map(|id| root(&mut self.parents, self.labels[id.index()]));
                        self.parents[ours.max(theirs) as usize] = ours.min(theirs);
                        self.count -= 1;
                    }
                }
            }
        }
        sweeps
    }
}
