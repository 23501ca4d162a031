//! The free cells as they lie now: how soon each can be eaten on, how it lies towards the tail, and which are shut off.

use glam::Vec4;
use tailchaser_grid::CellId;

use super::{
    floor::{Body, Floor, shares},
    forecast::Forecast,
};
use crate::{
    game::Position,
    strategy::routes::{AllowedMoves, Arrivals, NEVER},
};

/// The knots of the moves from the head and from the tail, in square roots of the free cells.
const DISTANCES: [f32; 4] = [0.0, 0.7, 1.6, 4.0];
const UNSEEN: u32 = u32::MAX;

pub(super) const SPACE_FEATURES: usize = 16 + 26;

pub(super) struct FreeSpace {
    everywhere: AllowedMoves,
    arrivals: Arrivals,
    /// The free cells, part by part in the order that the tail comes to them.
    pub ids: Vec<CellId>,
    /// For each free cell, the fewest moves after which the snake could eat there and get away.
    pub meals: Vec<u32>,
    /// For each free cell, its distance from where the tail first opens its part, plus half the wait for that.
    depths: Vec<u32>,
    /// The shares of each distance, and the count of free cells that they are for.
    shares: Vec<Vec4>,
    shares_for: usize,
}

/// What is found of the free cells as a whole.
pub(super) struct Space {
    pub features: [f32; SPACE_FEATURES],
    /// The move on which the head could get to the last cell of the commoner colour that it has left behind.
    pub picked_up: usize,
}

/// Sums over free cells.
#[derive(Default)]
struct Totals {
    /// By the moves from the head, and then by depth.
    joint: [Vec4; 4],
    meals: u64,
    /// The moves by which meals come after arrivals.
    waits: u64,
    direct: u64,
    depths: u64,
    delayed: u32,
    walls: u32,
    latest: u32,
    loss: f32,
    cramped_loss: f32,
    picked_up: u32,
}

/// Sums over the parts that the head does not touch.
#[derive(Default)]
struct Pockets {
    count: u32,
    cells: usize,
    /// The cells that have no partner of the other colour.
    unpaired: u32,
    loss: f32,
    unpaired_loss: f32,
}

impl FreeSpace {
    pub fn new(position: &Position) -> Self {
        let ids = position.size().id_count();
        Self {
            everywhere: AllowedMoves::everywhere(position),
            arrivals: Arrivals::new(position.topology()),
            ids: Vec::with_capacity(position.floor_cells() + 1),
            meals: vec![0; ids],
            depths: vec![0; ids],
            shares: Vec::with_capacity(4 * position.floor_cells().isqrt() + 16),
            shares_for: 0,
        }
    }

    /// Losses are told in units of `scale`.
    pub fn measure(&mut self, floor: &Floor, body: Body, forecast: &Forecast, scale: f32) -> Space {
        let count = floor.ids.len() - body.ids.len();
        let unit = 1.0 / (count as f32 + 2.0).sqrt();
        if std::mem::replace(&mut self.shares_for, count) != count {
            self.shares.clear();
            self.shares
                .extend((0..(DISTANCES[3] / unit) as usize + 2).map(|moves| shares(moves as f32 * unit, DISTANCES)));
        }
        let mut left = count;
        self.arrivals.spread(&self.everywhere, body.ids, body.clear, |_, wave| {
            left -= wave.iter().filter(|id| body.clear[id.index()] == 0).count();
            left == 0
        });

        self.depths.iter_mut().zip(body.clear).for_each(|(depth, &clear)| *depth = if clear == 0 { UNSEEN } else { 0 });
        self.ids.clear();
        let (head, tail) = (floor.site(body.head()), floor.site(body.ids[0]));
        let (mut totals, mut pockets, mut surplus) = (Totals::default(), Pockets::default(), 0);
        for (index, &id) in body.ids.iter().enumerate() {
            for first in floor.site(id).around {
                if self.depths[first.index()] != UNSEEN {
                    continue;
                }
                let start = self.ids.len();
                self.flood(floor, first, 1 + index as u32 / 2, count);
                let (soonest, unpaired) = self.add_part(floor, body, forecast, start, &mut totals);
                if soonest == 1 {
                    surplus += unpaired;
                    continue;
                }
                let loss = forecast.loss(soonest as usize);
                pockets.count += 1;
                pockets.cells += self.ids.len() - start;
                pockets.unpaired += unpaired.unsigned_abs();
                pockets.loss += loss;
                pockets.unpaired_loss += unpaired.unsigned_abs() as f32 * loss;
                totals.picked_up = totals.picked_up.max(if unpaired > 0 { soonest } else { 0 });
            }
            if self.ids.len() == count {
                break;
            }
        }

        let beside_head = head.around.into_iter().filter(|next| body.clear[next.index()] == 0);
        let head_depth = beside_head.clone().map(|next| self.depths[next.index()]).min().unwrap_or_default();
        let behind = self.ids.iter().map(|id| self.depths[id.index()].saturating_sub(head_depth));
        let (behind_count, behind_sum) =
            behind.fold((0, 0), |(count, sum), depth| (count + u32::from(depth > 0), sum + u64::from(depth)));
        // What a path from the head to the tail must leave out.
        let left_out = surplus + i32::from(head.colour + tail.colour) / 2;
        let (free, loss) = (count as f32, |moves: f32| 0.3 * moves / scale);
        let rest = [
            totals.meals as f32 / free / scale,
            totals.waits as f32 / free / scale,
            2.0 * totals.direct as f32 / free / floor.side,
            (totals.depths as f32 / free * unit).sqrt(),
            2.0 * totals.delayed as f32 / free,
            2.0 * totals.walls as f32 / free,
            totals.latest as f32 / floor.ids.len() as f32,
            (totals.latest as f32 / floor.side).sqrt(),
            loss(totals.loss),
            loss(totals.loss).sqrt(),
            loss(totals.cramped_loss),
            loss(forecast.loss(totals.picked_up as usize)),
            0.5 * pockets.count as f32,
            2.0 * pockets.cells as f32 / free,
            0.5 * pockets.unpaired as f32,
            loss(pockets.loss),
            loss(pockets.unpaired_loss),
            left_out.max(0) as f32,
            (-left_out).max(0) as f32,
            head_depth as f32 * unit,
            2.0 * behind_count as f32 / free,
            behind_sum as f32 / free * unit,
            beside_head.count() as f32 - 1.5,
            f32::from(head.around.contains(&body.ids[0])),
            f32::from(head.walls_beside),
            f32::from(head.colour) * (floor.ids.len() % 2) as f32,
        ];
        let (joint, mut features) =
            (totals.joint.iter().flat_map(|row| row.to_array()).map(|sum| 5.0 * sum / free), [0.0; SPACE_FEATURES]);
        features.iter_mut().zip(joint.chain(rest)).for_each(|(feature, value)| *feature = value.min(12.0));
        Space { features, picked_up: totals.picked_up as usize }
    }

    /// Lists the part that `first` is in, with each cell's depth.
    fn flood(&mut self, floor: &Floor, first: CellId, depth: u32, free_cells: usize) {
        let (mut next, mut end) = (self.ids.len(), self.ids.len() + 1);
        self.ids.resize(free_cells + 1, first);
        let (ids, depths) = (&mut self.ids[..], &mut self.depths[..]);
        depths[first.index()] = depth;
        while next < end {
            let here = ids[next];
            let deeper = depths[here.index()] + 1;
            for id in floor.site(here).around {
                // It counts instead of branching: which cells are new is unpredictable.
                let depth = depths[id.index()];
                (ids[end], depths[id.index()]) = (id, deeper.min(depth));
                end += usize::from(depth == UNSEEN);
            }
            next += 1;
        }
        self.ids.truncate(end);
    }

    /// Adds the cells from this index on. Returns the soonest arrival, and the surplus of the commoner colour.
    fn add_part(
        &mut self,
        floor: &Floor,
        body: Body,
        forecast: &Forecast,
        start: usize,
        totals: &mut Totals,
    ) -> (u32, i32) {
        let (head, free) = (floor.site(body.head()).cell, floor.ids.len() - body.ids.len());
        let shares = |moves: u32| self.shares[(moves as usize).min(self.shares.len() - 1)];
        let (mut soonest, mut surplus) = (u32::MAX, 0);
        for &id in &self.ids[start..] {
            let (site, arrival) = (floor.site(id), self.arrivals.at(id).unwrap_or_default() as u32);
            let mut meal = arrival;
            if site.around.iter().filter(|next| body.clear[next.index()] == 0).count() < 2 && free > 1 {
                meal = way_through(body, site.around, arrival, free);
                totals.waits += u64::from(meal - arrival);
                totals.cramped_loss += forecast.loss(meal as usize) - forecast.loss(arrival as usize);
                totals.picked_up = totals.picked_up.max(if site.colour > 0 && meal > arrival + 2 { meal } else { 0 });
            }
            let (direct, depth) = (floor.topology.distance(site.cell, head), self.depths[id.index()]);
            let by_depth = shares(depth);
            totals.joint.iter_mut().zip(shares(meal).to_array()).for_each(|(row, share)| *row += by_depth * share);
            totals.meals += u64::from(meal);
            totals.direct += u64::from(direct);
            totals.depths += u64::from(depth);
            totals.delayed += u32::from(arrival > direct + 2);
            totals.walls += u32::from(site.walls_beside);
            totals.latest = totals.latest.max(meal);
            totals.loss += forecast.loss(meal as usize);
            self.meals[id.index()] = meal;
            soonest = soonest.min(arrival);
            surplus += i32::from(site.colour);
        }
        (soonest, surplus)
    }
}

/// The first time, from a free cell's `arrival` on, at which two of the cells `around` it are open, the earlier one not
/// having been filled again.
#[cold]
fn way_through(body: Body, around: [CellId; 4], arrival: u32, free_cells: usize) -> u32 {
    let mut opens = around.map(|id| match body.clear[id.index()] {
        0 => arrival as i32,
        _ if id == body.head() => 0,
        time => time,
    });
    opens.sort_unstable();
    let together = opens.windows(2).find(|pair| pair[1] < NEVER && pair[1] - pair[0] <= free_cells as i32 + 1);
    (together.map_or(opens[1], |pair| pair[1]) as u32).min(body.ids.len() as u32).max(arrival)
}
