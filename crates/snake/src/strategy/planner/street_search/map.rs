//! The streets, renumbered for the search.
//!
//! The head changes chessboard colour with every move, so each time step concerns one colour only. The
//! cells of a colour are numbered in reading order as *places*, which puts the four neighbours of every
//! place at the same offsets. Streets that wrap may not change colour, so there every cell is a place of one
//! colour, and those of the edge mirror the far side.
//!
//! A *site* is anything that remembers when the snake last passed: a junction, a ring, or a *corner*,
//! which is a loop of the streets that always crosses. The edge of the board is one corner, and each
//! island of wall another. Going round enters a new corner, and crossing enters a new ring.

use tailchaser_grid::{Cell, CellId, Size};

use crate::strategy::guarantee::{CROSS, ROUND, Streets};

/// The junction site of all the places that have one way out.
pub(super) const NO_JUNCTION: u16 = 0;

/// What lies beyond one place, with an entry for each way out.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossing {
    pub exits: [u16; 2],
    pub junction: u16,
    pub enters: [u16; 2],
    pub leaves: [u16; 2],
}

/// A stop's colour, and its number among the places of that colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub colour: u8,
    pub index: u16,
}

/// A food, as the search sees it.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// Where it is, and the stop that this counts as. The body may be on that, by way of the other twin.
    pub id: CellId,
    pub stop: CellId,
    pub place: Place,
    /// The first move on which it may be eaten.
    pub ripe: usize,
}

pub(super) struct Map {
    pub size: Size,
    /// Whether there are two colours.
    pub alternates: bool,
    /// The places in a row, rounded up.
    pub row: usize,
    pub crossings: [Vec<Crossing>; 2],
    pub sites: usize,
    places: Vec<Place>,
}

impl Map {
    pub fn new(streets: &Streets) -> Self {
        let (size, alternates) = (streets.topology().size, !streets.topology().wraps);
        // An odd row length makes colours alternate through the whole board.
        let (colours, stride) = if alternates { (2, usize::from(size.width()) | 1) } else { (1, size.stride()) };
        let mut places = vec![Place::default(); size.id_count()];
        for cell in size.cells() {
            let index = (usize::from(cell.row) + 1) * stride + usize::from(cell.column) + 1;
            places[size.id(cell).index()] = Place { colour: (index % colours) as u8, index: (index / colours) as u16 };
        }

        // Sites are numbered tile by tile, so that a route marks few chunks of the forest.
        let mut stops = streets.stops().to_vec();
        stops.sort_by_key(|&stop| {
            let Cell { row, column } = size.cell(stop);
            (row / 6, column)
        });
        let mut sites = 1;
        let mut new_site = || {
            sites += 1;
            (sites - 1) as u16
        };
        let mut junctions = vec![NO_JUNCTION; size.id_count()];
        // Going round leaves a stop's corner, and crossing leaves its ring.
        let mut leaves = vec![[0; 2]; size.id_count()];
        for &first in &stops {
            let partner = streets.partner(first);
            if partner != first && junctions[first.index()] == NO_JUNCTION {
                junctions[first.index()] = new_site();
                junctions[partner.index()] = junctions[first.index()];
            }
            for (way, stays) in [(ROUND, CROSS), (CROSS, ROUND)] {
                if leaves[first.index()][way] == 0 {
                    let (site, mut stop) = (new_site(), first);
                    while leaves[stop.index()][way] == 0 {
                        leaves[stop.index()][way] = site;
                        stop = streets.exits(stop)[stays];
                    }
                }
            }
        }

        // The margin lets the estimate's vector loop run past both ends of the board.
        let place_count = (usize::from(size.height()) + 2) * stride / colours + 32;
        let mut crossings = [vec![Crossing::default(); place_count], vec![Crossing::default(); place_count]];
        for &stop in &stops {
            let (place, exits) = (places[stop.index()], streets.exits(stop));
            crossings[usize::from(place.colour)][usize::from(place.index)] = Crossing {
                exits: exits.map(|exit| places[exit.index()].index),
                junction: junctions[stop.index()],
                enters: [ROUND, CROSS].map(|way| leaves[exits[way].index()][way]),
                leaves: leaves[stop.index()],
            };
        }
        Self { size, alternates, row: stride.div_ceil(colours), crossings, sites, places }
    }

    /// The length of an array that has an entry for each place of one colour.
    pub fn place_count(&self) -> usize {
        self.crossings[0].len()
    }

    /// The colour that the head is on, this many moves from `start`.
    pub fn colour_after(&self, start: Place, moves: usize) -> usize {
        (usize::from(start.colour) + moves) & usize::from(self.alternates)
    }

    pub fn place(&self, stop: CellId) -> Place {
        self.places[stop.index()]
    }

    pub fn crossing(&self, place: Place) -> &Crossing {
        &self.crossings[usize::from(place.colour)][usize::from(place.index)]
    }
}
