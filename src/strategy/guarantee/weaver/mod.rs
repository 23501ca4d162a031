//! Finds a tour that has a given body in order, on a floor of any shape. It may miss one that exists.
//!
//! It gives every cell two [`links`], starting from those of an earlier tour, and splices the [`loops`]
//! that they make. While more than one loop is left, or the spare has no twin, it *kicks*: it forces a
//! link or moves the spare near the trouble, mends the rest, and keeps the result unless that is worse.

mod links;
mod loops;

use self::{
    links::{Links, Matcher},
    loops::Loops,
};
use super::Tour;
use crate::{
    game::Position,
    grid::Spot,
    strategy::routes::{Noise, floor_spots, neighbours},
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
    /// This many floor spots have had their turn to be linked.
    Matching(usize),
    Judging,
    Kicking,
    Over {
        found: bool,
    },
}

pub(in crate::strategy) struct Weaver {
    floor: Vec<Spot>,
    /// Whether each spot has the commoner colour, as a spare must.
    common: Vec<bool>,
    /// How many more floor cells have that colour than the other.
    surplus: usize,
    body: Vec<Spot>,
    stage: Stage,
    links: Links,
    /// The links that a kick starts from, their flaws, and the spots near those.
    kept: Links,
    flaws: usize,
    trouble: Vec<Spot>,
    /// The links once the body's own have been spliced too.
    woven: Links,
    matcher: Matcher,
    loops: Loops,
    noise: Noise,
    fewest_flaws: usize,
    /// The kicks since the flaws were last fewer than ever, and the most that there may be.
    kicks: usize,
    patience: usize,
    /// The tour, once it is found.
    pub tour: Tour,
}

impl Weaver {
    pub fn new(position: &Position) -> Self {
        let (size, floor) = (position.size(), floor_spots(position.grid()).collect::<Vec<_>>());
        let is_dark = |index: usize| (index / size.stride() + index % size.stride()).is_multiple_of(2);
        let dark = floor.iter().filter(|spot| is_dark(spot.index())).count();
        let links = Links::new(size);
        Self {
            common: (0..size.spot_count()).map(|index| is_dark(index) == (2 * dark > floor.len())).collect(),
            surplus: floor.len().abs_diff(2 * dark),
            body: Vec::with_capacity(floor.len()),
            stage: Stage::Over { found: false },
            kept: links.clone(),
            woven: links.clone(),
            links,
            flaws: 0,
            trouble: Vec::with_capacity(floor.len()),
            matcher: Matcher::new(size),
            loops: Loops::new(size),
            noise: Noise::default(),
            fewest_flaws: 0,
            kicks: 0,
            patience: 0,
            tour: Tour::new(position),
            floor,
        }
    }

    /// Begins to look for a tour for `body`, given tail first, that is much like `model`. It gives up after
    /// `patience` kicks in a row that gain nothing. Returns the work that took.
    pub fn start(&mut self, position: &Position, body: &[Spot], model: Option<&Tour>, patience: usize) -> usize {
        self.body.clear();
        self.body.extend_from_slice(body);
        // Every tour has a snake of two in order, one way round or the other.
        self.matcher.dominoes = body.len() > 2;
        self.links.start(position.grid().wall_spots(), if body.len() > 2 { body } else { &[] });
        if let Some(model) = model {
            for &spot in model.spots() {
                let next = model.next(spot);
                if self.links.is_short(spot) && self.links.is_short(next) {
                    self.links.link(spot, next);
                }
            }
        }
        (self.flaws, self.fewest_flaws, self.kicks, self.patience) = (usize::MAX, usize::MAX, 0, patience);
        self.stage = if self.surplus > 1 { Stage::Over { found: false } } else { Stage::Matching(0) };
        self.pass()
    }

    /// Does the next small piece, adds to `work`, and says whether there is a tour once it knows.
    pub fn step(&mut self, position: &Position, work: &mut usize) -> Option<bool> {
        self.stage = match self.stage {
            Stage::Matching(done) => self.match_next(done, work),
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

    fn pass(&self) -> usize {
        WORK_PER_CELL * self.floor.len()
    }

    /// Links the next spot of the rarer colour that is short of a link. Those of the other then are too.
    fn match_next(&mut self, done: usize, work: &mut usize) -> Stage {
        let short = |spot: &Spot| !self.common[spot.index()] && self.links.is_short(*spot);
        let Some(skipped) = self.floor[done..].iter().position(short) else { return Stage::Judging };
        *work += skipped;
        let linked = self.mend(self.floor[done + skipped], None, work);
        if linked { Stage::Matching(done + skipped) } else { Stage::Over { found: false } }
    }

    fn mend(&mut self, spot: Spot, pinned: Option<Spot>, work: &mut usize) -> bool {
        let mut looked = 0;
        let mended = !self.links.is_short(spot)
            || self.matcher.augment(&mut self.links, spot, pinned, &mut self.noise, &mut looked);
        *work += WORK_PER_LOOK * looked;
        mended
    }

    /// Counts the flaws of the links, and keeps them for the next kick unless they have more than the last.
    fn judge(&mut self, position: &Position, work: &mut usize) -> Stage {
        let mut flaws = NO_SPARE;
        if self.surplus == 0 || self.links.spare.is_some() {
            self.loops.label(&self.links, &self.floor);
            let mut sweeps = self.loops.splice(&mut self.links, &self.floor, Links::is_open);
            self.woven.copy(&self.links);
            sweeps += self.loops.splice(&mut self.woven, &self.floor, |_, _| true);
            *work += (2 + sweeps) * self.pass();
            flaws = self.loops.count();
            let first = self.floor[usize::from(Some(self.floor[0]) == self.woven.spare)];
            if flaws == 1 && self.tour.trace(position, self.woven.round(first), self.woven.spare) {
                return Stage::Over { found: self.tour.face(&self.body) };
            }
        }
        if flaws < self.fewest_flaws {
            (self.fewest_flaws, self.kicks) = (flaws, 0);
        }
        if flaws <= self.flaws || (flaws == self.flaws + 1 && self.noise.below(RASHNESS) == 0) {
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
            NO_SPARE => self.trouble.extend(floor.filter(|&spot| links.is_short(spot))),
            1 => self.trouble.extend(links.spare),
            _ => self.trouble.extend(floor.filter(|&spot| {
                links.is_open(spot) && neighbours(links.size, spot).into_iter().any(|next| loops.part(spot, next))
            })),
        }
    }

    /// Changes the kept links somewhere near the trouble, and says whether they could be mended.
    fn kick(&mut self, work: &mut usize) -> bool {
        let size = self.links.size;
        self.links.copy(&self.kept);
        let mut spot = self.trouble[self.noise.below(self.trouble.len())];
        for _ in 0..self.noise.below(self.kicks.min(KICK_RANGE)) + usize::from(Some(spot) == self.links.spare) {
            let next = neighbours(size, spot)[self.noise.below(4)];
            spot = if self.links.is_open(next) { next } else { spot };
        }
        if !self.links.is_open(spot) {
            return false;
        }
        let may_be_spare = self.surplus == 1 && self.common[spot.index()] && self.links.is_free(spot);
        if may_be_spare && (matches!(self.flaws, 1 | NO_SPARE) || self.noise.below(3) == 0) {
            return self.links.set_spare(spot).into_iter().all(|end| self.mend(end, None, work));
        }

        let (around, first_way) = (neighbours(size, spot), self.noise.below(4));
        let mut others = (0..4).map(|turn| around[turn ^ first_way]);
        let Some(other) = others.find(|&other| self.links.is_open(other) && !self.links.joins(spot, other)) else {
            return false;
        };
        let (rare, common) = if self.common[spot.index()] { (other, spot) } else { (spot, other) };
        self.make_room(rare);
        let displaced = self.make_room(common);
        self.links.link(rare, common);
        displaced.is_none_or(|displaced| self.mend(displaced, Some(rare), work))
    }

    /// Cuts a link of an open spot unless it is short of one already, and returns the other end.
    fn make_room(&mut self, spot: Spot) -> Option<Spot> {
        let mut partners = self.links.partners(spot);
        let cut = if self.noise.below(2) == 0 { partners.next() } else { partners.next_back() };
        drop(partners);
        cut.filter(|_| !self.links.is_short(spot)).inspect(|&cut| self.links.unlink(spot, cut))
    }
}
