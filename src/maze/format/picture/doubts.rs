//! What in a picture's cells suggests that they are not the maze that a person would see.

use super::{Picture, Shade};
use crate::maze::ends;

/// Up to this many cells a side, wide passages are likely to be meant, unless the walls are wide too.
const MOST_OPEN_SIDE: u16 = 48;

impl Picture {
    pub(super) fn doubt_if(&mut self, is_so: bool, doubt: &str) {
        self.doubts.extend(is_so.then(|| doubt.into()));
    }

    /// How many of the outermost cells are passages, and how many there are.
    pub(super) fn open_rim(&self) -> (usize, usize) {
        ends::edge(self.size).fold((0, 0), |(open, all), cell| {
            (open + usize::from(!self.cells[self.size.index(cell)].is_wall()), all + 1)
        })
    }

    /// Whether hardly any passage is one cell wide, as when each cell of a drawing was taken for many.
    pub(super) fn is_oversampled(&self) -> bool {
        let rows = self.cells.chunks(self.size.width().into()).step_by(usize::from(self.size.height() / 512) | 1);
        let runs = rows.flat_map(|row| row.chunk_by(|one, next| one.is_wall() == next.is_wall()));
        if self.size.width().max(self.size.height()) <= MOST_OPEN_SIDE {
            return runs.map(<[Shade]>::len).all(|length| length > 2);
        }
        let passages = runs.filter(|run| run[0] != Shade::Dark);
        let (narrow, all) = passages.fold((0, 0), |(narrow, all), run| (narrow + usize::from(run.len() == 1), all + 1));
        5 * narrow < all
    }
}
