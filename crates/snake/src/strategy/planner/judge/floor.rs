//! What the features need to know of the floor, and of one body on it.

use glam::Vec4;
use tailchaser_grid::{Cell, CellId, Topology};

use crate::{game::Position, strategy::routes::floor_ids};

pub(super) struct Floor {
    pub topology: Topology,
    pub ids: Vec<CellId>,
    /// The side of a square with as many cells.
    pub side: f32,
    /// These have an entry for each id.
    pub sites: Vec<Site>,
}

#[derive(Clone, Copy)]
pub(super) struct Site {
    /// Where it is, in sides. A side that wraps is bent into a ring, which takes two of the coordinates.
    pub point: Vec4,
    /// Its neighbours, in the order of `Direction::ALL`.
    pub around: [CellId; 4],
    pub cell: Cell,
    /// It is 1 on the commoner chessboard colour, and -1 on the other.
    pub colour: i8,
    pub walls_beside: u8,
}

/// A body, with the first move on which each cell may be entered. That is 0 for a free one.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    /// Tail first.
    pub ids: &'a [CellId],
    pub clear: &'a [i32],
}

impl Body<'_> {
    pub fn head(self) -> CellId {
        self.ids[self.ids.len() - 1]
    }
}

impl Floor {
    pub fn new(position: &Position) -> Self {
        let (topology, size, walls) = (position.topology(), position.size(), position.grid().wall_ids());
        let ids: Vec<CellId> = floor_ids(position.grid()).collect();
        let side = (ids.len() as f32).sqrt();
        let is_dark = |cell: Cell| (cell.row + cell.column).is_multiple_of(2);
        let mostly_dark = 2 * position.grid().floor().filter(|&cell| is_dark(cell)).count() >= ids.len();
        let along = |line: u16, lines: u16| {
            let (line, lines) = (f32::from(line), f32::from(lines));
            let zigzag = |from: f32| ((line + from) % lines - lines / 2.0).abs() / side;
            if topology.wraps { [zigzag(0.0), zigzag(lines / 4.0)] } else { [(line - (lines - 1.0) / 2.0) / side, 0.0] }
        };
        let site = |id: CellId| {
            let (cell, around) = (size.cell(id), topology.neighbours(id));
            let ([a, b], [c, d]) = (along(cell.row, size.height()), along(cell.column, size.width()));
            let colour = if is_dark(cell) == mostly_dark { 1 } else { -1 };
            let walls_beside = around.iter().map(|next| u8::from(walls[next.index()])).sum();
            Site { point: [a, b, c, d].into(), around, cell, colour, walls_beside }
        };
        let mut sites = vec![site(ids[0]); size.id_count()];
        ids.iter().for_each(|&id| sites[id.index()] = site(id));
        Self { topology, ids, side, sites }
    }

    #[inline]
    pub fn site(&self, id: CellId) -> &Site {
        &self.sites[id.index()]
    }
}

/// Shares 1 between the two of four `knots` that `value` lies between, so that a histogram has no sharp edges.
pub(super) fn shares(value: f32, knots: [f32; 4]) -> Vec4 {
    let [one, two, three] = [0, 1, 2].map(|at| ((value - knots[at]) / (knots[at + 1] - knots[at])).clamp(0.0, 1.0));
    [1.0 - one, one - two, two - three, three].into()
}

/// The sum of four lanes, in an order that is the same on every machine.
pub(super) fn total(lanes: Vec4) -> f32 {
    lanes.to_array().iter().sum()
}

/// The sums that tell where a set of cells lies, and how widely.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    count: f32,
    sums: Vec4,
    squares: Vec4,
}

impl Moments {
    pub fn of(floor: &Floor, ids: &[CellId]) -> Self {
        let points = ids.iter().map(|&id| floor.site(id).point);
        let (sums, squares) =
            points.fold((Vec4::ZERO, Vec4::ZERO), |(sums, squares), at| (sums + at, squares + at * at));
        Self { count: ids.len().max(1) as f32, sums, squares }
    }

    /// The root mean square of the distances from its cells to another's.
    pub fn distance(&self, other: &Self) -> f32 {
        let (own, theirs) = (1.0 / self.count, 1.0 / other.count);
        let squares = self.squares * own + other.squares * theirs - self.sums * other.sums * (2.0 * own * theirs);
        total(squares).max(0.0).sqrt()
    }
}
