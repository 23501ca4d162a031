//! Grows outwards from one room, taking in a random room of the fringe each time.

use tailchaser_grid::Direction;

use super::{Generator, Method, Rooms};
use crate::Mark;

pub(super) fn generator() -> Generator {
    Generator::new("prim", "Grows from one room: many short dead ends", carve).with_method(&METHOD)
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    Fringe,
    Inside,
}

fn carve(rooms: &mut Rooms) {
    let size = rooms.size();
    let index = |room| size.id(room).index();
    let mut places = vec![Place::Outside; size.id_count()];
    let mut fringe = vec![rooms.random_room()];
    while !fringe.is_empty() {
        let room = fringe.swap_remove(rooms.random_below(fringe.len()));
        places[index(room)] = Place::Inside;
        let way_in = rooms.random_way(room, |_, beyond| places[index(beyond)] == Place::Inside);
        let inside = way_in.and_then(|direction| rooms.join(room, direction));
        rooms.paint([room; 2], Mark::Passage);
        rooms.tell(if inside.is_some() { 3 } else { 0 }, [room, inside.unwrap_or(room)]);
        let before = fringe.len();
        for beyond in Direction::ALL.into_iter().filter_map(|direction| size.neighbour(room, direction)) {
            if places[index(beyond)] == Place::Outside {
                places[index(beyond)] = Place::Fringe;
                fringe.push(beyond);
                rooms.paint([beyond; 2], Mark::Frontier);
            }
        }
        if fringe.len() > before {
            rooms.tell(4, [room; 2]);
        }
    }
}

static METHOD: Method = Method {
    pseudocode: &[
        "start the maze in a random room",
        "until the fringe is empty:",
        "  take a random room from it",
        "  join that to the maze",
        "  add new neighbours to the fringe",
    ],
    sentences: &[
        "start in the room {room}, chosen at random",
        "",
        "",
        "take {room} from the fringe at random, and join it to {other}",
        "add the new neighbours of {room} to the fringe",
    ],
    keys: &[(Mark::Frontier, "fringe")],
};
