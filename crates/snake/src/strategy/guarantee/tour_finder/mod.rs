//! Finds a tour that has a given body in order, on a floor of any shape. It may miss one that exists.
//!
//! It gives every cell two [`links`], starting from those of an earlier tour, and splices the [`loops`]
//! that they make. While more than one loop is left, or the spare has no twin, it *kicks*: it forces a
//! link or moves the spare near the trouble, mends the rest, and keeps the result unless that is worse.

mod links;
mod loops;

use tailchaser_grid::{CellId, Topology, pathfinding::DistanceField};

use self::{
    links::{Links, Matcher},
    loops::Loops,
};
use super::Tour;
use crate::{
    game::Position,
    strategy::routes::{FixedRandom, floor_ids},
};

const WORK_PER_LOOK: usize = 25;
/// The work for each floor cell of one pass over them all.
const WORK_PER_CELL: usize = 8;
/// How far from the trouble a kick may land.
const KICK_RANGE: usize = 5;
/// One kick in this many is kept even though it makes one more loop.
const RASHNESS: usize = 24;
/// The flaws of links that have yet to leave a spare out.
const NO_SPARE: usize = usize::MAX / 2;

#[derive(Clone, Copy)]
enum Stage {
    /// This many floor cells have had their turn to be linked, and this many more links may go unmade.
    Matching(usize, usize),
    Judging,
    Kicking,
    Over {
        found: bool,
    },
}

pub(in crate::strategy) struct TourFinder {
    floor: Vec<CellId>,
    /// Whether every move changes colour. If not, no cell counts as common, any may be the spare, and there is one only
    /// if the links leave it over.
    has_colours: bool,
    /// Whether each cell has the commoner colour, as a spare must.
    common: Vec<bool>,
    /// How many more floor cells have that colour than the other.
    surplus: usize,
    body: Vec<CellId>,
    stage: Stage,
    links: Links,
    /// The links that a kick starts from, their flaws, and the cells near those.
    kept: Links,
    flaws: usize,
    trouble: Vec<CellId>,
    /// The links once the body's own have been spliced too.
    spliced: Links,
    matcher: Matcher,
    loops: Loops,
    random: FixedRandom,
    fewest_flaws: usize,
    /// The kicks since the flaws were last fewer than ever, and the most that there may be.
    kicks: usize,
    patience: usize,
    /// The tour, once it is found.
    pub tour: Tour,
}

impl TourFinder {
    /// It links only the neighbours on `topology`, which is the position's own, or flat.
    pub fn new(position: &Position, topology: Topology) -> Self {
        let (size, floor) = (position.size(), floor_ids(position.grid()).collect::<Vec<_>>());
        let dark_ids = dark_ids(topology, position, &floor);
        let (common, surplus) = match &dark_ids {
            Some(is_dark) => {
                let dark = floor.iter().filter(|id| is_dark[id.index()]).count();
                let common = is_dark.iter().map(|&is_dark| is_dark == (2 * dark > floor.len()));
                (common.collect(), floor.len().abs_diff(2 * dark))
            }
            None => (vec![false; size.id_count()], 0),
        };
        let links = Links::new(topology);
        Self {
            has_colours: dark_ids.is_some(),
            common,
            surplus,
            body: Vec::with_capacity(floor.len()),
            stage: Stage::Over { found: false },
            kept: links.clone(),
            spliced: links.clone(),
            links,
            flaws: 0,
            trouble: Vec::with_capacity(floor.len()),
            matcher: Matcher::new(size),
            loops: Loops::new(size),
            random: FixedRandom::default(),
            fewest_flaws: 0,
            kicks: 0,
            patience: 0,
            tour: Tour::new(position),
            floor,
        }
    }

    /// Begins to look for a tour for `body`, given tail first, that is much like `model`. It gives up after
    /// `patience` kicks in a row that gain nothing. Returns the work that took.
    pub fn start(&mut self, position: &Position, body: &[CellId], model: Option<&Tour>, patience: usize) -> usize {
        self.body.clear();
        self.body.extend_from_slice(body);
        // Every tour has a snake of two in order, one way round or the other.
        self.matcher.dominoes = body.len() > 2;
        self.links.start(position.grid().wall_ids(), if body.len() > 2 { body } else { &[] });
        if let Some(model) = model {
            for &id in model.ids() {
                let next = model.next(id);
                if self.links.is_short(id) && self.links.is_short(next) {
                    self.links.link(id, next);
                }
            }
        }
        (self.flaws, self.fewest_flaws, self.kicks, self.patience) = (usize::MAX, usize::MAX, 0, patience);
        // A spare makes up for two links. It costs moves, so a tour that has got rid of its own gets no other.
        let may_leave_spare = !self.has_colours && model.is_none_or(|model| model.ids().len() < self.floor.len());
        self.stage = if self.surplus > 1 {
            Stage::Over { found: false }
        } else {
            Stage::Matching(0, 2 * usize::from(may_leave_spare))
        };
        self.pass()
    }

    /// Does the next small piece, adds to `work`, and says whether there is a tour once it knows.
    pub fn step(&mut self, position: &Position, work: &mut usize) -> Option<bool> {
        self.stage = match self.stage {
            Stage::Matching(done, slack) => self.match_next(done, slack, work),
            Stage::Judging => self.judge(position, work),
            Stage::Kicking if self.kicks >= self.patience => Stage::Over { found: false },
            Stage::Kicking => {
                self.kicks += 1;
                *work += self.floor.len();
                if self.kick(work) { Stage::Judging } else { Stage::Kicking }
            }
            Stage::Over { found } => return Some(found),
        };
        None
    }

    pub fn is_chequered(&self) -> bool {
        self.links.topology.is_chequered()
    }

    fn pass(&self) -> usize {
        WORK_PER_CELL * self.floor.len()
    }

    /// Links the next cell of the rarer colour that is short of a link. Those of the other then are too.
    fn match_next(&mut self, done: usize, slack: usize, work: &mut usize) -> Stage {
        let short = |id: &CellId| !self.common[id.index()] && self.links.is_short(*id);
        let Some(skipped) = self.floor[done..].iter().position(short) else { return Stage::Judging };
        *work += skipped;
        let id = self.floor[done + skipped];
        if self.mend(id, None, work) {
            return Stage::Matching(done + skipped, slack);
        }
        let slack = slack.checked_sub(self.links.missing(id));
        slack.map_or(Stage::Over { found: false }, |slack| Stage::Matching(done + skipped + 1, slack))
    }

    fn mend(&mut self, id: CellId, pinned: Option<CellId>, work: &mut usize) -> bool {
        if !self.links.is_short(id) {
            return true;
        }
        let mended = self.matcher.augment(&mut self.links, id, pinned, self.random.below(4));
        *work += WORK_PER_LOOK * self.matcher.looked_at();
        mended
    }

    fn is_linked_up(&self) -> bool {
        if self.has_colours {
            self.surplus == 0 || self.links.spare.is_some()
        } else {
            !self.floor.iter().any(|&id| self.links.is_short(id))
        }
    }

    /// Counts the flaws of the links, and keeps them for the next kick unless they have more than the last.
    fn judge(&mut self, position: &Position, work: &mut usize) -> Stage {
        let mut flaws = NO_SPARE;
        if self.is_linked_up() {
            self.loops.label(&self.links, &self.floor);
            let mut sweeps = self.loops.splice(&mut self.links, &self.floor, Links::is_open);
            self.spliced.copy(&self.links);
            sweeps += self.loops.splice(&mut self.spliced, &self.floor, |_, _| true);
            *work += (2 + sweeps) * self.pass();
            flaws = self.loops.count;
            let first = self.floor[usize::from(Some(self.floor[0]) == self.spliced.spare)];
            if flaws == 1 && self.tour.trace(position, self.spliced.round(first), self.spliced.spare) {
                return Stage::Over { found: self.tour.face(&self.body) };
            }
        }
        if flaws < self.fewest_flaws {
            (self.fewest_flaws, self.kicks) = (flaws, 0);
        }
        if flaws <= self.flaws || (flaws == self.flaws + 1 && self.random.below(RASHNESS) == 0) {
            self.kept.copy(&self.links);
            self.flaws = flaws;
            self.find_trouble();
            *work += self.pass();
        }
        if self.trouble.is_empty() { Stage::Over { found: false } } else { Stage::Kicking }
    }

    fn find_trouble(&mut self) {
        let (links, loops) = (&self.links, &mut self.loops);
        let floor = self.floor.iter().copied();
        self.trouble.clear();
        match self.flaws {
            NO_SPARE => self.trouble.extend(floor.filter(|&id| links.is_short(id))),
            1 => self.trouble.extend(links.spare),
            _ => self.trouble.extend(floor.filter(|&id| {
                links.is_open(id) && links.topology.neighbours(id).into_iter().any(|next| loops.are_apart(id, next))
            })),
        }
    }

    /// Changes the kept links somewhere near the trouble, and says whether they could be mended.
    fn kick(&mut self, work: &mut usize) -> bool {
        let topology = self.links.topology;
        self.links.copy(&self.kept);
        let mut id = self.trouble[self.random.below(self.trouble.len())];
        for _ in 0..self.random.below(self.kicks.min(KICK_RANGE)) + usize::from(Some(id) == self.links.spare) {
            let next = topology.neighbours(id)[self.random.below(4)];
            id = if self.links.is_open(next) { next } else { id };
        }
        if !self.links.is_open(id) {
            return false;
        }
        let may_be_spare = if self.has_colours {
            self.surplus == 1 && self.common[id.index()]
        } else {
            self.flaws == NO_SPARE || self.links.spare.is_some()
        };
        if may_be_spare && self.links.is_free(id) && (matches!(self.flaws, 1 | NO_SPARE) || self.random.below(3) == 0) {
            return self.links.set_spare(id).into_iter().all(|end| self.mend(end, None, work));
        }

        let (around, first_way) = (topology.neighbours(id), self.random.below(4));
        let mut others = (0..4).map(|turn| around[turn ^ first_way]);
        let Some(other) = others.find(|&other| self.links.is_open(other) && !self.links.joins(id, other)) else {
            return false;
        };
        let (rare, common) = if self.common[id.index()] { (other, id) } else { (id, other) };
        self.make_room(rare);
        let displaced = self.make_room(common);
        self.links.link(rare, common);
        displaced.is_none_or(|displaced| self.mend(displaced, Some(rare), work))
    }

    /// Cuts a link of an open cell unless it is short of one already, and returns the other end.
    fn make_room(&mut self, id: CellId) -> Option<CellId> {
        let mut partners = self.links.partners(id);
        let cut = if self.random.below(2) == 0 { partners.next() } else { partners.next_back() };
        drop(partners);
        cut.filter(|_| !self.links.is_short(id)).inspect(|&cut| self.links.unlink(id, cut))
    }
}

/// Which cells have one of two colours that every move on the floor changes, if there are such colours.
fn dark_ids(topology: Topology, position: &Position, floor: &[CellId]) -> Option<Vec<bool>> {
    let first = topology.size.cell(floor[0]);
    let field = DistanceField::over(position.grid(), topology, first);
    let is_dark = |id: CellId| field.at(id).map(|moves| (moves + u32::from(first.row + first.column)) % 2 == 0);
    let is_unlike =
        |&id: &CellId| is_dark(id).is_none_or(|own| !topology.neighbours(id).map(is_dark).contains(&Some(own)));
    let ids = (0..topology.size.id_count()).map(CellId::from_index);
    floor.iter().all(is_unlike).then(|| ids.map(|id| is_dark(id) == Some(true)).collect())
}
