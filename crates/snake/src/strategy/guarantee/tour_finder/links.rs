//! Two links for each floor cell, which part the floor into closed loops.
//!
//! The body's own links are fixed. Finding the rest is a bipartite matching between the two chessboard
//! colours, by augmenting paths. Where an odd side wraps there are no two colours, and a path may meet itself.
//! The search drops any that does, so it may then miss a matching.

use tailchaser_grid::{CellId, Size, Topology};

/// An unused link. This cell is on the edge, so it is never floor.
const LOOSE: CellId = CellId::from_index(0);

#[derive(Clone)]
pub(super) struct Links {
    pub topology: Topology,
    ends: Vec<[CellId; 2]>,
    /// The cells whose links may change: the free ones but the spare, the head and the tail.
    open: Vec<bool>,
    pub spare: Option<CellId>,
}

impl Links {
    pub fn new(topology: Topology) -> Self {
        let size = topology.size;
        Self { topology, ends: vec![[LOOSE; 2]; size.id_count()], open: vec![false; size.id_count()], spare: None }
    }

    /// Links `body`, given tail first, and nothing else.
    pub fn start(&mut self, walls: &[bool], body: &[CellId]) {
        self.ends.fill([LOOSE; 2]);
        self.open.iter_mut().zip(walls).for_each(|(open, wall)| *open = !wall);
        self.spare = None;
        body.windows(2).for_each(|pair| self.link(pair[0], pair[1]));
        body.windows(3).for_each(|three| self.open[three[1].index()] = false);
    }

    /// As `clone_from`, with no allocation.
    pub fn copy(&mut self, other: &Self) {
        self.ends.copy_from_slice(&other.ends);
        self.open.copy_from_slice(&other.open);
        self.spare = other.spare;
    }

    pub fn is_open(&self, id: CellId) -> bool {
        self.open[id.index()]
    }

    pub fn is_short(&self, id: CellId) -> bool {
        self.is_open(id) && self.joins(id, LOOSE)
    }

    /// The links that an open cell is short of.
    pub fn missing(&self, id: CellId) -> usize {
        self.ends[id.index()].iter().filter(|&&end| end == LOOSE).count()
    }

    /// Whether all of an open cell's links may change, so that it is neither head nor tail.
    pub fn is_free(&self, id: CellId) -> bool {
        self.is_open(id) && self.ends[id.index()].iter().all(|&end| end == LOOSE || self.is_open(end))
    }

    pub fn joins(&self, one: CellId, other: CellId) -> bool {
        let [first, second] = self.ends[one.index()];
        (first == other) | (second == other)
    }

    /// The open cells that an open cell is linked to.
    pub fn partners(&self, id: CellId) -> impl DoubleEndedIterator<Item = CellId> + '_ {
        self.ends[id.index()].into_iter().filter(|&end| self.is_open(end))
    }

    pub fn link(&mut self, one: CellId, other: CellId) {
        self.replace(one, LOOSE, other);
        self.replace(other, LOOSE, one);
    }

    pub fn unlink(&mut self, one: CellId, other: CellId) {
        self.replace(one, other, LOOSE);
        self.replace(other, one, LOOSE);
    }

    fn replace(&mut self, id: CellId, old: CellId, new: CellId) {
        let ends = &mut self.ends[id.index()];
        ends[usize::from(ends[0] != old)] = new;
    }

    /// Leaves a free cell out in place of the last spare, and returns what it was linked to.
    pub fn set_spare(&mut self, spare: CellId) -> [CellId; 2] {
        let ends = self.ends[spare.index()];
        ends.into_iter().filter(|&end| end != LOOSE).for_each(|end| self.unlink(spare, end));
        if let Some(old) = self.spare.replace(spare) {
            self.open[old.index()] = true;
        }
        self.open[spare.index()] = false;
        ends
    }

    /// The cells round the loop through `first`, lap after lap.
    pub fn round(&self, first: CellId) -> impl Iterator<Item = CellId> + '_ {
        let steps = std::iter::successors(Some((first, self.ends[first.index()][0])), |&(here, next)| {
            let [one, other] = self.ends[next.index()];
            Some((next, if one == here { other } else { one }))
        });
        steps.map(|(here, _)| here)
    }
}

/// The search for augmenting paths, with its buffers.
pub(super) struct Matcher {
    /// Whether two cells may be linked twice, as a loop of their own. Only a link of the body may need to take
    /// such a domino in: any other could have been led through it.
    pub dominoes: bool,
    /// Each cell that would lose a link, the cell that it would lose it at, and the index of the one that takes it.
    queue: Vec<(CellId, CellId, u32)>,
    seen: Vec<bool>,
}

impl Matcher {
    pub fn new(size: Size) -> Self {
        Self { dominoes: false, queue: Vec::with_capacity(size.id_count()), seen: vec![false; size.id_count()] }
    }

    /// Gives `short` one more link, by changing as few others as it can and never those of `pinned`.
    /// Says whether it could. `first_way` is the index of the direction that it tries first.
    pub fn augment(&mut self, links: &mut Links, short: CellId, pinned: Option<CellId>, first_way: usize) -> bool {
        self.queue.clear();
        self.queue.push((short, LOOSE, 0));
        self.seen[short.index()] = true;
        if let Some(pinned) = pinned {
            self.seen[pinned.index()] = true;
        }
        let found = self.search(links, first_way);
        for id in self.queue.iter().map(|&(id, ..)| id).chain(pinned) {
            self.seen[id.index()] = false;
        }
        let Some((mut index, mut gained)) = found else { return false };
        loop {
            let (id, lost, taker) = self.queue[index];
            if lost == LOOSE {
                links.link(id, gained);
                return true;
            }
            links.unlink(id, lost);
            links.link(id, gained);
            (index, gained) = (taker as usize, lost);
        }
    }

    /// The cells that the last search looked at.
    pub fn looked_at(&self) -> usize {
        self.queue.len()
    }

    /// The index of the first cell in the queue that can link to a short one, and that one.
    fn search(&mut self, links: &Links, first_way: usize) -> Option<(usize, CellId)> {
        let mut index = 0;
        while let Some(&(here, ..)) = self.queue.get(index) {
            let around = links.topology.neighbours(here);
            for next in (0..4).map(|turn| around[turn ^ first_way]) {
                if !links.is_open(next) || (!self.dominoes && links.joins(here, next)) {
                    continue;
                }
                if self.seen[next.index()] && self.meets_itself(links, index, next) {
                    continue;
                }
                if links.is_short(next) {
                    return Some((index, next));
                }
                for loser in links.partners(next) {
                    if !std::mem::replace(&mut self.seen[loser.index()], true) {
                        self.queue.push((loser, next, index as u32));
                    }
                }
            }
            index += 1;
        }
        None
    }

    /// Whether `id` is on the path to this index of the queue. It may end where it began, if that lacks both links.
    #[cold]
    fn meets_itself(&self, links: &Links, index: usize, id: CellId) -> bool {
        let mut path = std::iter::successors(Some(index), |&index| (index > 0).then(|| self.queue[index].2 as usize));
        links.missing(id) < 2 && path.any(|index| self.queue[index].0 == id)
    }
}
