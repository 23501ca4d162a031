use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::Cell;

use super::{Heuristic, SearchOptions};
use crate::{Cost, Maze};

/// With more exits than this, measuring to each would cost more than the estimate saves.
const MAX_EXITS: usize = 32;

/// The weighted heuristic from a cell to the nearest exit. The default is always 0.
#[derive(Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct Estimate {
    /// The corners of rectangles that hold the exits: one for each, or one for all.
    targets: Vec<[Cell; 2]>,
    straight: Cost,
    diagonal: Cost,
    is_euclidean: bool,
}

impl Estimate {
    pub fn new(maze: &Maze, options: SearchOptions) -> Self {
        let targets = match maze.exits() {
            exits @ [first, .., last] if exits.len() > MAX_EXITS => {
                let widen = |(left, right): (u16, u16), exit: &Cell| (left.min(exit.column), right.max(exit.column));
                let (left, right) = exits.iter().fold((u16::MAX, 0), widen);
                vec![[Cell::new(first.row, left), Cell::new(last.row, right)]]
            }
            exits => exits.iter().map(|&exit| [exit; 2]).collect(),
        };
        let heuristic = options.chosen_heuristic();
        let [straight, diagonal] = heuristic.lengths().map(|length| options.weight.times(length));
        Self { targets, straight, diagonal, is_euclidean: heuristic == Heuristic::Euclidean }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Cost {
        let gap = |at: u16, low: u16, high: u16| u32::from(low.saturating_sub(at) + at.saturating_sub(high));
        let to = |&[low, high]: &[Cell; 2]| {
            let (rows, columns) = (gap(cell.row, low.row, high.row), gap(cell.column, low.column, high.column));
            if self.is_euclidean {
                // A square root is exact to the last bit on every machine.
                Cost((f64::from(rows * rows + columns * columns).sqrt() * self.straight.0 as f64) as u64)
            } else {
                by_moves([self.straight, self.diagonal], rows, columns)
            }
        };
        self.targets.iter().map(to).min().unwrap_or_default()
    }

    pub fn is_zero(&self) -> bool {
        self.straight == Cost::ZERO
    }

    /// A quicker [`at`](Self::at), for one exit and no square root.
    pub fn to_one_exit(&self) -> Option<impl Fn(Cell) -> Cost + use<>> {
        let (&[[exit, other]], lengths) = (&self.targets[..], [self.straight, self.diagonal]) else { return None };
        let gap = |at: u16, to: u16| (i32::from(at) - i32::from(to)).unsigned_abs();
        let at = move |cell: Cell| by_moves(lengths, gap(cell.row, exit.row), gap(cell.column, exit.column));
        (exit == other && !self.is_euclidean).then_some(at)
    }

    /// The most that one move can change it by.
    pub fn largest_change(&self) -> Cost {
        self.diagonal + Cost(1)
    }
}

/// As many diagonal moves as help, and then straight ones.
fn by_moves([straight, diagonal]: [Cost; 2], rows: u32, columns: u32) -> Cost {
    straight * rows.max(columns) + (diagonal - straight) * rows.min(columns)
}
