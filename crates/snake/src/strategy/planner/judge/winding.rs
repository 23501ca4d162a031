//! How the body winds. The free space will have that shape as the tail passes, up to a lap from now.
//!
//! Each count has four lanes, between which a cell is shared by its age: the tail, the head and two places in between.

use glam::Vec4;

use super::floor::{Body, Floor, shares, total};
use crate::strategy::routes::{AllowedMoves, NEVER};

const AGES: [f32; 4] = [0.0, 0.25, 0.6, 1.0];
/// What lies beside a body cell is classed as newer body, by up to each of these many moves or by more, or as one of
/// the three kinds below.
const GAPS: [usize; 6] = [3, 5, 9, 15, 27, 51];
const LONG_GAP: usize = 52;
const OLDER: u8 = 7;
const FREE: u8 = 8;
const WALL: u8 = 9;
const CONTACTS: usize = 10;
/// For the directions into and out of a cell, in the order of `Direction::ALL`, those of its two other neighbours.
const SIDES: [[[u8; 2]; 4]; 4] = [
    [[2, 3], [2, 3], [0, 3], [0, 2]],
    [[2, 3], [2, 3], [1, 3], [1, 2]],
    [[1, 2], [0, 2], [0, 1], [0, 1]],
    [[1, 3], [0, 3], [0, 1], [0, 1]],
];

pub(super) const WINDING_FEATURES: usize = 4 * (CONTACTS + 3);

pub(super) struct Winding {
    /// One of the two ways round of the streets, or every move if the floor has none.
    streets: AllowedMoves,
    classes: [u8; LONG_GAP + 1],
    /// The shares by age of each cell of the last body.
    ages: Vec<Vec4>,
    /// The direction out of each cell of the last body.
    ways: Vec<u8>,
}

impl Winding {
    pub fn new(floor: &Floor, streets: AllowedMoves) -> Self {
        let class = |gap: usize| if gap < 2 { OLDER } else { GAPS.partition_point(|&most| most < gap) as u8 };
        let (ages, ways) = (Vec::with_capacity(floor.ids.len()), Vec::with_capacity(floor.ids.len()));
        Self { streets, classes: std::array::from_fn(class), ages, ways }
    }

    /// Counts its contacts, its turns, its moves against the streets that fit it better, and its changes between the
    /// two ways round.
    pub fn measure(&mut self, floor: &Floor, body: Body) -> [[f32; 4]; CONTACTS + 3] {
        let length = body.ids.len();
        if self.ages.len() != length {
            self.ages.clear();
            self.ages.extend((0..length).map(|index| shares(index as f32 / (length - 1) as f32, AGES)));
        }
        self.ways.clear();
        self.ways.extend(body.ids.iter().zip(&body.ids[1..]).map(|(&from, &to)| floor.topology.way(from, to) as u8));
        self.ways.push(self.ways[length - 2]);

        // Each side has counts of its own, so that neither waits for the other's sums.
        let mut contacts = [[Vec4::ZERO; CONTACTS]; 2];
        // By whether the body turns, whether it goes against the streets, and whether its last move did.
        let mut moves = [Vec4::ZERO; 8];
        let mut way_in = usize::from(self.ways[0] & 3);
        let mut was_against = !self.streets.allows_way(body.ids[0], way_in);
        for ((&id, &age), &way_out) in body.ids.iter().zip(&self.ages).zip(&self.ways) {
            let (around, own, way_out) = (&floor.site(id).around, body.clear[id.index()], usize::from(way_out & 3));
            for (counts, side) in contacts.iter_mut().zip(SIDES[way_in][way_out]) {
                let other = body.clear[around[usize::from(side & 3)].index()];
                let by_gap = self.classes[(other - own).clamp(0, LONG_GAP as i32) as usize];
                let class = by_gap.max(FREE * u8::from(other == 0)).max(WALL * u8::from(other == NEVER));
                counts[usize::from(class)] += age;
            }
            let is_against = if id == body.head() { was_against } else { !self.streets.allows_way(id, way_out) };
            moves[usize::from(way_in != way_out) | usize::from(is_against) << 1 | usize::from(was_against) << 2] += age;
            (way_in, was_against) = (way_out, is_against);
        }

        let count = |kinds: [usize; 4]| kinds.iter().fold(Vec4::ZERO, |sum, &kind| sum + moves[kind]);
        let (turns, changes) = (count([1, 3, 5, 7]), count([2, 3, 4, 5]));
        let (along, against) = (count([0, 1, 4, 5]), count([2, 3, 6, 7]));
        let rest = [turns, if total(against) > total(along) { along } else { against }, changes];
        let unit = 2.0 / (floor.side + length as f32 / 20.0);
        let count = |index: usize| {
            if index < CONTACTS { contacts[0][index] + contacts[1][index] } else { rest[index - CONTACTS] }
        };
        std::array::from_fn(|index| (count(index) * unit).to_array())
    }
}
