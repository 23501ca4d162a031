//! Makes a loop longer, and bends it through the food, by local search.
//!
//! Each cell has one successor, which is itself if it is off the loop. A *kick* gives one cell another successor.
//! The cell that had that one takes another in turn, and so on along an augmenting path, until the first is taken
//! again. That may split off small loops, which are spliced back in or left out. A kick that loses is undone.

use tailchaser_grid::Spot;

use super::{circuit::Circuit, stretch::Stretch};
use crate::{game::Position, strategy::routes::Noise};

/// A longer stretch has room to bend through any cell.
const SHORT_STRETCH: usize = 64;
const WORK_PER_KICK: usize = 100;
const WORK_PER_LOOK: usize = 25;
const WORK_PER_CELL: usize = 4;

pub(super) struct Bender {
    noise: Noise,
    /// The spots of the stretch.
    spots: Vec<Spot>,
    /// The spare cells beside it that have no twin. Of two loops that score alike, the one with fewer is better.
    awkward: usize,
    /// Each spot that needs a new successor, with the index of the one that takes its old one.
    queue: Vec<(Spot, usize)>,
    /// The marks of one search or one walk, and the spots that have them.
    is_marked: Vec<bool>,
    marked: Vec<Spot>,
    /// The links that this kick has replaced, oldest first.
    replaced: Vec<(Spot, Spot)>,
}

impl Bender {
    pub fn new(position: &Position) -> Self {
        Self {
            noise: Noise::default(),
            spots: Vec::new(),
            awkward: 0,
            queue: Vec::new(),
            is_marked: vec![false; position.size().spot_count()],
            marked: Vec::new(),
            replaced: Vec::new(),
        }
    }

    /// Takes up a stretch for the kicks that follow. Returns the work.
    pub fn start(&mut self, circuit: &Circuit, stretch: Stretch) -> usize {
        self.spots.clear();
        self.spots.extend(stretch.spots(circuit));
        self.awkward = self.count_awkward(circuit, stretch);
        WORK_PER_CELL * self.spots.len()
    }

    /// Tries one change, and keeps it unless it loses. Returns the work.
    pub fn kick(&mut self, circuit: &mut Circuit, stretch: Stretch) -> usize {
        let (before, mut work) = (stretch.score(circuit), WORK_PER_KICK);
        let (from, to) = self.choose_link(circuit, stretch, &mut work);
        if !stretch.may_enter(to) || circuit.next(from) == to {
            return work;
        }
        self.replaced.clear();
        let is_mended = self.force(circuit, stretch, from, to);
        work += WORK_PER_LOOK * self.unmark();
        if !is_mended {
            return work;
        }
        self.splice(circuit, stretch);
        work += WORK_PER_CELL * self.unmark();
        let after = stretch.score(circuit);
        let is_no_worse = after > before || (after == before && self.count_awkward(circuit, stretch) <= self.awkward);
        if is_no_worse && circuit.len() > 2 {
            return work + self.start(circuit, stretch);
        }
        self.replaced.iter().rev().for_each(|&(from, to)| circuit.link(from, to));
        work
    }

    /// A spare cell's twin lies between two of its neighbours, so a food that falls there costs the loop nothing.
    fn count_awkward(&mut self, circuit: &Circuit, stretch: Stretch) -> usize {
        if self.spots.len() > SHORT_STRETCH {
            return 0;
        }
        let has_twin = |spare: Spot| {
            let mut around = stretch.surface.neighbours(spare).into_iter().filter(|&spot| circuit.contains(spot));
            around.any(|spot| stretch.surface.beside(circuit.next(circuit.next(spot)), spare))
        };
        for spot in stretch.spots(circuit).flat_map(|spot| stretch.surface.neighbours(spot)) {
            if stretch.is_spare(circuit, spot) && !has_twin(spot) {
                self.mark(spot);
            }
        }
        self.unmark()
    }

    /// A link to force: out of a food that is off the loop, into a spare cell, or anywhere for variety.
    fn choose_link(&mut self, circuit: &Circuit, stretch: Stretch, work: &mut usize) -> (Spot, Spot) {
        let (first, way) = (self.noise.below(self.spots.len()), self.noise.below(4));
        let beside = |spot| (spot, stretch.surface.neighbours(spot)[way]);
        let chosen = match self.noise.below(4) {
            0 => None,
            1 if !stretch.passes_food(circuit) => self.noise.pick(stretch.foods).map(beside),
            _ => {
                let links = self.spots[first..].iter().chain(&self.spots[..first]).copied().map(beside);
                links.inspect(|_| *work += WORK_PER_CELL).find(|&(_, to)| stretch.is_spare(circuit, to))
            }
        };
        chosen.unwrap_or(beside(self.spots[first]))
    }

    /// Links `from` to `to`, and mends the rest by a shortest augmenting path. Says whether there is one.
    fn force(&mut self, circuit: &mut Circuit, stretch: Stretch, from: Spot, to: Spot) -> bool {
        // A search that may drop no cell goes further, and may find a spare cell of the other colour.
        let (freed, may_drop, first_way) = (circuit.next(from), self.noise.below(3) > 0, self.noise.below(4));
        self.queue.clear();
        self.queue.extend([(from, 0), (circuit.previous(to), 0)]);
        self.mark(from);
        self.mark(circuit.previous(to));
        let mut index = 1;
        while let Some(&(here, taker)) = self.queue.get(index) {
            let around = stretch.surface.neighbours(here);
            let dropped = (may_drop && here != stretch.from).then_some(here);
            // Two spare cells that take each other would be a loop of their own.
            let barred = if circuit.contains(here) { circuit.next(here) } else { self.queue[taker].0 };
            for next in (0..4).map(|turn| around[turn ^ first_way]).chain(dropped) {
                if next == barred || !stretch.may_enter(next) {
                    continue;
                } else if next == freed {
                    self.augment(circuit, index, freed);
                    return true;
                } else if self.mark(circuit.previous(next)) {
                    self.queue.push((circuit.previous(next), index));
                }
            }
            index += 1;
        }
        false
    }

    /// Gives `taken` to the spot at this index of the queue, and hands the old successors back along its path.
    fn augment(&mut self, circuit: &mut Circuit, mut index: usize, mut taken: Spot) {
        loop {
            let (spot, taker) = self.queue[index];
            taken = self.relink(circuit, spot, taken);
            if index == 0 {
                return;
            }
            index = taker;
        }
    }

    /// Splices each loop that the kick split off back into the stretch, or else leaves its cells out.
    fn splice(&mut self, circuit: &mut Circuit, stretch: Stretch) {
        for spot in stretch.spots(circuit) {
            self.mark(spot);
        }
        let (changed, mut joined) = (self.replaced.len(), 0);
        while joined < self.marked.len() {
            joined = self.marked.len();
            for index in 0..changed {
                let first = self.replaced[index].0;
                if let Some((ours, theirs)) = self.find_splice(circuit, stretch, first) {
                    let mut spot = first;
                    while self.mark(spot) {
                        spot = circuit.next(spot);
                    }
                    let next = self.relink(circuit, ours, circuit.next(theirs));
                    self.relink(circuit, theirs, next);
                }
            }
        }
        for index in 0..changed {
            let mut spot = self.replaced[index].0;
            while circuit.contains(spot) && self.mark(spot) {
                spot = self.relink(circuit, spot, spot);
            }
        }
    }

    /// If `first` is on a loop of its own, a spot of that loop and one of the stretch that can swap successors.
    fn find_splice(&self, circuit: &Circuit, stretch: Stretch, first: Spot) -> Option<(Spot, Spot)> {
        if self.is_marked[first.index()] || !circuit.contains(first) {
            return None;
        }
        let mut lap =
            std::iter::successors(Some(circuit.next(first)), |&spot| (spot != first).then(|| circuit.next(spot)));
        lap.find_map(|ours| {
            let fits =
                |&theirs: &Spot| self.is_marked[theirs.index()] && stretch.surface.beside(ours, circuit.next(theirs));
            Some((ours, stretch.surface.neighbours(circuit.next(ours)).into_iter().find(fits)?))
        })
    }

    /// Returns the old successor.
    fn relink(&mut self, circuit: &mut Circuit, from: Spot, to: Spot) -> Spot {
        let old = circuit.next(from);
        self.replaced.push((from, old));
        circuit.link(from, to);
        old
    }

    /// Says whether the mark is new.
    fn mark(&mut self, spot: Spot) -> bool {
        let is_new = !std::mem::replace(&mut self.is_marked[spot.index()], true);
        if is_new {
            self.marked.push(spot);
        }
        is_new
    }

    /// Returns how many marks there were.
    fn unmark(&mut self) -> usize {
        self.marked.drain(..).map(|spot| self.is_marked[spot.index()] = false).count()
    }
}
