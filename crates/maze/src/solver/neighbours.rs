//! Tables for the eight neighbours of a cell, so that a search need not branch on each of them.

use std::iter;

use tailchaser_grid::{Cell, Grid, Size};

use super::cell_states;
use crate::{Compass, Cost, SearchOptions};

/// Some of a cell's neighbours, with a bit for each in reading order.
pub(super) type Around = u8;

pub(super) const ALL_AROUND: Around = Around::MAX;

/// The neighbour in this direction.
pub(super) fn around(direction: Compass) -> Around {
    1 << [1, 6, 3, 4, 0, 2, 5, 7][direction as usize]
}

/// By cell id, the neighbours that are walls. For a wall, all of them count.
pub(super) fn walls_around(grid: &Grid) -> Vec<Around> {
    let (walls, first) = (grid.wall_ids(), grid.size().id(Cell::new(0, 0)).index());
    let mut sets = Vec::from_iter(walls.iter().map(|&wall| u8::from(wall) * ALL_AROUND));
    for side in Compass::ALL {
        let (beside, bit) = (&walls[first.wrapping_add(side.id_offset(grid.size()))..], around(side));
        sets[first..].iter_mut().zip(beside).for_each(|(set, &wall)| *set |= 0_u8.wrapping_sub(wall.into()) & bit);
    }
    sets
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    /// What it adds to a cell and to its id, wrapping round.
    shift: Cell,
    offset: usize,
    pub length: Cost,
    /// What it leaves in the state of the cell.
    pub mark: u8,
}

impl Move {
    /// Where so many of this move lead from a cell and its id.
    #[inline(always)]
    pub fn repeated(&self, steps: u32, cell: Cell, id: usize) -> (Cell, usize) {
        let moved = |at: u16, by: u16| at.wrapping_add(by.wrapping_mul(steps as u16));
        let cell = Cell::new(moved(cell.row, self.shift.row), moved(cell.column, self.shift.column));
        (cell, id.wrapping_add(self.offset.wrapping_mul(steps as usize)))
    }
}

/// Some moves, with a bit for each in the order in which they are tried.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveSet(u8);

impl MoveSet {
    /// The place of each in that order.
    #[inline(always)]
    pub fn places(mut self) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let place = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % 8);
            self.0 &= self.0.wrapping_sub(1);
            place
        })
    }
}

pub(super) struct Neighbours {
    /// For the set that are walls, the set that may be stepped to.
    allowed: [Around; 256],
    /// For a set, the moves that lead into it.
    leading_to: [MoveSet; 256],
    /// In the order in which they are tried.
    pub moves: [Move; 8],
}

impl Neighbours {
    /// `lengths` are those of a straight and a diagonal move.
    pub fn new(size: Size, options: SearchOptions, lengths: [Cost; 2]) -> Self {
        let directions = options.directions();
        let step = |direction: Compass| Move {
            shift: direction.step(Cell::new(0, 0)),
            offset: direction.id_offset(size),
            length: lengths[usize::from(direction.is_diagonal())],
            mark: cell_states::reached(Some(direction)),
        };
        let moves = std::array::from_fn(|place| step(directions[place % directions.len()]));
        let mut neighbours = Self { allowed: [0; 256], leading_to: [MoveSet::default(); 256], moves };
        for (place, &direction) in directions.iter().enumerate() {
            let blockers: Around = options.moves.blockers(direction).map(around).sum();
            for set in 0..=ALL_AROUND {
                neighbours.allowed[usize::from(set)] |= u8::from(set & blockers == 0) * around(direction);
                neighbours.leading_to[usize::from(set)].0 |= u8::from(set & around(direction) != 0) << place;
            }
        }
        neighbours
    }

    /// The moves to the `wanted` neighbours that these `walls` allow.
    #[inline(always)]
    pub fn moves_to(&self, wanted: Around, walls: Around) -> MoveSet {
        self.leading_to[usize::from(self.allowed[usize::from(walls)] & wanted)]
    }
}
