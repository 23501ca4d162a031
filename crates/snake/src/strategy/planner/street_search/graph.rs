//! The streets, renumbered for the search.
//!
//! The head changes chessboard colour with every move, so each time step concerns one colour only. The
//! cells of a colour are numbered in reading order as *nodes*, which puts the four neighbours of every
//! node at the same offsets. Streets that wrap may not change colour, so there every cell is a node of one
//! colour, and those of the edge mirror the far side.
//!
//! A *site* is anything that remembers when the snake last passed: a junction, a ring, or a *corner*,
//! which is a loop of the streets that always crosses. The edge of the board is one corner, and each
//! island of wall another. Going round enters a new corner, and crossing enters a new ring.

use tailchaser_grid::{Cell, CellId, Size};

use crate::strategy::guarantee::{CROSS, ROUND, Streets};

/// The junction site of all the nodes that have one way out.
pub(super) const NO_JUNCTION: u16 = 0;

/// What lies beyond one node, with an entry for each way out.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossing {
    pub exits: [u16; 2],
    pub junction: u16,
    pub enters: [u16; 2],
    pub leaves: [u16; 2],
}

/// A stop's colour, and its number among the nodes of that colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub colour: u8,
    pub index: u16,
}

/// A food, as the search sees it.
#[derive(Clone, Copy)]
pub(super) struct FoodTarget {
    /// Where it is, and the stop that this counts as. The body may be on that, by way of the other twin.
    pub id: CellId,
    pub stop: CellId,
    pub node: Node,
    /// The first move on which it may be eaten.
    pub edible_at: usize,
}

pub(in crate::strategy::planner) struct StreetGraph {
    pub streets: Streets,
    pub size: Size,
    /// Whether there are two colours.
    pub alternates: bool,
    /// The nodes in a row, rounded up.
    pub row: usize,
    pub(super) crossings: [Vec<Crossing>; 2],
    pub sites: usize,
    nodes: Vec<Node>,
}

impl StreetGraph {
    pub fn new(streets: Streets) -> Self {
        let (size, alternates) = (streets.topology.size, !streets.topology.wraps);
        // An odd row length makes colours alternate through the whole board.
        let (colours, stride) = if alternates { (2, usize::from(size.width()) | 1) } else { (1, size.stride()) };
        let mut nodes = vec![Node::default(); size.id_count()];
        for cell in size.cells() {
            let index = (usize::from(cell.row) + 1) * stride + usize::from(cell.column) + 1;
            nodes[size.id(cell).index()] = Node { colour: (index % colours) as u8, index: (index / colours) as u16 };
        }

        // Sites are numbered tile by tile, so that a route marks few chunks of the route tree.
        let mut stops = streets.stops.clone();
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
        let node_count = (usize::from(size.height()) + 2) * stride / colours + 32;
        let mut crossings = [vec![Crossing::default(); node_count], vec![Crossing::default(); node_count]];
        for &stop in &stops {
            let (node, exits) = (nodes[stop.index()], streets.exits(stop));
            crossings[usize::from(node.colour)][usize::from(node.index)] = Crossing {
                exits: exits.map(|exit| nodes[exit.index()].index),
                junction: junctions[stop.index()],
                enters: [ROUND, CROSS].map(|way| leaves[exits[way].index()][way]),
                leaves: leaves[stop.index()],
            };
        }
        Self { streets, size, alternates, row: stride.div_ceil(colours), crossings, sites, nodes }
    }

    /// The length of an array that has an entry for each node of one colour.
    pub fn node_count(&self) -> usize {
        self.crossings[0].len()
    }

    /// The colour that the head is on, this many moves from `start`.
    pub(super) fn colour_after(&self, start: Node, moves: usize) -> usize {
        (usize::from(start.colour) + moves) & usize::from(self.alternates)
    }

    pub(super) fn node(&self, stop: CellId) -> Node {
        self.nodes[stop.index()]
    }

    pub(super) fn crossing(&self, node: Node) -> &Crossing {
        &self.crossings[usize::from(node.colour)][usize::from(node.index)]
    }
}
