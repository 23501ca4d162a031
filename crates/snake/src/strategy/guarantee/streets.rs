//! One-way streets: at most two ways out of each cell, laid so that a snake on them always wins.
//!
//! The floor is tiled with *rings*: 2x2 blocks, stretched to three cells at the *seam* in the middle of an odd
//! side. One way out of a cell goes round its ring, and the other crosses to the ring next door, which may be over
//! an edge that wraps. Cells with two ways come in pairs that share the same two successors: a *junction*.

use tailchaser_grid::{Cell, Direction, Spot, Surface, pathfinding::DistanceField};

use crate::{game::Position, strategy::routes::Lanes};

/// The index of the way out of a cell that goes round its ring.
pub(in crate::strategy) const ROUND: usize = 0;
/// The index of the way out that crosses to the next ring. Where there is none, it repeats [`ROUND`].
pub(in crate::strategy) const CROSS: usize = 1;

/// On a larger board no street wraps, since the search along them numbers the spots in 16 bits.
const MOST_SPOTS_TO_WRAP: usize = 1 << 16;

/// The two cells of an odd x odd board that stand in for each other, since no tour has both: the top left cell of
/// the 3x3 ring where the seams cross, and the cell inside that ring.
#[derive(Clone, Copy)]
struct Twins {
    on_street: Spot,
    spare: Spot,
}

#[derive(Clone)]
pub(in crate::strategy) struct Streets {
    surface: Surface,
    /// Every floor spot but the spare twin, in reading order.
    stops: Vec<Spot>,
    exits: Vec<[Spot; 2]>,
    /// The other spot of each spot's junction, or itself if it has one way out.
    partners: Vec<Spot>,
    twins: Option<Twins>,
}

impl Streets {
    /// The streets of a floor and their reverse, if it is a rectangle or one piece of aligned blocks.
    pub fn both_ways(position: &Position) -> Option<[Self; 2]> {
        let (grid, Surface { size, wraps }) = (position.grid(), position.surface());
        let surface = Surface { size, wraps: wraps && size.spot_count() <= MOST_SPOTS_TO_WRAP };
        let (mut top, mut left, mut bottom, mut right, mut floor) = (u16::MAX, u16::MAX, 0, 0, 0);
        for Cell { row, column } in grid.floor() {
            (top, left, bottom, right) = (top.min(row), left.min(column), bottom.max(row + 1), right.max(column + 1));
            floor += 1;
        }
        let (height, width) = (bottom.checked_sub(top)?, right.checked_sub(left)?);
        let (odd_height, odd_width) = (height % 2 == 1, width % 2 == 1);
        let rectangle = floor == usize::from(height) * usize::from(width);
        if height < 2 || width < 2 || ((odd_height || odd_width) && !rectangle) {
            return None;
        }
        // A replay may bring floor that is cut off.
        if DistanceField::over(grid, surface, grid.floor().next()?).reached().len() < floor {
            return None;
        }

        let mut exits = vec![[Spot::default(); 2]; size.spot_count()];
        let spot = |row, column| size.spot(Cell::new(row, column));
        let is_floor = |row, column| !grid.is_wall(Cell::new(row, column));
        let mut lay = |way: usize, from: Spot, to: Spot| {
            // Over an edge, a ring is crossed from before it is laid.
            let exits = &mut exits[from.index()];
            exits[way] = to;
            if exits[CROSS] == Spot::default() {
                exits[CROSS] = to;
            }
        };
        let mut twins = None;
        for (north, south) in bands(top, height) {
            for (west, east) in bands(left, width) {
                let block = [(north, west), (south, west), (south, east), (north, east)];
                match block.iter().filter(|&&(row, column)| is_floor(row, column)).count() {
                    0 => continue,
                    4 => {}
                    _ => return None,
                }
                for row in north..south {
                    lay(ROUND, spot(row, west), spot(row + 1, west));
                    lay(ROUND, spot(row + 1, east), spot(row, east));
                }
                for column in west..east {
                    lay(ROUND, spot(south, column), spot(south, column + 1));
                    lay(ROUND, spot(north, column + 1), spot(north, column));
                }
                let has_spare = south - north == 2 && east - west == 2;
                if has_spare {
                    twins = Some(Twins { on_street: spot(north, west), spare: spot(north + 1, west + 1) });
                }
                // The twin has no junction, so that it always lies between the same two cells.
                let skipped = u16::from(has_spare);
                let west_side =
                    (north + skipped..south).map(|row| (spot(row, west), spot(row + 1, west), Direction::Left));
                let north_side =
                    (west + skipped..east).map(|column| (spot(north, column + 1), spot(north, column), Direction::Up));
                for (from, to, outward) in west_side.chain(north_side) {
                    if !grid.wall_spots()[surface.step(from, outward).index()] {
                        lay(CROSS, from, surface.step(from, outward));
                        lay(CROSS, surface.step(to, outward), to);
                    }
                }
            }
        }

        let on_street = |&spot: &Spot| twins.is_none_or(|twins| spot != twins.spare);
        let stops: Vec<Spot> = grid.floor().map(|cell| size.spot(cell)).filter(on_street).collect();
        let mut entries = exits.clone();
        for &stop in &stops {
            for way in [ROUND, CROSS] {
                entries[exits[stop.index()][way].index()][way] = stop;
            }
        }
        Some([(&exits, &entries), (&entries, &exits)].map(|(exits, entries)| Self {
            surface,
            stops: stops.clone(),
            exits: exits.clone(),
            partners: exits.iter().map(|exits| entries[exits[CROSS].index()][ROUND]).collect(),
            twins,
        }))
    }

    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// The spots that a tour visits.
    pub fn stops(&self) -> &[Spot] {
        &self.stops
    }

    /// The stop that a floor spot counts as: itself, unless it is the spare twin.
    pub fn stop(&self, spot: Spot) -> Spot {
        self.twins.filter(|twins| twins.spare == spot).map_or(spot, |twins| twins.on_street)
    }

    /// The floor spot that is no stop, if there is one.
    pub fn spare(&self) -> Option<Spot> {
        self.twins.map(|twins| twins.spare)
    }

    /// The spare spot that can stand in for `stop`, if there is one.
    pub fn twin(&self, stop: Spot) -> Option<Spot> {
        self.twins.filter(|twins| twins.on_street == stop).map(|twins| twins.spare)
    }

    /// The snake's stops, tail first.
    pub fn body<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = Spot> + Clone + 'a {
        position.body().iter().rev().map(|&spot| self.stop(spot))
    }

    /// Where [`ROUND`] and [`CROSS`] lead from a stop.
    pub fn exits(&self, stop: Spot) -> [Spot; 2] {
        self.exits[stop.index()]
    }

    /// The other stop with the same exits, or `stop` itself if it has only one.
    pub fn partner(&self, stop: Spot) -> Spot {
        self.partners[stop.index()]
    }

    /// Whether a move between two floor spots follows a street.
    pub fn allows(&self, from: Spot, to: Spot) -> bool {
        self.exits(self.stop(from)).contains(&self.stop(to))
    }

    /// Whether the whole of a body, given tail first, follows the streets and is on no stop twice.
    pub fn carry(&self, body: &[Spot]) -> bool {
        self.stop(body[0]) != self.stop(body[body.len() - 1])
            && body.windows(2).all(|pair| self.allows(pair[0], pair[1]))
    }

    pub fn lanes(&self, position: &Position) -> Lanes {
        Lanes::new(position, |from, to| self.allows(from, to))
    }
}

/// The first and last line of each row or column of rings, along a side of `count` lines from `first`.
///
/// A seam is slower to drive along, so it keeps away from the edges, which a long snake hugs.
fn bands(first: u16, count: u16) -> impl Iterator<Item = (u16, u16)> {
    let seam = (count - 2) / 4;
    let start = move |band: u16| first + 2 * band + count % 2 * u16::from(band > seam);
    (0..count / 2).map(move |band| (start(band), start(band + 1) - 1))
}
