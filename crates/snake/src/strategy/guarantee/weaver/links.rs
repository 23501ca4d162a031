//! Two links for each floor cell, which part the floor into closed loops.
//!
//! The body's own links are fixed. Finding the rest is a bipartite matching between the two chessboard
//! colours, by augmenting paths. Where an odd side wraps there are no two colours, and a path may meet itself.
//! The search drops any that does, so it may then miss a matching.

use tailchaser_grid::{Size, Spot, Surface};

use crate::strategy::routes::Noise;

/// An unused link. This spot is on the edge, so it is never floor.
const LOOSE: Spot = Spot::from_index(0);

#[derive(Clone)]
pub(super) struct Links {
    pub surface: Surface,
    ends: Vec<[Spot; 2]>,
    /// The spots whose links may change: the free ones but the spare, the head and the tail.
    open: Vec<bool>,
    pub spare: Option<Spot>,
}

impl Links {
    pub fn new(surface: Surface) -> Self {
        let size = surface.size;
        Self { surface, ends: vec![[LOOSE; 2]; size.spot_count()], open: vec![false; size.spot_count()], spare: None }
    }

    /// Links `body`, given tail first, and nothing else.
    pub fn start(&mut self, walls: &[bool], body: &[Spot]) {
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

    pub fn is_open(&self, spot: Spot) -> bool {
        self.open[spot.index()]
    }

    pub fn is_short(&self, spot: Spot) -> bool {
        self.is_open(spot) && self.joins(spot, LOOSE)
    }

    /// The links that an open spot is short of.
    pub fn missing(&self, spot: Spot) -> usize {
        self.ends[spot.index()].iter().filter(|&&end| end == LOOSE).count()
    }

    /// Whether all of an open spot's links may change, so that it is neither head nor tail.
    pub fn is_free(&self, spot: Spot) -> bool {
        self.is_open(spot) && self.ends[spot.index()].iter().all(|&end| end == LOOSE || self.is_open(end))
    }

    pub fn joins(&self, one: Spot, other: Spot) -> bool {
        let [first, second] = self.ends[one.index()];
        (first == other) | (second == other)
    }

    /// The open spots that an open spot is linked to.
    pub fn partners(&self, spot: Spot) -> impl DoubleEndedIterator<Item = Spot> + '_ {
        self.ends[spot.index()].into_iter().filter(|&end| self.is_open(end))
    }

    pub fn link(&mut self, one: Spot, other: Spot) {
        self.replace(one, LOOSE, other);
        self.replace(other, LOOSE, one);
    }

    pub fn unlink(&mut self, one: Spot, other: Spot) {
        self.replace(one, other, LOOSE);
        self.replace(other, one, LOOSE);
    }

    fn replace(&mut self, spot: Spot, old: Spot, new: Spot) {
        let ends = &mut self.ends[spot.index()];
        ends[usize::from(ends[0] != old)] = new;
    }

    /// Leaves a free spot out in place of the last spare, and returns what it was linked to.
    pub fn set_spare(&mut self, spare: Spot) -> [Spot; 2] {
        let ends = self.ends[spare.index()];
        ends.into_iter().filter(|&end| end != LOOSE).for_each(|end| self.unlink(spare, end));
        if let Some(old) = self.spare.replace(spare) {
            self.open[old.index()] = true;
        }
        self.open[spare.index()] = false;
        ends
    }

    /// The spots round the loop through `first`, lap after lap.
    pub fn round(&self, first: Spot) -> impl Iterator<Item = Spot> + '_ {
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
    /// Each spot that would lose a link, the spot that it would lose it at, and the index of the one that takes it.
    queue: Vec<(Spot, Spot, u32)>,
    seen: Vec<bool>,
}

impl Matcher {
    pub fn new(size: Size) -> Self {
        Self { dominoes: false, queue: Vec::with_capacity(size.spot_count()), seen: vec![false; size.spot_count()] }
    }

    /// Gives `short` one more link, by changing as few others as it can and never those of `pinned`.
    /// Says whether it could, and adds the spots that it looked at to `looked`.
    pub fn augment(
        &mut self,
        links: &mut Links,
        short: Spot,
        pinned: Option<Spot>,
        noise: &mut Noise,
        looked: &mut usize,
    ) -> bool {
        self.queue.clear();
        self.queue.push((short, LOOSE, 0));
        self.seen[short.index()] = true;
        if let Some(pinned) = pinned {
            self.seen[pinned.index()] = true;
        }
        let found = self.search(links, noise.below(4));
        for spot in self.queue.iter().map(|&(spot, ..)| spot).chain(pinned) {
            self.seen[spot.index()] = false;
        }
        *looked += self.queue.len();
        let Some((mut index, mut gained)) = found else { return false };
        loop {
            let (spot, lost, taker) = self.queue[index];
            if lost == LOOSE {
                links.link(spot, gained);
                return true;
            }
            links.unlink(spot, lost);
            links.link(spot, gained);
            (index, gained) = (taker as usize, lost);
        }
    }

    /// The index of the first spot in the queue that can link to a short one, and that one.
    fn search(&mut self, links: &Links, first_way: usize) -> Option<(usize, Spot)> {
        let mut index = 0;
        while let Some(&(here, ..)) = self.queue.get(index) {
            let around = links.surface.neighbours(here);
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

    /// Whether `spot` is on the path to this index of the queue. It may end where it began, if that lacks both links.
    #[cold]
    fn meets_itself(&self, links: &Links, index: usize, spot: Spot) -> bool {
        let mut path = std::iter::successors(Some(index), |&index| (index > 0).then(|| self.queue[index].2 as usize));
        links.missing(spot) < 2 && path.any(|index| self.queue[index].0 == spot)
    }
}
