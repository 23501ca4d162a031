//! Loop-erased random walks, which make every possible maze equally likely.

use tailchaser_grid::{Cell, Direction};

use super::{Explanation, Generator, Rooms};
use crate::Mark;

pub(super) fn generator() -> Generator {
    Generator::new("wilson", msgid!("Random walks: every possible maze is equally likely"), carve)
        .with_explanation(&EXPLANATION)
}

fn carve(rooms: &mut Rooms) {
    let size = rooms.size();
    let root = rooms.random_room();
    rooms.paint([root; 2], Mark::Passage);
    rooms.end_line(0, [root; 2]);
    // Keeping only the last way out of each room is what erases the loops.
    let mut last_direction = vec![Direction::Up; size.id_count()];
    for start in size.cells() {
        let (mut room, mut shown_walk) = (start, Vec::new());
        while room != root && !rooms.has_door(room) {
            if rooms.recorder.is_some() {
                show_arrival(rooms, &mut shown_walk, room);
            }
            let direction = Direction::ALL[rooms.random_below(4)];
            last_direction[size.id(room).index()] = direction;
            room = size.neighbour(room, direction).unwrap_or(room);
        }
        let end = room;
        room = start;
        while room != end {
            room = rooms.join(room, last_direction[size.id(room).index()]).unwrap_or(end);
        }
        if start != end {
            rooms.end_line(4, [end, start]);
        }
    }
}

/// Shows `walk` going on to `room`. A bump into the outer wall is no step.
fn show_arrival(rooms: &mut Rooms, walk: &mut Vec<Cell>, room: Cell) {
    let last = walk.last().copied();
    if !rooms.recorder.as_ref().is_some_and(|recorder| recorder.mark(rooms.cell(room)) == Mark::Path) {
        walk.push(room);
        rooms.paint([last.unwrap_or(room), room], Mark::Path);
        rooms.end_line(if last.is_some() { 2 } else { 1 }, [room; 2]);
    } else if last != Some(room) {
        while let Some(erased) = walk.pop_if(|tip| *tip != room) {
            rooms.paint([erased, *walk.last().unwrap_or(&room)], Mark::Wall);
        }
        rooms.paint([room; 2], Mark::Path);
        rooms.end_line(3, [room; 2]);
    }
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("start the maze in a random room"),
        msgid!("from each room outside it:"),
        msgid!("  walk at random, up to the maze"),
        msgid!("    erasing any loop"),
        msgid!("  add the walk to the maze"),
    ],
    sentences: &[
        (0, msgid!("start the maze in the room {room}, chosen at random")),
        (1, msgid!("{room} is not in the maze yet: start a walk there")),
        (2, msgid!("walk at random, to {room}")),
        (3, msgid!("the walk is back at {room}: erase the loop")),
        (4, msgid!("the walk from {other} meets the maze at {room}: add all of it")),
    ],
    legend: &[(Mark::Path, msgid!("the walk"))],
};
