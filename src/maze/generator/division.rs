//! Cuts the floor in two with a wall that has one door, then does the same to both halves.

use super::{Generator, Rooms};
use crate::grid::{Cell, Direction};

pub(super) fn generator() -> Generator {
    Generator::new("division", "Divides the floor again and again: long straight walls", carve)
}

fn carve(rooms: &mut Rooms) {
    let mut chambers = vec![(0..rooms.size().height(), 0..rooms.size().width())];
    while let Some((rows, columns)) = chambers.pop() {
        if rows.len() == 1 && columns.len() == 1 {
            continue;
        }
        let cut_across = rows.len() > columns.len() || (rows.len() == columns.len() && rooms.random_below(2) == 0);
        // The door leads out of this room, which is not in the last row or column of the side being cut.
        let row = rows.start + rooms.random_below(rows.len() - usize::from(cut_across)) as u16;
        let column = columns.start + rooms.random_below(columns.len() - usize::from(!cut_across)) as u16;
        if cut_across {
            rooms.join(Cell::new(row, column), Direction::Down);
            chambers.extend([(rows.start..row + 1, columns.clone()), (row + 1..rows.end, columns)]);
        } else {
            rooms.join(Cell::new(row, column), Direction::Right);
            chambers.extend([(rows.clone(), columns.start..column + 1), (rows, column + 1..columns.end)]);
        }
    }
}
