use crate::{Cell, CellId, Direction, Grid, Size, Topology};

const UNREACHED: u32 = u32::MAX;
const BLOCKED: u32 = u32::MAX - 1;

/// The number of moves from a source to each cell that it can reach, by breadth-first search.
///
/// ```
/// use tailchaser_grid::{Cell, Grid, pathfinding::DistanceField};
///
/// let mut grid = Grid::open("3x3".parse()?);
/// grid.set_wall(Cell::new(0, 1), true);
/// let field = DistanceField::new(&grid, Cell::new(0, 0));
/// assert_eq!(field.distance(Cell::new(0, 2)), Some(4));
/// assert_eq!(field.distance(Cell::new(0, 1)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DistanceField {
    topology: Topology,
    distances: Vec<u32>,
    /// The reached cells, nearest first, in `queue[..reached]`.
    queue: Vec<CellId>,
    reached: usize,
}

impl Default for DistanceField {
    /// A field that reaches nothing, to be [`reset`](Self::reset) before each search.
    fn default() -> Self {
        let size = Size::clamped(1, 1);
        Self {
            topology: Topology::flat(size),
            distances: vec![BLOCKED; size.id_count()],
            queue: Vec::new(),
            reached: 0,
        }
    }
}

impl DistanceField {
    /// Spreads from `source` over the floor of `grid`. A source in a wall reaches nothing.
    pub fn new(grid: &Grid, source: Cell) -> Self {
        Self::over(grid, Topology::flat(grid.size()), source)
    }

    /// The same, on a topology that may wrap.
    pub fn over(grid: &Grid, topology: Topology, source: Cell) -> Self {
        let mut field = Self::default();
        field.reset(topology, grid.wall_ids());
        if !grid.is_wall(source) {
            field.spread(&[grid.size().id(source)], &[]);
        }
        field
    }

    /// The moves between the source and `cell`, if there is a path.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.topology.size.contains(cell).then(|| self.at(self.topology.size.id(cell)))?
    }

    /// The cells that were reached, in the order that the search met them: a flood fill.
    pub fn reached(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + '_ {
        self.queue[..self.reached].iter().map(|&id| self.topology.size.cell(id))
    }

    /// A shortest path from `cell` to the source, without `cell` itself. It is empty if there is none.
    ///
    /// `cell` may be a wall, as a snake's head is. Ties go up, down, left, right.
    pub fn path_from(&self, cell: Cell) -> Vec<Cell> {
        if !self.topology.size.contains(cell) {
            return Vec::new();
        }
        self.descend(self.topology.size.id(cell)).map(|id| self.topology.size.cell(id)).collect()
    }

    /// Forgets the last search and takes the obstacles for the next, which include the edge.
    pub fn reset(&mut self, topology: Topology, blocked: &[bool]) {
        self.topology = topology;
        self.reached = 0;
        self.distances.clear();
        self.distances.extend(blocked.iter().map(|&blocked| UNREACHED - u32::from(blocked)));
        self.queue.resize(blocked.len(), CellId::default());
    }

    /// Makes room for searches of this size, so that none of them allocates.
    pub fn reserve(&mut self, size: Size) {
        self.distances.reserve(size.id_count().saturating_sub(self.distances.len()));
        self.queue.reserve(size.id_count().saturating_sub(self.queue.len()));
    }

    /// Adds or removes one obstacle before a search.
    #[inline]
    pub fn set_blocked(&mut self, id: CellId, blocked: bool) {
        self.distances[id.index()] = if blocked { BLOCKED } else { UNREACHED };
    }

    /// Spreads from `sources`, which may be obstacles, until every one of `targets` has its
    /// distance. With no targets it spreads as far as it can.
    ///
    /// Every cell nearer than the farthest target has its distance by then, so ties are not lost.
    pub fn spread(&mut self, sources: &[CellId], targets: &[CellId]) {
        self.topology.specialised(
            #[inline(always)]
            |topology| self.spread_over(topology, sources, targets),
        );
    }

    #[inline(always)]
    fn spread_over(&mut self, topology: Topology, sources: &[CellId], targets: &[CellId]) {
        let (distances, queue) = (&mut self.distances[..], &mut self.queue[..]);
        for (queued, &source) in queue.iter_mut().zip(sources) {
            (distances[source.index()], *queued) = (0, source);
        }
        let (mut next, mut end, mut distance) = (0, sources.len(), 0);
        while next < end {
            let done = targets.iter().all(|target| distances[target.index()] != UNREACHED);
            if done && !targets.is_empty() {
                break;
            }
            distance += 1;
            let (wave, rest) = queue[next..].split_at_mut(end - next);
            let mut slots = rest.iter_mut();
            let room = slots.len();
            for &here in &*wave {
                for neighbour in topology.neighbour_indices(here) {
                    if distances[neighbour] == UNREACHED
                        && let Some(slot) = slots.next()
                    {
                        (distances[neighbour], *slot) = (distance, CellId::from_index(neighbour));
                    }
                }
            }
            (next, end) = (end, end + room - slots.len());
        }
        self.reached = end;
    }

    /// The [`distance`](Self::distance) of a cell, by its id.
    #[inline]
    pub fn at(&self, id: CellId) -> Option<u32> {
        Some(self.distances[id.index()]).filter(|&distance| distance < BLOCKED)
    }

    /// The step from `id` to its neighbour nearest the source, unless `id` is the source.
    #[inline]
    pub fn downhill(&self, id: CellId) -> Option<(Direction, CellId)> {
        let mut lowest = self.distances[id.index()].min(BLOCKED);
        let mut best = None;
        for (direction, next) in self.topology.around(id) {
            if self.distances[next.index()] < lowest {
                lowest = self.distances[next.index()];
                best = Some((direction, next));
            }
        }
        best
    }

    /// The cells of [`path_from`](Self::path_from).
    #[inline]
    pub fn descend(&self, from: CellId) -> impl Iterator<Item = CellId> + '_ {
        std::iter::successors(Some(from), |&id| Some(self.downhill(id)?.1)).skip(1)
    }
}
