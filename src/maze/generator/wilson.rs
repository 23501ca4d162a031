//! Loop-erased random walks, which make every possible maze equally likely.

use super::{Generator, Rooms};
use crate::grid::Direction;

pub(super) fn generator() -> Generator {
    Generator::new("wilson", "Random walks: every possible maze is equally likely", carve)
}

fn carve(rooms: &mut Rooms) {
    let size = rooms.size();
    let root = rooms.random_room();
    // Keeping only the last way out of each room is what erases the loops.
    let mut last_way_out = vec![Direction::Up; size.spot_count()];
    for start in size.cells() {
        let mut room = start;
        while room != root && !rooms.has_door(room) {
            let direction = Direction::ALL[rooms.random_below(4)];
            last_way_out[size.spot(room).index()] = direction;
            room = size.neighbour(room, direction).unwrap_or(room);
        }
        let end = room;
        room = start;
        while room != end {
            room = rooms.join(room, last_way_out[size.spot(room).index()]).unwrap_or(end);
        }
    }
}
