//! Cuts the floor in two with a wall that has one door, then does the same to both halves.

use tailchaser_grid::{Cell, Direction};

use super::{Explanation, Generator, Rooms};
use crate::{Compass, Mark};

pub(super) fn generator() -> Generator {
    Generator::new("division", msgid!("Divides the floor again and again: long straight walls"), carve)
        .with_explanation(&EXPLANATION)
}

fn carve(rooms: &mut Rooms) {
    let mut chambers = vec![(0..rooms.size().height(), 0..rooms.size().width())];
    let floor = [Cell::new(0, 0), Cell::new(rooms.size().height() - 1, rooms.size().width() - 1)];
    rooms.paint(floor, Mark::Passage);
    rooms.end_line(0, floor);
    while let Some((rows, columns)) = chambers.pop() {
        if rows.len() == 1 && columns.len() == 1 {
            continue;
        }
        let is_horizontal = rows.len() > columns.len() || (rows.len() == columns.len() && rooms.random_below(2) == 0);
        // The door leads out of this room, which is not in the last row or column of the side being cut.
        let row = rows.start + rooms.random_below(rows.len() - usize::from(is_horizontal)) as u16;
        let column = columns.start + rooms.random_below(columns.len() - usize::from(!is_horizontal)) as u16;
        let chamber = [Cell::new(rows.start, columns.start), Cell::new(rows.end - 1, columns.end - 1)];
        if is_horizontal {
            divide(rooms, chamber, Cell::new(row, column), Direction::Down);
            chambers.extend([(rows.start..row + 1, columns.clone()), (row + 1..rows.end, columns)]);
        } else {
            divide(rooms, chamber, Cell::new(row, column), Direction::Right);
            chambers.extend([(rows.clone(), columns.start..column + 1), (rows, column + 1..columns.end)]);
        }
    }
}

/// Rooms start out shut, so only the door is made. An animation shows the wall built round it.
fn divide(rooms: &mut Rooms, [first, last]: [Cell; 2], room: Cell, door: Direction) {
    let Some(beyond) = rooms.join(room, door) else { return };
    // In a corridor the wall would be all door.
    if first.row == last.row || first.column == last.column {
        return;
    }
    rooms.paint([first, last], Mark::Visited);
    rooms.end_line(2, [first, last]);
    rooms.paint([first, last], Mark::Passage);
    let sides = match door {
        Direction::Down => [Cell::new(room.row, first.column), Cell::new(beyond.row, last.column)],
        _ => [Cell::new(first.row, room.column), Cell::new(last.row, beyond.column)],
    };
    let [onward, back] = [door, door.opposite()].map(Compass::from);
    rooms.record(sides, |recorder, [near, far]| recorder.paint([onward.step(near), back.step(far)], Mark::Wall));
    rooms.paint([room, beyond], Mark::Passage);
    rooms.end_line(3, [room, beyond]);
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("start with one open chamber"),
        msgid!("until only corridors are left:"),
        msgid!("  take a chamber"),
        msgid!("  cut it with a wall and a door"),
    ],
    sentences: &[
        (0, msgid!("the whole floor is one chamber")),
        (2, msgid!("take the chamber from {room} to {other}")),
        (3, msgid!("cut it in two with a wall, and leave a door at {wall}")),
    ],
    legend: &[(Mark::Visited, msgid!("the chamber"))],
};
