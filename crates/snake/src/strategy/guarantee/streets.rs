//! One-way streets: at most two ways out of each cell, laid so that a snake on them always wins.
//!
//! The floor is tiled with *rings*: 2x2 blocks, stretched to three cells at the *seam* in the middle of an odd
//! side. One way out of a cell goes round its ring, and the other crosses to the ring next door, which may be over
//! an edge that wraps. Cells with two ways come in pairs that share the same two successors: a *junction*.
//!
//! Two rings of a seam meet at two junctions, which share one link, each in its own direction. So a loop there may
//! be just two cells.

use tailchaser_grid::{Cell, CellId, Direction, Topology, pathfinding::DistanceField};

use crate::{game::Position, strategy::routes::AllowedMoves};

/// The index of the way out of a cell that goes round its ring.
pub(in crate::strategy) const ROUND: usize = 0;
/// The index of the way out that crosses to the next ring. Where there is none, it repeats [`ROUND`].
pub(in crate::strategy) const CROSS: usize = 1;

/// On a larger board no street wraps, since the search along them numbers the cells in 16 bits.
const MOST_IDS_TO_WRAP: usize = 1 << 16;

/// The two cells of an odd x odd board that stand in for each other, since no tour has both: the top left cell of
/// the 3x3 ring where the seams cross, and the cell inside that ring.
#[derive(Clone, Copy)]
pub(in crate::strategy) struct Twins {
    pub on_street: CellId,
    pub spare: CellId,
}

#[derive(Clone)]
pub(in crate::strategy) struct Streets {
    pub topology: Topology,
    /// The cells that a tour visits: every floor cell but the spare twin, in reading order.
    pub stops: Vec<CellId>,
    exits: Vec<[CellId; 2]>,
    /// The other cell of each cell's junction, or itself if it has one way out.
    partners: Vec<CellId>,
    pub twins: Option<Twins>,
}

impl Streets {
    /// The streets of a floor and their reverse, if it is a rectangle or one piece of aligned blocks.
    pub fn both_ways(position: &Position) -> Option<[Self; 2]> {
        let (grid, Topology { size, wraps }) = (position.grid(), position.topology());
        let topology = Topology { size, wraps: wraps && size.id_count() <= MOST_IDS_TO_WRAP };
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
        if DistanceField::over(grid, topology, grid.floor().next()?).reached().len() < floor {
            return None;
        }

        let mut exits = vec![[CellId::default(); 2]; size.id_count()];
        let id = |row, column| size.id(Cell::new(row, column));
        let is_floor = |row, column| !grid.is_wall(Cell::new(row, column));
        let mut lay = |way: usize, from: CellId, to: CellId| {
            // Over an edge, a ring is crossed from before it is laid.
            let exits = &mut exits[from.index()];
            exits[way] = to;
            if exits[CROSS] == CellId::default() {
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
                    lay(ROUND, id(row, west), id(row + 1, west));
                    lay(ROUND, id(row + 1, east), id(row, east));
                }
                for column in west..east {
                    lay(ROUND, id(south, column), id(south, column + 1));
                    lay(ROUND, id(north, column + 1), id(north, column));
                }
                let has_spare = south - north == 2 && east - west == 2;
                if has_spare {
                    twins = Some(Twins { on_street: id(north, west), spare: id(north + 1, west + 1) });
                }
                // The twin has no junction, so that it always lies between the same two cells.
                let skipped = u16::from(has_spare);
                let west_side = (north + skipped..south).map(|row| (id(row, west), id(row + 1, west), Direction::Left));
                let north_side =
                    (west + skipped..east).map(|column| (id(north, column + 1), id(north, column), Direction::Up));
                for (from, to, outward) in west_side.chain(north_side) {
                    if !grid.wall_ids()[topology.step(from, outward).index()] {
                        lay(CROSS, from, topology.step(from, outward));
                        lay(CROSS, topology.step(to, outward), to);
                    }
                }
            }
        }

        let on_street = |&id: &CellId| twins.is_none_or(|twins| id != twins.spare);
        let stops: Vec<CellId> = grid.floor().map(|cell| size.id(cell)).filter(on_street).collect();
        let mut entries = exits.clone();
        for &stop in &stops {
            for way in [ROUND, CROSS] {
                entries[exits[stop.index()][way].index()][way] = stop;
            }
        }
        Some([(&exits, &entries), (&entries, &exits)].map(|(exits, entries)| Self {
            topology,
            stops: stops.clone(),
            exits: exits.clone(),
            partners: exits.iter().map(|exits| entries[exits[CROSS].index()][ROUND]).collect(),
            twins,
        }))
    }

    /// The stop that a floor cell counts as: itself, unless it is the spare twin.
    pub fn stop(&self, id: CellId) -> CellId {
        self.twins.filter(|twins| twins.spare == id).map_or(id, |twins| twins.on_street)
    }

    /// The snake's stops, tail first.
    pub fn body<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = CellId> + Clone + 'a {
        position.body().iter().rev().map(|&id| self.stop(id))
    }

    /// Where [`ROUND`] and [`CROSS`] lead from a stop.
    pub fn exits(&self, stop: CellId) -> [CellId; 2] {
        self.exits[stop.index()]
    }

    /// The other stop with the same exits, or `stop` itself if it has only one.
    pub fn partner(&self, stop: CellId) -> CellId {
        self.partners[stop.index()]
    }

    /// Whether a move between two floor cells follows a street.
    pub fn allows(&self, from: CellId, to: CellId) -> bool {
        self.exits(self.stop(from)).contains(&self.stop(to))
    }

    /// Whether the whole of a body, given tail first, follows the streets and is on no stop twice.
    pub fn carry(&self, body: &[CellId]) -> bool {
        self.stop(body[0]) != self.stop(body[body.len() - 1])
            && body.windows(2).all(|pair| self.allows(pair[0], pair[1]))
    }

    pub fn allowed_moves(&self, position: &Position) -> AllowedMoves {
        AllowedMoves::new(position, |from, to| self.allows(from, to))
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
