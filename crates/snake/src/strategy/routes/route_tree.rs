//! The routes of a beam search: where each came from, and the marks that it has left on the board.
//!
//! Each living route owns a table of marks. Its first child inherits the table. Any other takes that of
//! a route that died, and copies just the chunks that either may have written to since they parted, so a
//! fork costs what the routes have lately covered and not the size of the board.

use tailchaser_grid::CellId;

/// The marks in a chunk: one cache line.
const CHUNK: usize = 32;
/// The moves in an epoch, and the epochs that are remembered.
const EPOCH: usize = 16;
const EPOCHS: usize = 8;
/// No living route has this ancestor.
const DEAD: u16 = u16::MAX;

/// A route's parent in the step before, and which of up to four moves it then made.
#[derive(Clone, Copy, Default)]
pub(in crate::strategy) struct Branch(u16);

impl Branch {
    pub fn new(parent: usize, choice: usize) -> Self {
        Self((parent << 2 | choice) as u16)
    }

    pub fn parent(self) -> usize {
        usize::from(self.0 >> 2)
    }

    pub fn choice(self) -> usize {
        usize::from(self.0 & 3)
    }
}

/// A route that has reached a food.
#[derive(Clone, Copy)]
pub(in crate::strategy) struct FinishedRoute<Cost> {
    pub cost: Cost,
    pub food: CellId,
    pub moves: usize,
    pub last: Branch,
}

impl<Cost: PartialOrd> FinishedRoute<Cost> {
    /// Takes its place, if it earns one, in a list of the `most` cheapest.
    pub fn enter(self, cheapest: &mut Vec<Self>, most: usize) {
        cheapest.insert(cheapest.partition_point(|other| other.cost <= self.cost), self);
        cheapest.truncate(most);
    }
}

pub(in crate::strategy) struct RouteTree {
    marks: Vec<u16>,
    table_length: usize,
    /// For each table, a bit for each chunk that may hold a mark.
    written: Vec<u64>,
    written_length: usize,
    /// For each table, its route's index at the start of each epoch, latest first.
    ancestors: Vec<[u16; EPOCHS]>,
    /// For each word of `written`, the chunks that any route has marked: first in this epoch, then in the one,
    /// two and so on before it. The last entry has every chunk.
    lately: Vec<[u64; EPOCHS + 1]>,
    /// The table of each living route.
    tables: Vec<u16>,
    next_tables: Vec<u16>,
    spare_tables: Vec<u16>,
    has_child: Vec<bool>,
    forks: Vec<u16>,
    branches: Vec<Branch>,
    /// Where each step's routes begin in `branches`.
    steps: Vec<u32>,
}

impl RouteTree {
    /// Room for `width` routes at once, of up to `depth` moves, that mark up to `sites` sites.
    pub fn new(width: usize, depth: usize, sites: usize) -> Self {
        let chunks = sites.div_ceil(CHUNK);
        Self {
            marks: vec![0; width * chunks * CHUNK],
            table_length: chunks * CHUNK,
            written: vec![0; width * chunks.div_ceil(64)],
            written_length: chunks.div_ceil(64),
            ancestors: vec![[DEAD; EPOCHS]; width],
            lately: vec![[0; EPOCHS + 1]; chunks.div_ceil(64)],
            tables: Vec::with_capacity(width),
            next_tables: Vec::with_capacity(width),
            spare_tables: Vec::with_capacity(width + 1),
            has_child: vec![false; width],
            forks: vec![0; width + 1],
            branches: Vec::with_capacity(width * depth),
            steps: Vec::with_capacity(depth),
        }
    }

    /// Starts again from one route, with no move and no mark.
    pub fn reset(&mut self) {
        self.marks[..self.table_length].fill(0);
        self.written[..self.written_length].fill(0);
        self.ancestors.fill([DEAD; EPOCHS]);
        self.ancestors[0] = [0; EPOCHS];
        self.lately.fill([u64::MAX; EPOCHS + 1]);
        self.tables.clear();
        self.tables.push(0);
        self.spare_tables.clear();
        self.spare_tables.extend((1..self.has_child.len() as u16).rev());
        self.branches.clear();
        self.steps.clear();
    }

    /// The moves that each living route has made.
    pub fn depth(&self) -> usize {
        self.steps.len()
    }

    /// A living route's marks, which are 0 where it has made none.
    #[inline]
    pub fn marks(&self, route: usize) -> &[u16] {
        &self.marks[usize::from(self.tables[route]) * self.table_length..][..self.table_length]
    }

    #[inline]
    pub fn mark(&mut self, route: usize, site: usize, mark: u16) {
        let table = usize::from(self.tables[route]);
        self.marks[table * self.table_length + site] = mark;
        self.written[table * self.written_length + site / CHUNK / 64] |= 1 << (site / CHUNK % 64);
        self.lately[site / CHUNK / 64][0] |= 1 << (site / CHUNK % 64);
    }

    /// Replaces the living routes with these children of theirs.
    pub fn grow(&mut self, children: &[Branch]) {
        if self.depth().is_multiple_of(EPOCH) {
            self.begin_epoch();
        }
        self.steps.push(self.branches.len() as u32);
        self.branches.extend_from_slice(children);

        // These loops count instead of branching: which routes fork or die is unpredictable.
        let mut forks = 0;
        self.next_tables.clear();
        self.next_tables.extend(children.iter().enumerate().map(|(child, branch)| {
            self.forks[forks] = child as u16;
            forks += usize::from(std::mem::replace(&mut self.has_child[branch.parent()], true));
            self.tables[branch.parent()]
        }));
        let mut spare = self.spare_tables.len();
        self.spare_tables.resize(spare + self.tables.len() + 1, 0);
        for (&table, has_child) in self.tables.iter().zip(&mut self.has_child) {
            self.spare_tables[spare] = table;
            spare += usize::from(!std::mem::take(has_child));
        }
        // Routes stand in the order of their family tree. Last to last, each fork gets a near relative's table.
        for fork in (0..forks).rev() {
            spare -= 1;
            let copy = self.spare_tables[spare];
            let original = std::mem::replace(&mut self.next_tables[usize::from(self.forks[fork])], copy);
            self.copy_table(original.into(), copy.into());
        }
        self.spare_tables.truncate(spare);
        std::mem::swap(&mut self.tables, &mut self.next_tables);
    }

    /// The choices, last first, of the route that had this index after `depth` moves.
    pub fn choices_back(&self, depth: usize, mut route: usize) -> impl Iterator<Item = usize> + '_ {
        self.steps[..depth].iter().rev().map(move |&start| {
            let branch = self.branches[start as usize + route];
            route = branch.parent();
            branch.choice()
        })
    }

    /// The choices of a finished route, last first.
    pub fn choices_of<Cost>(&self, route: FinishedRoute<Cost>) -> impl Iterator<Item = usize> + '_ {
        std::iter::once(route.last.choice()).chain(self.choices_back(route.moves - 1, route.last.parent()))
    }

    fn begin_epoch(&mut self) {
        for ancestors in &mut self.ancestors {
            ancestors.copy_within(..EPOCHS - 1, 1);
            ancestors[0] = DEAD;
        }
        for (route, &table) in self.tables.iter().enumerate() {
            self.ancestors[usize::from(table)][0] = route as u16;
        }
        for lately in &mut self.lately {
            for epoch in (1..EPOCHS).rev() {
                lately[epoch] = lately[epoch - 1] | lately[0];
            }
            lately[0] = 0;
        }
    }

    #[inline]
    fn copy_table(&mut self, from: usize, to: usize) {
        let (chunks, _) = self.marks.as_chunks_mut::<CHUNK>();
        let table_chunks = self.table_length / CHUNK;
        let (ours, theirs) = (self.ancestors[from], self.ancestors[to]);
        // Routes that share an ancestor share all earlier ones.
        let epochs_apart = (0..EPOCHS).filter(|&epoch| ours[epoch] != theirs[epoch]).count();
        self.ancestors[to] = ours;
        for word in 0..self.written_length {
            let written = self.written[from * self.written_length + word];
            let mut stale = written | std::mem::replace(&mut self.written[to * self.written_length + word], written);
            stale &= self.lately[word][0] | self.lately[word][epochs_apart];
            while stale != 0 {
                let chunk = word * 64 + stale.trailing_zeros() as usize;
                chunks[to * table_chunks + chunk] = chunks[from * table_chunks + chunk];
                stale &= stale - 1;
            }
        }
    }
}
