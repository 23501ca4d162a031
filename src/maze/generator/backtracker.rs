//! A random depth-first walk that backs up when it is boxed in.

use super::{Generator, Rooms};

pub(super) fn generator() -> Generator {
    Generator::new("backtracker", "Long winding corridors with few branches", carve)
}

fn carve(rooms: &mut Rooms) {
    let mut stack = vec![rooms.random_room()];
    while let Some(&room) = stack.last() {
        match rooms.random_way(room, |rooms, beyond| !rooms.has_door(beyond)) {
            Some(direction) => stack.extend(rooms.join(room, direction)),
            None => drop(stack.pop()),
        }
    }
}
