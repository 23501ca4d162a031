use super::{Cell, CellId, Direction, Size};

/// Which cells of a rectangle are neighbours. If it wraps, each edge is joined to the opposite one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    /// The width and height.
    pub size: Size,
    /// If it wraps, both sides must be at least 3, so that a cell's four neighbours differ.
    pub wraps: bool,
}

impl Topology {
    /// One that does not wrap.
    #[inline]
    pub const fn flat(size: Size) -> Self {
        Self { size, wraps: false }
    }

    /// Runs a hot loop, which is compiled once for flat and once for wrapping grids if it is `#[inline(always)]`.
    #[inline(always)]
    pub fn specialised<T>(self, mut work: impl FnMut(Self) -> T) -> T {
        if self.wraps { work(Self { wraps: true, ..self }) } else { work(Self::flat(self.size)) }
    }

    /// The cell next to one that is not on the edge.
    #[inline]
    pub fn step(self, id: CellId, direction: Direction) -> CellId {
        if self.wraps { self.wrapped_neighbours(id)[direction as usize] } else { self.size.step(id, direction) }
    }

    /// The cells round one that is not on the edge, in the order of [`Direction::ALL`].
    #[inline]
    pub fn neighbours(self, id: CellId) -> [CellId; 4] {
        self.neighbour_indices(id).map(CellId::from_index)
    }

    /// The same as indices, which saves the tightest loop a conversion.
    #[inline]
    pub(crate) fn neighbour_indices(self, id: CellId) -> [usize; 4] {
        let (index, stride) = (id.index(), self.size.stride());
        if self.wraps {
            self.wrapped_neighbours(id).map(CellId::index)
        } else {
            // Indexing checks these, so an overflow check would only cost time.
            [index.wrapping_sub(stride), index + stride, index.wrapping_sub(1), index + 1]
        }
    }

    /// Out of line, so that it does not crowd the code for a flat grid.
    #[inline(never)]
    fn wrapped_neighbours(self, id: CellId) -> [CellId; 4] {
        let (index, stride, at) = (id.index(), self.size.stride(), CellId::from_index);
        let (Cell { row, column }, width, height) = (self.size.cell(id), self.size.width(), self.size.height());
        let (across, down) = (usize::from(width - 1), usize::from(height - 1) * stride);
        [
            at(if row == 0 { index + down } else { index - stride }),
            at(if row == height - 1 { index - down } else { index + stride }),
            at(if column == 0 { index + across } else { index - 1 }),
            at(if column == width - 1 { index - across } else { index + 1 }),
        ]
    }

    /// The [`neighbours`](Self::neighbours), each with its direction.
    #[inline]
    pub fn around(self, id: CellId) -> [(Direction, CellId); 4] {
        let ids = self.neighbours(id);
        Direction::ALL.map(|direction| (direction, ids[direction as usize]))
    }

    /// Whether two cells that are not on the edge are neighbours.
    #[inline]
    pub fn beside(self, one: CellId, other: CellId) -> bool {
        let gap = one.index().abs_diff(other.index());
        gap == 1 || gap == self.size.stride() || (self.wraps && self.wrapped_neighbours(one).contains(&other))
    }

    /// The index in [`Direction::ALL`] of the move from a cell to its neighbour.
    #[inline]
    pub fn way(self, from: CellId, to: CellId) -> usize {
        let (gap, stride) = (from.index().abs_diff(to.index()), self.size.stride());
        let crosses_edge = self.wraps && gap != 1 && gap != stride;
        2 * usize::from(gap < stride) + usize::from((to.index() > from.index()) != crosses_edge)
    }

    /// The direction from one cell to another, if they are neighbours.
    #[inline]
    pub fn direction(self, from: CellId, to: CellId) -> Option<Direction> {
        self.neighbours(from).iter().position(|&id| id == to).map(|index| Direction::ALL[index])
    }

    /// Whether three cells in a row make no turn.
    #[inline]
    pub fn is_straight(self, first: CellId, middle: CellId, last: CellId) -> bool {
        first.index() + last.index() == 2 * middle.index()
            || (self.wraps && self.way(first, middle) == self.way(middle, last))
    }

    /// Whether every move changes chessboard colour. One that wraps round an odd side does not.
    #[inline]
    pub fn is_chequered(self) -> bool {
        !self.wraps || (self.size.width() | self.size.height()).is_multiple_of(2)
    }

    /// If it wraps, each cell of the edge with the one that it stands for. Copying those to the edge lets a loop
    /// find every neighbour at a fixed offset.
    pub fn mirrors(self) -> Vec<(CellId, CellId)> {
        let (stride, width, height) = (self.size.stride(), self.size.width().into(), self.size.height().into());
        let inward = |line: usize, count: usize| (line + count - 1) % count + 1;
        let real = |index: usize| inward(index / stride, height) * stride + inward(index % stride, width);
        let edge = (0..self.size.id_count()).filter(|&index| self.wraps && real(index) != index);
        edge.map(|index| (CellId::from_index(index), CellId::from_index(real(index)))).collect()
    }

    /// The cell next to `cell`, unless either lies outside.
    #[inline]
    pub fn neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let size = Some(self.size).filter(|size| size.contains(cell))?;
        size.neighbour(cell, direction).or_else(|| self.wraps.then(|| size.cell(self.step(size.id(cell), direction))))
    }

    /// The direction from one cell to another, if they are neighbours.
    #[inline]
    pub fn direction_between(self, from: Cell, to: Cell) -> Option<Direction> {
        from.direction_to(to).or_else(|| Direction::ALL.into_iter().find(|&one| self.neighbour(from, one) == Some(to)))
    }

    /// The number of moves between two cells that lie inside, with nothing in the way.
    #[inline]
    pub fn distance(self, one: Cell, other: Cell) -> u32 {
        if !self.wraps {
            return one.distance(other);
        }
        let shorter = |gap: u16, side: u16| u32::from(gap.min(side - gap));
        shorter(one.row.abs_diff(other.row), self.size.height())
            + shorter(one.column.abs_diff(other.column), self.size.width())
    }
}
