//! The cost from each node at each time to the nearest food, against the old body alone.
//!
//! It is filled backwards in time, one layer for each move, in *strips* of nodes, and only for the strips
//! that the head could have reached by then. The loop over a strip has no branch and works in 16 bits, so
//! it compiles to the vector instructions that every 64-bit processor has, and to AVX2 where there is that.

use tailchaser_grid::CellId;

use super::{
    costs::{Costs, Loosening},
    graph::{FoodTarget, Node, StreetGraph},
};
use crate::strategy::guarantee::{CROSS, ROUND};

/// The most entries in the table. A longer search shares each layer between several times.
const MAX_ENTRIES: usize = 1 << 23;
/// The nodes in a strip.
const STRIP_NODES: usize = 16;
const UNREACHABLE: i16 = i16::MAX;

/// The way out of each node of a strip that runs along rows, or along columns.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Axis {
    /// All ones where it leads right or down.
    forwards: [i16; STRIP_NODES],
    /// The first move on which it may be taken.
    opens: [u16; STRIP_NODES],
    /// The move on which the hole that it would make is gone.
    hole_ends: [u16; STRIP_NODES],
}

/// The cost of the rest of the way from each node at one time, and its length.
pub(super) struct Layer<'a> {
    pub costs: &'a [i16],
    pub moves: &'a [i16],
}

pub(super) struct Estimate {
    /// By colour, then by strip, then along rows and along columns.
    axes: [Vec<[Axis; 2]>; 2],
    /// The strips in the order that the head could get to them, each with the moves that takes.
    reached: Vec<(u16, u16)>,
    is_reached: Vec<bool>,
    /// Each layer's costs, then its moves.
    table: Vec<i16>,
    nodes: usize,
    /// The nodes of one colour in a row. The first strip starts there.
    row: usize,
    /// Each node of an edge that wraps, and the one that it stands for.
    mirrors: Vec<(CellId, CellId)>,
    /// Each layer serves `1 << sharing` times.
    sharing: u32,
    horizon: usize,
    /// The earliest time that is filled.
    filled: usize,
    head: Node,
}

impl Estimate {
    pub fn new(graph: &StreetGraph, max_horizon: usize) -> Self {
        let (nodes, row) = (graph.node_count(), graph.row);
        let strips = (nodes - 2 * row) / STRIP_NODES;
        let axis = Axis { forwards: [0; STRIP_NODES], opens: [u16::MAX; STRIP_NODES], hole_ends: [0; STRIP_NODES] };
        let mut estimate = Self {
            axes: [vec![[axis; 2]; strips], vec![[axis; 2]; strips]],
            reached: Vec::with_capacity(strips),
            is_reached: vec![false; strips],
            table: vec![0; MAX_ENTRIES.min(2 * nodes * (max_horizon + 2))],
            nodes,
            row,
            mirrors: graph.streets.topology.mirrors(),
            sharing: 0,
            horizon: 0,
            filled: 0,
            head: Node::default(),
        };
        for &stop in &graph.streets.stops {
            for exit in graph.streets.exits(stop) {
                let way = graph.streets.topology.way(stop, exit);
                let (axis, slot) = estimate.axis(graph.node(stop), way);
                axis.forwards[slot] = -i16::from(way % 2 == 1);
            }
        }
        estimate
    }

    /// Forgets where the head could get to.
    pub fn clear(&mut self) {
        self.reached.clear();
        self.is_reached.fill(false);
    }

    /// Notes that the head could be on `node` after this many moves, which never fall from call to call.
    pub fn admit(&mut self, node: Node, moves: usize) {
        let strip = (usize::from(node.index) - self.row) / STRIP_NODES;
        if !std::mem::replace(&mut self.is_reached[strip], true) {
            self.reached.push((strip as u16, moves as u16));
        }
    }

    /// Begins a table that looks `horizon` moves ahead. Beyond that, it goes by distance alone.
    pub fn start(&mut self, graph: &StreetGraph, costs: &Costs, head: CellId, foods: &[FoodTarget], horizon: usize) {
        self.head = graph.node(head);
        (self.horizon, self.filled, self.sharing) = (horizon, horizon, 0);
        while self.offset(horizon | 1) + 2 * self.nodes > self.table.len() {
            self.sharing += 1;
        }
        let (last, last_colour) = (self.offset(horizon), graph.colour_after(self.head, horizon));
        let cost_per_move = (5.0 * costs.unit) as u32;
        let time = |stamp: i32| (stamp / 2).min(u16::MAX.into()) as u16;
        for &stop in &graph.streets.stops {
            let node = graph.node(stop);
            let (crossing, exits) = (graph.crossing(node), graph.streets.exits(stop));
            let passed = costs.stamps[usize::from(crossing.junction)];
            // The one way out of a node with no junction is written last.
            for way in [CROSS, ROUND] {
                let (axis, slot) = self.axis(node, graph.streets.topology.way(stop, exits[way]));
                let touched = costs.stamps[usize::from(crossing.enters[way])];
                axis.opens[slot] = if passed as usize % 2 == way { 0 } else { time(passed) };
                axis.hole_ends[slot] = if touched > passed { time(touched) } else { 0 };
            }
            // The last two layers serve every later time, so they are whole.
            self.admit(node, horizon - 1);
            if usize::from(node.colour) == last_colour {
                let (topology, cell) = (graph.streets.topology, graph.size.cell(stop));
                let distances = foods.iter().map(|food| topology.distance(cell, graph.size.cell(food.stop)));
                let (index, distance) = (last + usize::from(node.index), distances.min().unwrap_or(0));
                self.table[index] = (distance * cost_per_move).min(UNREACHABLE as u32) as i16;
                self.table[index + self.nodes] = distance as i16;
            }
        }
        self.mirror(horizon);
    }

    pub fn is_filled(&self) -> bool {
        self.filled == 0
    }

    /// Fills the layer before the earliest one so far, and returns the nodes that took.
    pub fn fill_layer(&mut self, graph: &StreetGraph, costs: &Costs, foods: &[FoodTarget]) -> usize {
        self.filled -= 1;
        // A shared layer must be right for the last time that it serves, or the search would read an earlier food's.
        let last_served = self.filled + (2 << self.sharing) - 2;
        while self.reached.pop_if(|(_, moves)| usize::from(*moves) > last_served).is_some() {}
        self.relax_quickest(graph, costs);
        let (colour, now) = (graph.colour_after(self.head, self.filled), self.offset(self.filled));
        for food in foods.iter().filter(|food| usize::from(food.node.colour) == colour) {
            let index = now + usize::from(food.node.index);
            (self.table[index], self.table[index + self.nodes]) = (0, 0);
        }
        self.mirror(self.filled);
        self.reached.len() * STRIP_NODES
    }

    /// The estimates for a head that has made this many moves.
    pub fn layer(&self, time: usize) -> Layer<'_> {
        let time = if time > self.horizon { self.horizon - (time - self.horizon) % 2 } else { time };
        let (costs, moves) = self.table[self.offset(time)..][..2 * self.nodes].split_at(self.nodes);
        Layer { costs, moves }
    }

    fn mirror(&mut self, time: usize) {
        for first in [self.offset(time), self.offset(time) + self.nodes] {
            for (edge, real) in &self.mirrors {
                self.table[first + edge.index()] = self.table[first + real.index()];
            }
        }
    }

    fn relax_quickest(&mut self, graph: &StreetGraph, costs: &Costs) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { self.relax_with_avx2(graph, costs) };
        }
        self.relax(graph, costs);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn relax_with_avx2(&mut self, graph: &StreetGraph, costs: &Costs) {
        self.relax(graph, costs);
    }

    #[inline(always)]
    fn relax(&mut self, graph: &StreetGraph, costs: &Costs) {
        let (time, nodes, row) = (self.filled, self.nodes, self.row);
        let (colour, now, later) = (graph.colour_after(self.head, time), self.offset(time), self.offset(time + 1));
        let Ok([now, later]) = self.table.get_disjoint_mut([now..now + 2 * nodes, later..later + 2 * nodes]) else {
            return;
        };
        let (now_costs, now_moves) = now.split_at_mut(nodes);
        let later = Layer { costs: &later[..nodes], moves: &later[nodes..] };
        let step_costs = StepCosts {
            now: time as u16 + 1,
            loosening: costs.loosening,
            hole_wait: costs.hole_wait,
            longest_wait: costs.hole_cap / costs.hole_wait,
        };
        for &(strip, _) in &self.reached {
            let first = row + usize::from(strip) * STRIP_NODES;
            let [rows, columns] = &self.axes[colour][usize::from(strip)];
            let beside = |span: usize| [first + colour - span, first + colour + span - usize::from(graph.alternates)];
            let ways = [Ways::new(rows, &later, beside(1)), Ways::new(columns, &later, beside(row))];
            let (out_costs, out_moves) =
                (&mut now_costs[first..][..STRIP_NODES], &mut now_moves[first..][..STRIP_NODES]);
            step_costs.relax(out_costs, out_moves, ways, strip_at(&costs.tolls[colour], first));
        }
    }

    /// The axis of the move from `node` in the direction with this index, and the node's slot in it.
    fn axis(&mut self, node: Node, way: usize) -> (&mut Axis, usize) {
        let index = usize::from(node.index) - self.row;
        let along = usize::from(way < 2);
        (&mut self.axes[usize::from(node.colour)][index / STRIP_NODES][along], index % STRIP_NODES)
    }

    fn offset(&self, time: usize) -> usize {
        (((time / 2) >> self.sharing) * 2 + time % 2) * 2 * self.nodes
    }
}

#[inline(always)]
fn strip_at<T>(values: &[T], first: usize) -> &[T] {
    &values[first..first + STRIP_NODES]
}

/// An [`Axis`], lined up with the estimates behind and ahead of each of its nodes.
struct Ways<'a> {
    axis: &'a Axis,
    costs: [&'a [i16]; 2],
    moves: [&'a [i16]; 2],
}

impl<'a> Ways<'a> {
    /// Moves along the axis lead to the nodes from `behind` and from `ahead`.
    #[inline(always)]
    fn new(axis: &'a Axis, later: &Layer<'a>, [behind, ahead]: [usize; 2]) -> Self {
        Self {
            axis,
            costs: [strip_at(later.costs, behind), strip_at(later.costs, ahead)],
            moves: [strip_at(later.moves, behind), strip_at(later.moves, ahead)],
        }
    }
}

/// What the moves made at one time cost.
struct StepCosts {
    now: u16,
    loosening: Loosening,
    hole_wait: u16,
    longest_wait: u16,
}

impl StepCosts {
    #[inline(always)]
    fn relax(&self, out_costs: &mut [i16], out_moves: &mut [i16], [rows, columns]: [Ways; 2], tolls: &[u16]) {
        for slot in 0..STRIP_NODES {
            let (along_row, along_column) = (self.follow(&rows, slot), self.follow(&columns, slot));
            let toll = tolls[slot].wrapping_add(self.loosening.of(along_row.2 | along_column.2));
            out_costs[slot] = along_row.0.min(along_column.0).saturating_add(toll as i16);
            out_moves[slot] = if along_row.0 < along_column.0 { along_row.1 } else { along_column.1 }.saturating_add(1);
        }
    }

    /// The cost and the moves of going this way, and how long it stays blocked.
    #[inline(always)]
    fn follow(&self, ways: &Ways, slot: usize) -> (i16, i16, u16) {
        let pick =
            |[behind, ahead]: [&[i16]; 2]| behind[slot] ^ ((behind[slot] ^ ahead[slot]) & ways.axis.forwards[slot]);
        let (cost, moves) = (pick(ways.costs), pick(ways.moves));
        let wait = ways.axis.hole_ends[slot].saturating_sub(self.now.wrapping_add(moves as u16));
        let cost = cost.saturating_add(wait.min(self.longest_wait).wrapping_mul(self.hole_wait) as i16);
        let blocked_for = ways.axis.opens[slot].saturating_sub(self.now);
        (if blocked_for == 0 { cost } else { UNREACHABLE }, moves, blocked_for)
    }
}
