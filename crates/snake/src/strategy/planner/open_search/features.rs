//! What the network is told of a body: how soon the free cells can be reached, what shape they make now and
//! as the tail retreats, how tidily the body lies, and how the other foods lie. Each number is scaled to be about 1 on
//! any board.

use tailchaser_grid::{Cell, CellId, Direction, Topology};

use super::cell_set::{CellSet, ShapeCounts};
use crate::{
    game::{FoodCount, Position},
    strategy::{
        guarantee::Streets,
        routes::{AllowedMoves, Arrivals, NEVER, floor_ids, write_clear_times},
    },
};

/// The moves ahead at which the free space is looked at, in sides of the board.
const HORIZONS: [f32; 6] = [0.0, 0.4, 1.0, 2.0, 4.0, 8.0];
/// The number of features that a classic game has. The others are 0 there, and its network does without them.
pub const CLASSIC_FEATURES: usize = 7 + 9 + 4 + 5 + 7 * HORIZONS.len();
/// The number of features.
pub const FEATURES: usize = CLASSIC_FEATURES + 1 + FOOD_FEATURES;
const FOOD_FEATURES: usize = 10;

/// A body, as the network sees it.
#[derive(Clone, Copy)]
pub struct Observation {
    /// The network's inputs.
    pub features: [f32; FEATURES],
    /// The mean of the fewest moves to the next meal, over each free cell that a new food may fall on.
    pub next_meal: f32,
    /// The side of a square with as many cells as the floor.
    pub side: f32,
}

pub(in crate::strategy::planner) struct FeatureExtractor {
    topology: Topology,
    side: f32,
    floor: Vec<CellId>,
    cells: Vec<Cell>,
    /// For each cell, the walls beside it.
    walls_beside: Vec<u8>,
    /// The neighbours that an edge lies between.
    across_edges: Vec<[CellId; 2]>,
    everywhere: AllowedMoves,
    streets: Option<[AllowedMoves; 2]>,
    clear: Vec<i32>,
    pub arrivals: Arrivals,
    free: Vec<CellId>,
    /// The fewest moves to each food that is left, and its cell, nearest first.
    foods: Vec<(u32, Cell)>,
    /// The cells that are free at the time in question.
    open: CellSet,
    stack: Vec<CellId>,
}

impl FeatureExtractor {
    pub fn new(position: &Position, streets: Option<&[Streets; 2]>) -> Self {
        let (grid, size, topology) = (position.grid(), position.size(), position.topology());
        let floor: Vec<CellId> = floor_ids(grid).collect();
        let (mut cells, mut walls_beside) = (vec![Cell::new(0, 0); size.id_count()], vec![0; size.id_count()]);
        for &id in &floor {
            cells[id.index()] = size.cell(id);
            walls_beside[id.index()] =
                topology.neighbours(id).map(|next| u8::from(grid.wall_ids()[next.index()])).iter().sum();
        }
        let onward = |&id: &CellId| [Direction::Down, Direction::Right].map(|way| [id, topology.step(id, way)]);
        Self {
            topology,
            across_edges: floor.iter().flat_map(onward).filter(|[from, to]| to.index() < from.index()).collect(),
            side: (floor.len() as f32).sqrt(),
            cells,
            walls_beside,
            everywhere: AllowedMoves::everywhere(position),
            streets: streets.map(|both_ways| both_ways.each_ref().map(|streets| streets.allowed_moves(position))),
            clear: vec![0; size.id_count()],
            arrivals: Arrivals::new(topology),
            free: Vec::with_capacity(floor.len()),
            open: CellSet::new(topology),
            foods: Vec::with_capacity(FoodCount::MAX.get()),
            stack: Vec::with_capacity(floor.len()),
            floor,
        }
    }

    /// Looks at a body, given tail first, that leaves some cell of the position's floor free, and those of `foods`
    /// that it has not eaten.
    pub fn observe(&mut self, position: &Position, body: &[CellId], foods: &[CellId]) -> Observation {
        write_clear_times(&mut self.clear, position.grid().wall_ids(), body);
        self.free.clear();
        self.free.extend(self.floor.iter().filter(|id| self.clear[id.index()] == 0));
        let (mean_arrival, centre) = (self.mean_arrival(body), self.centre(&self.free));
        let (stage, reach, pockets) = (self.stage(), self.reach(body, mean_arrival, centre), self.pockets(body));

        let arrival = |id: &CellId| self.arrivals.at(*id).unwrap_or_default() as u32;
        let uneaten = foods.iter().filter(|&food| Some(food) != body.last());
        self.foods.clear();
        self.foods.extend(uneaten.map(|food| (arrival(food), self.cells[food.index()])));
        self.foods.sort_unstable();
        let next_meal = self.foods.first().map_or(mean_arrival, |&(nearest, _)| {
            self.free.iter().map(|id| arrival(id).min(nearest)).sum::<u32>() as f32 / self.free.len() as f32
        });

        self.free.iter().for_each(|&id| self.open.insert(id));
        let mut left = 0;
        let later = HORIZONS.map(|horizon| {
            let until = ((horizon * self.side) as usize).min(body.len());
            let freed = &body[std::mem::replace(&mut left, until)..until];
            freed.iter().for_each(|&id| self.open.insert(id));
            let [perimeter, regions, lone, dead_ends, thin] = self.shape(self.free.len() + until);
            // With no time for the tail to move, these tell of the free cells themselves.
            let cells = if horizon == 0.0 { &self.free } else { freed };
            let from_own_centre = self.mean_distance(cells, self.centre(cells));
            [perimeter, regions, lone, dead_ends, thin, self.mean_distance(cells, centre), from_own_centre]
        });
        self.open.clear();

        let mut features = [0.0; FEATURES];
        let mut rest = &mut features[..];
        for group in [
            &stage[..],
            &reach,
            &pockets,
            &self.tidiness(body),
            later.as_flattened(),
            &[f32::from(self.topology.wraps)],
            &self.other_foods(body),
        ] {
            let (part, after) = rest.split_at_mut(group.len());
            part.copy_from_slice(group);
            rest = after;
        }
        Observation { features, next_meal, side: self.side }
    }

    fn mean_arrival(&mut self, body: &[CellId]) -> f32 {
        let (clear, mut left, mut total) = (&self.clear, self.free.len(), 0);
        self.arrivals.spread(&self.everywhere, body, clear, |moves, wave| {
            let reached = wave.iter().filter(|id| clear[id.index()] == 0).count();
            left -= reached;
            total += reached as u64 * moves as u64;
            left == 0
        });
        total as f32 / self.free.len() as f32
    }

    /// The board, and how far the game has come.
    fn stage(&self) -> [f32; 7] {
        let (free, floor) = (self.free.len() as f32, self.floor.len() as f32);
        let (odd, streetless) = ((self.floor.len() % 2) as f32, f32::from(self.streets.is_none()));
        [
            1.0,
            2.0 * free / floor - 1.0,
            12.0 / self.side - 1.5,
            odd,
            streetless,
            2.0 / free,
            self.side / (self.side + free),
        ]
    }

    /// How near the free cells are to the head.
    fn reach(&self, body: &[CellId], mean_arrival: f32, centre: [f32; 2]) -> [f32; 9] {
        let (tail, head) = (body[0], body[body.len() - 1]);
        let (mut latest, mut direct, mut delayed, mut walls, mut weighted) = (0, 0, 0, 0, 0.0);
        for &id in &self.free {
            let arrival = self.arrivals.at(id).unwrap_or_default() as u32;
            let distance = self.topology.distance(self.cells[id.index()], self.cells[head.index()]);
            latest = latest.max(arrival);
            direct += distance;
            delayed += u32::from(arrival > distance + 2);
            walls += u32::from(self.walls_beside[id.index()]);
            weighted += (arrival as f32).sqrt();
        }
        let (free, side) = (self.free.len() as f32, self.side);
        let exits = self.topology.neighbours(head).into_iter().filter(|next| self.clear[next.index()] <= 1).count();
        [
            (mean_arrival / side).min(8.0),
            weighted / free / side.sqrt(),
            (latest as f32 / side).sqrt(),
            2.0 * direct as f32 / free / side,
            2.0 * delayed as f32 / free,
            2.0 * walls as f32 / free,
            exits as f32 - 1.5,
            f32::from(self.walls_beside[head.index()]),
            self.mean_distance(&[tail], centre),
        ]
    }

    /// The free cells that the head cannot get to as the body lies now.
    fn pockets(&mut self, body: &[CellId]) -> [f32; 4] {
        let (head, tail) = (body[body.len() - 1], body[0]);
        self.stack.clear();
        self.stack.push(head);
        let (mut room, mut meets_tail) = (0, false);
        while let Some(here) = self.stack.pop() {
            for next in self.topology.neighbours(here) {
                meets_tail |= next == tail;
                if self.clear[next.index()] == 0 && !self.open.contains(next) {
                    self.open.insert(next);
                    self.stack.push(next);
                    room += 1;
                }
            }
        }
        let shut_off = self.free.iter().filter(|&&id| !self.open.contains(id));
        let wait: u64 = shut_off.map(|&id| self.arrivals.at(id).unwrap_or_default() as u64).sum();
        let (free, room, wait) = (self.free.len() as f32, room as f32, wait as f32 / self.side);
        [2.0 - 2.0 * room / free, (wait / free).min(8.0), (wait / self.side).sqrt().min(4.0), f32::from(meets_tail)]
    }

    /// How much of the body's older and newer half is off the streets that fit it better, and how it winds.
    fn tidiness(&self, body: &[CellId]) -> [f32; 5] {
        let (older, newer) = (&body[..=body.len() / 2], &body[body.len() / 2..]);
        let wrong_ways = |allowed: &AllowedMoves| {
            [older, newer].map(|half| half.windows(2).filter(|link| !allowed.allows(link[0], link[1])).count())
        };
        let [one, other] = self.streets.as_ref().map_or([[0; 2]; 2], |both_ways| both_ways.each_ref().map(wrong_ways));
        let [older, newer] = if one[0] + one[1] <= other[0] + other[1] { one } else { other };
        let turns = body.windows(3).filter(|three| !self.topology.is_straight(three[0], three[1], three[2]));
        // Body that lies beside much older body leaves a long thin trail when that is gone.
        let (is_body, most) = (|time: i32| (time > 0) & (time < NEVER), 4 * self.side as u32);
        let gap =
            |(&own, &other): (&i32, &i32)| u32::from(is_body(own) & is_body(other)) * own.abs_diff(other).min(most);
        let gaps_to = |step: usize| self.clear.iter().zip(&self.clear[step..]).map(gap).sum::<u32>();
        let across =
            self.across_edges.iter().map(|[one, other]| gap((&self.clear[one.index()], &self.clear[other.index()])));
        let gaps = gaps_to(1) + gaps_to(self.topology.size.stride()) + across.sum::<u32>();
        let length = body.len() as f32;
        [
            6.0 * older as f32 / length,
            6.0 * newer as f32 / length,
            ((older + newer) as f32 / self.side).sqrt(),
            2.0 * turns.count() as f32 / length,
            gaps as f32 / length / self.side,
        ]
    }

    /// The outline of the `count` open cells, their regions less their islands, and those that are cramped.
    fn shape(&mut self, count: usize) -> [f32; 5] {
        let ShapeCounts { links, squares, lone, dead_ends, thin } = self.open.counts();
        let [count, links, squares, lone, dead_ends, thin] =
            [count as u32, links, squares, lone, dead_ends, thin].map(|total| total as f32);
        let scale = count.sqrt();
        [
            (2.0 * count - links) / scale - 2.5,
            2.0 * (count - links + squares) / scale,
            4.0 * lone / scale,
            2.0 * dead_ends / scale,
            thin / scale,
        ]
    }

    /// How soon the foods that are left can be reached, one at a time and in a row.
    fn other_foods(&self, body: &[CellId]) -> [f32; FOOD_FEATURES] {
        let (Some(&(nearest, _)), Some(&(farthest, _))) = (self.foods.first(), self.foods.last()) else {
            return [0.0; FOOD_FEATURES];
        };
        let (count, head) = (self.foods.len() as f32, self.cells[body[body.len() - 1].index()]);
        let scaled = |moves: f32| (moves / self.side).min(4.0);
        let waits = self.foods.iter().map(|&(arrival, cell)| arrival - self.topology.distance(head, cell));
        let shut_off = waits.clone().filter(|&wait| wait > 2).count() as f32;
        let rows = (0..self.foods.len().min(3)).map(|first| self.meals_in_a_row(first));
        let [two, three, all] =
            rows.fold([f32::MAX; 3], |best, row| [0, 1, 2].map(|index| best[index].min(row[index])));
        [
            1.0,
            count.sqrt() - 2.0,
            2.0 * count / self.free.len() as f32,
            2.0 * scaled(nearest as f32),
            scaled(farthest as f32),
            2.0 * scaled(waits.sum::<u32>() as f32 / count),
            2.0 * shut_off / count,
            2.0 * scaled(two),
            scaled(three),
            scaled(all / count.sqrt()),
        ]
    }

    /// The moves to two, three and all of the foods, from the one with this index on to whichever comes soonest.
    fn meals_in_a_row(&self, first: usize) -> [f32; 3] {
        let ((mut moves, mut head), mut eaten) = (self.foods[first], 1_u32 << first);
        let mut totals = [moves as f32; 3];
        for meal in 0..self.foods.len() - 1 {
            let left = self.foods.iter().enumerate().filter(|(index, _)| eaten >> index & 1 == 0);
            let onward =
                left.map(|(index, &(arrival, cell))| (arrival.max(moves + self.topology.distance(head, cell)), index));
            let Some((then, index)) = onward.min() else { break };
            (moves, head, eaten) = (then, self.foods[index].1, eaten | 1 << index);
            totals[meal.min(2)..].fill(moves as f32);
        }
        totals
    }

    fn centre(&self, ids: &[CellId]) -> [f32; 2] {
        let cells = ids.iter().map(|id| self.cells[id.index()]);
        if self.topology.wraps {
            let size = self.topology.size;
            let rows = middle_of_ring(cells.clone().map(|cell| cell.row), size.height());
            return [rows, middle_of_ring(cells.map(|cell| cell.column), size.width())];
        }
        let sums =
            cells.fold([0, 0], |[rows, columns], cell| [rows + u32::from(cell.row), columns + u32::from(cell.column)]);
        sums.map(|sum| sum as f32 / ids.len().max(1) as f32)
    }

    /// The mean distance of `ids` from a point, in half sides.
    fn mean_distance(&self, ids: &[CellId], [row, column]: [f32; 2]) -> f32 {
        let total = self.topology.specialised(
            #[inline(always)]
            |Topology { size, wraps }| {
                let gap = |line: u16, middle: f32, side: u16| {
                    let gap = (f32::from(line) - middle).abs();
                    if wraps { gap.min(f32::from(side) - gap) } else { gap }
                };
                let mut total = 0.0;
                for cell in ids.iter().map(|id| self.cells[id.index()]) {
                    total += gap(cell.row, row, size.height()) + gap(cell.column, column, size.width());
                }
                total
            },
        );
        2.0 * total / ids.len().max(1) as f32 / self.side
    }
}

/// The mean of some lines of a side that wraps, with that cut open at its end or its middle: whichever spreads them less.
#[inline(never)]
fn middle_of_ring(lines: impl ExactSizeIterator<Item = u16> + Clone, side: u16) -> f32 {
    let count = lines.len().max(1) as u64;
    let [one, other] = [0, side / 2].map(|cut| {
        let opened = lines.clone().map(|line| u64::from(if line < cut { line + side } else { line }));
        let (sum, squares) = opened.fold((0, 0), |(sum, squares), line| (sum + line, squares + line * line));
        (count * squares - sum * sum, sum)
    });
    (one.min(other).1 % (count * u64::from(side))) as f32 / count as f32
}
