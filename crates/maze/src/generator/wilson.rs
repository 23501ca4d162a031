//! Loop-erased random walks, which make every possible maze equally likely.

use tailchaser_grid::{Cell, Direction};

use super::{Generator, Method, Rooms};
use crate::Mark;

pub(super) fn generator() -> Generator {
    Generator::new("wilson", "Random walks: every possible maze is equally likely", carve).with_method(&METHOD)
}

fn carve(rooms: &mut Rooms) {
    let size = rooms.size();
    let root = rooms.random_room();
    rooms.paint([root; 2], Mark::Passage);
    rooms.tell(0, [root; 2]);
    // Keeping only the last way out of each room is what erases the loops.
    let mut last_way_out = vec![Direction::Up; size.id_count()];
    for start in size.cells() {
        let (mut room, mut shown_walk) = (start, Vec::new());
        while room != root && !rooms.has_door(room) {
            if rooms.diary.is_some() {
                show_arrival(rooms, &mut shown_walk, room);
            }
            let direction = Direction::ALL[rooms.random_below(4)];
            last_way_out[size.id(room).index()] = direction;
            room = size.neighbour(room, direction).unwrap_or(room);
        }
        let end = room;
        room = start;
        while room != end {
            room = rooms.join(room, last_way_out[size.id(room).index()]).unwrap_or(end);
        }
        if start != end {
            rooms.tell(4, [end, start]);
        }
    }
}

/// Shows `walk` going on to `room`. A bump into the outer wall is no step.
fn show_arrival(rooms: &mut Rooms, walk: &mut Vec<Cell>, room: Cell) {
    let last = walk.last().copied();
    if !rooms.diary.as_ref().is_some_and(|diary| diary.mark(rooms.cell(room)) == Mark::Path) {
        walk.push(room);
        rooms.paint([last.unwrap_or(room), room], Mark::Path);
        rooms.tell(if last.is_some() { 2 } else { 1 }, [room; 2]);
    } else if last != Some(room) {
        while let Some(erased) = walk.pop_if(|tip| *tip != room) {
            rooms.paint([erased, *walk.last().unwrap_or(&room)], Mark::Wall);
        }
        rooms.paint([room; 2], Mark::Path);
        rooms.tell(3, [room; 2]);
    }
}

static METHOD: Method = Method {
    pseudocode: &[
        "start the maze in a random room",
        "from each room outside it:",
        "  walk at random, up to the maze",
        "    erasing any loop",
        "  add the walk to the maze",
    ],
    sentences: &[
        "start the maze in the room {room}, chosen at random",
        "{room} is not in the maze yet: start a walk there",
        "walk at random, to {room}",
        "the walk is back at {room}: erase the loop",
        "the walk from {other} meets the maze at {room}: add all of it",
    ],
    keys: &[(Mark::Path, "the walk")],
};
