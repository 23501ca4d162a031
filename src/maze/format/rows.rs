//! Collects the cells that a reader finds, and holds every format to the same checks.

use super::{Draft, Fault, ReadError};
use crate::grid::{Cell, Grid, Size};

pub(super) const MAX_SIDE: usize = Size::MAX_SIDE as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tile {
    Wall,
    Passage,
    Costly(u8),
    Entrance,
    Exit,
}

impl Tile {
    /// The end that a letter marks.
    pub fn end(letter: char) -> Option<Self> {
        match letter {
            'S' | 's' => Some(Self::Entrance),
            'E' | 'e' | 'G' | 'g' => Some(Self::Exit),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Rows {
    walls: Vec<bool>,
    costs: Vec<u8>,
    /// The length of the first row, and its line.
    first: Option<(usize, usize)>,
    height: usize,
    /// The cells so far in the row being read.
    len: usize,
    /// With its line.
    entrance: Option<(Cell, usize)>,
    exits: Vec<Cell>,
}

impl Rows {
    pub fn width(&self) -> Option<usize> {
        self.first.map(|(width, _)| width)
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// How many cells the row being read has so far.
    pub fn row_len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, tile: Tile, line: usize) -> Result<(), ReadError> {
        if self.len == MAX_SIDE || self.height == MAX_SIDE {
            let what = if self.len == MAX_SIDE { "cells in this row" } else { "rows" };
            return Err(Fault::TooLarge(format!("there are more than {MAX_SIDE} {what}")).on(line));
        }
        let cell = Cell::new(self.height as u16, self.len as u16);
        match (tile, self.entrance) {
            (Tile::Entrance, Some((_, first))) => return Err(Fault::SecondEntrance(first).on(line)),
            (Tile::Entrance, None) => self.entrance = Some((cell, line)),
            (Tile::Exit, _) => self.exits.push(cell),
            (Tile::Costly(cost), _) => {
                self.costs.resize(self.walls.len(), 1);
                self.costs.push(cost);
            }
            (Tile::Wall | Tile::Passage, _) => {}
        }
        self.walls.push(tile == Tile::Wall);
        self.len += 1;
        Ok(())
    }

    /// Ends the row being read, if it has any cells.
    pub fn end_row(&mut self, line: usize) -> Result<(), ReadError> {
        let cells = std::mem::take(&mut self.len);
        if cells > 0 {
            let (expected, other_line) = *self.first.get_or_insert((cells, line));
            if cells != expected {
                return Err(Fault::Ragged { cells, expected, other_line }.on(line));
            }
            self.height += 1;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Draft, ReadError> {
        let size = Size::new(self.width().unwrap_or(0), self.height).map_err(|_| Fault::NoRows)?;
        let mut grid = Grid::solid(size);
        size.cells().zip(self.walls).for_each(|(cell, wall)| grid.set_wall(cell, wall));
        Ok(Draft { grid, entrance: self.entrance.map(|(cell, _)| cell), exits: self.exits, costs: self.costs })
    }
}
