//! Makes a loop longer, and bends it through the food, by local search.
//!
//! Each cell has one successor, which is itself if it is off the loop. A *kick* gives one cell another successor.
//! The cell that had that one takes another in turn, and so on along an augmenting path, until the first is taken
//! again. That may split off small loops, which are spliced back in or left out. A kick that loses is undone.

use tailchaser_grid::CellId;

use super::{circuit::Circuit, segment::Segment};
use crate::{game::Position, strategy::routes::FixedRandom};

/// A longer segment has room to bend through any cell.
const SHORT_SEGMENT: usize = 64;
const WORK_PER_KICK: usize = 100;
const WORK_PER_LOOK: usize = 25;
const WORK_PER_CELL: usize = 4;

pub(super) struct LoopOptimiser {
    random: FixedRandom,
    /// The cells of the segment.
    ids: Vec<CellId>,
    /// The spare cells beside it that have no twin. Of two loops that score alike, the one with fewer is better.
    awkward: usize,
    /// Each cell that needs a new successor, with the index of the one that takes its old one.
    queue: Vec<(CellId, usize)>,
    /// The marks of one search or one walk, and the cells that have them.
    is_marked: Vec<bool>,
    marked: Vec<CellId>,
    /// The links that this kick has replaced, oldest first.
    replaced: Vec<(CellId, CellId)>,
}

impl LoopOptimiser {
    pub fn new(position: &Position) -> Self {
        Self {
            random: FixedRandom::default(),
            ids: Vec::new(),
            awkward: 0,
            queue: Vec::new(),
            is_marked: vec![false; position.size().id_count()],
            marked: Vec::new(),
            replaced: Vec::new(),
        }
    }

    /// Takes up a segment for the kicks that follow. Returns the work.
    pub fn start(&mut self, circuit: &Circuit, segment: Segment) -> usize {
        self.ids.clear();
        self.ids.extend(segment.ids(circuit));
        self.awkward = self.count_awkward(circuit, segment);
        WORK_PER_CELL * self.ids.len()
    }

    /// Tries one change, and keeps it unless it loses. Returns the work.
    pub fn kick(&mut self, circuit: &mut Circuit, segment: Segment) -> usize {
        let (before, mut work) = (segment.score(circuit), WORK_PER_KICK);
        let (from, to) = self.choose_link(circuit, segment, &mut work);
        if !segment.may_enter(to) || circuit.next(from) == to {
            return work;
        }
        self.replaced.clear();
        let is_mended = self.force(circuit, segment, from, to);
        work += WORK_PER_LOOK * self.unmark();
        if !is_mended {
            return work;
        }
        self.splice(circuit, segment);
        work += WORK_PER_CELL * self.unmark();
        let after = segment.score(circuit);
        let is_no_worse = after > before || (after == before && self.count_awkward(circuit, segment) <= self.awkward);
        if is_no_worse && circuit.len() > 2 {
            return work + self.start(circuit, segment);
        }
        self.replaced.iter().rev().for_each(|&(from, to)| circuit.link(from, to));
        work
    }

    /// A spare cell's twin lies between two of its neighbours, so a food that falls there costs the loop nothing.
    fn count_awkward(&mut self, circuit: &Circuit, segment: Segment) -> usize {
        if self.ids.len() > SHORT_SEGMENT {
            return 0;
        }
        let has_twin = |spare: CellId| {
            let mut around = segment.topology.neighbours(spare).into_iter().filter(|&id| circuit.contains(id));
            around.any(|id| segment.topology.beside(circuit.next(circuit.next(id)), spare))
        };
        for id in segment.ids(circuit).flat_map(|id| segment.topology.neighbours(id)) {
            if segment.is_spare(circuit, id) && !has_twin(id) {
                self.mark(id);
            }
        }
        self.unmark()
    }

    /// A link to force: out of a food that is off the loop, into a spare cell, or anywhere for variety.
    fn choose_link(&mut self, circuit: &Circuit, segment: Segment, work: &mut usize) -> (CellId, CellId) {
        let (first, way) = (self.random.below(self.ids.len()), self.random.below(4));
        let beside = |id| (id, segment.topology.neighbours(id)[way]);
        let chosen = match self.random.below(4) {
            0 => None,
            1 if !segment.passes_food(circuit) => self.random.pick(segment.foods).map(beside),
            _ => {
                let links = self.ids[first..].iter().chain(&self.ids[..first]).copied().map(beside);
                links.inspect(|_| *work += WORK_PER_CELL).find(|&(_, to)| segment.is_spare(circuit, to))
            }
        };
        chosen.unwrap_or(beside(self.ids[first]))
    }

    /// Links `from` to `to`, and mends the rest by a shortest augmenting path. Says whether there is one.
    fn force(&mut self, circuit: &mut Circuit, segment: Segment, from: CellId, to: CellId) -> bool {
        // A search that may drop no cell goes further, and may find a spare cell of the other colour.
        let (freed, may_drop, first_way) = (circuit.next(from), self.random.below(3) > 0, self.random.below(4));
        self.queue.clear();
        self.queue.extend([(from, 0), (circuit.previous(to), 0)]);
        self.mark(from);
        self.mark(circuit.previous(to));
        let mut index = 1;
        while let Some(&(here, taker)) = self.queue.get(index) {
            let around = segment.topology.neighbours(here);
            let dropped = (may_drop && here != segment.from).then_some(here);
            // Two spare cells that take each other would be a loop of their own.
            let barred = if circuit.contains(here) { circuit.next(here) } else { self.queue[taker].0 };
            for next in (0..4).map(|turn| around[turn ^ first_way]).chain(dropped) {
                if next == barred || !segment.may_enter(next) {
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

    /// Gives `taken` to the cell at this index of the queue, and hands the old successors back along its path.
    fn augment(&mut self, circuit: &mut Circuit, mut index: usize, mut taken: CellId) {
        loop {
            let (id, taker) = self.queue[index];
            taken = self.relink(circuit, id, taken);
            if index == 0 {
                return;
            }
            index = taker;
        }
    }

    /// Splices each loop that the kick split off back into the segment, or else leaves its cells out.
    fn splice(&mut self, circuit: &mut Circuit, segment: Segment) {
        for id in segment.ids(circuit) {
            self.mark(id);
        }
        let (changed, mut joined) = (self.replaced.len(), 0);
        while joined < self.marked.len() {
            joined = self.marked.len();
            for index in 0..changed {
                let first = self.replaced[index].0;
                if let Some((ours, theirs)) = self.find_splice(circuit, segment, first) {
                    let mut id = first;
                    while self.mark(id) {
                        id = circuit.next(id);
                    }
                    let next = self.relink(circuit, ours, circuit.next(theirs));
                    self.relink(circuit, theirs, next);
                }
            }
        }
        for index in 0..changed {
            let mut id = self.replaced[index].0;
            while circuit.contains(id) && self.mark(id) {
                id = self.relink(circuit, id, id);
            }
        }
    }

    /// If `first` is on a loop of its own, a cell of that loop and one of the segment that can swap successors.
    fn find_splice(&self, circuit: &Circuit, segment: Segment, first: CellId) -> Option<(CellId, CellId)> {
        if self.is_marked[first.index()] || !circuit.contains(first) {
            return None;
        }
        let mut lap = std::iter::successors(Some(circuit.next(first)), |&id| (id != first).then(|| circuit.next(id)));
        lap.find_map(|ours| {
            let fits = |&theirs: &CellId| {
                self.is_marked[theirs.index()] && segment.topology.beside(ours, circuit.next(theirs))
            };
            Some((ours, segment.topology.neighbours(circuit.next(ours)).into_iter().find(fits)?))
        })
    }

    /// Returns the old successor.
    fn relink(&mut self, circuit: &mut Circuit, from: CellId, to: CellId) -> CellId {
        let old = circuit.next(from);
        self.replaced.push((from, old));
        circuit.link(from, to);
        old
    }

    /// Says whether the mark is new.
    fn mark(&mut self, id: CellId) -> bool {
        let is_new = !std::mem::replace(&mut self.is_marked[id.index()], true);
        if is_new {
            self.marked.push(id);
        }
        is_new
    }

    /// Returns how many marks there were.
    fn unmark(&mut self) -> usize {
        self.marked.drain(..).map(|id| self.is_marked[id.index()] = false).count()
    }
}
