//! The shape of a set of cells, counted 64 cells at a time.

use tailchaser_grid::{CellId, Topology};

/// A set of floor cells, with a bit for each.
pub(super) struct CellSet {
    stride: usize,
    /// The words that cells can be in. Two more follow, so that a window may run past the end.
    used: usize,
    words: Vec<u64>,
    /// Each cell of an edge that wraps, with the one that it stands for, and a bit for each cell that is none of them.
    mirrors: Vec<(CellId, CellId)>,
    real: Vec<u64>,
}

#[derive(Default)]
struct ShapeCounts {
    /// The pairs of cells side by side, and the 2x2 squares.
    links: u32,
    squares: u32,
    /// The cells with no neighbour, with one at most, and in no square.
    lone: u32,
    dead_ends: u32,
    thin: u32,
}

impl CellSet {
    pub fn new(topology: Topology) -> Self {
        let (used, mirrors) = (topology.size.id_count().div_ceil(64), topology.mirrors());
        let mut real = vec![u64::MAX; used + 2];
        mirrors.iter().for_each(|(edge, _)| real[edge.index() / 64] &= !(1 << (edge.index() % 64)));
        Self { stride: topology.size.stride(), used, words: vec![0; used + 2], mirrors, real }
    }

    pub fn clear(&mut self) {
        self.words[..self.used].fill(0);
    }

    fn contains(&self, id: CellId) -> bool {
        self.words[id.index() / 64] >> (id.index() % 64) & 1 == 1
    }

    pub fn insert(&mut self, id: CellId) {
        self.words[id.index() / 64] |= 1 << (id.index() % 64);
    }

    /// The outline of its `count` cells, their regions less their islands, and those that are cramped.
    pub fn shape(&mut self, count: usize) -> [f32; 5] {
        let ShapeCounts { links, squares, lone, dead_ends, thin } = self.counts();
        let [count, links, squares, lone, dead_ends, thin] =
            [count as u32, links, squares, lone, dead_ends, thin].map(|total| total as f32);
        let scale = count.sqrt();
        [
            (2.0 * count - links) / scale - 2.5,
            2.0 * (count - links + squares) / scale,
            4.0 * lone / scale,
            2.0 * dead_ends / scale,
            thin / scale,
        ]
    }

    fn counts(&mut self) -> ShapeCounts {
        for &(edge, real) in &self.mirrors {
            self.words[edge.index() / 64] |= u64::from(self.contains(real)) << (edge.index() % 64);
        }
        let bits = |first| window(&self.words, first);
        let mut counts = ShapeCounts::default();
        for first in (self.stride + 1..64 * self.used - self.stride - 1).step_by(64) {
            let (above, below) = (first - self.stride, first + self.stride);
            let here = bits(first) & window(&self.real, first);
            if here == 0 {
                continue;
            }
            let (up, down) = (bits(above), bits(below));
            let (left, right) = (bits(first - 1), bits(first + 1));
            let square = right & down & bits(below + 1);
            let upper_squares = up & ((left & bits(above - 1)) | (right & bits(above + 1)));
            let any_square = square | upper_squares | (left & down & bits(below - 1));
            let two_neighbours = ((up | down) & (left | right)) | (up & down) | (left & right);
            counts.links += (here & right).count_ones() + (here & down).count_ones();
            counts.squares += (here & square).count_ones();
            counts.lone += (here & !(up | down | left | right)).count_ones();
            counts.dead_ends += (here & !two_neighbours).count_ones();
            counts.thin += (here & !any_square).count_ones();
        }
        counts
    }
}

/// The bits of the 64 cells from `first`.
#[inline]
fn window(words: &[u64], first: usize) -> u64 {
    ((u128::from(words[first / 64 + 1]) << 64 | u128::from(words[first / 64])) >> (first % 64)) as u64
}
