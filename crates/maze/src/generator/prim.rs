//! Grows outwards from one room, taking in a random room of the fringe each time.

use tailchaser_grid::Direction;

use super::{Explanation, Generator, Rooms};
use crate::Mark;

pub(super) fn generator() -> Generator {
    Generator::new("prim", msgid!("Grows from one room: many short dead ends"), carve).with_explanation(&EXPLANATION)
}

#[derive(Clone, Copy, PartialEq)]
enum RoomState {
    Outside,
    Fringe,
    Inside,
}

fn carve(rooms: &mut Rooms) {
    let size = rooms.size();
    let index = |room| size.id(room).index();
    let mut states = vec![RoomState::Outside; size.id_count()];
    let mut fringe = vec![rooms.random_room()];
    while !fringe.is_empty() {
        let room = fringe.swap_remove(rooms.random_below(fringe.len()));
        states[index(room)] = RoomState::Inside;
        let inwards = rooms.random_direction(room, |_, beyond| states[index(beyond)] == RoomState::Inside);
        let inside = inwards.and_then(|direction| rooms.join(room, direction));
        rooms.paint([room; 2], Mark::Passage);
        rooms.end_line(if inside.is_some() { 3 } else { 0 }, [room, inside.unwrap_or(room)]);
        let before = fringe.len();
        for beyond in Direction::ALL.into_iter().filter_map(|direction| size.neighbour(room, direction)) {
            if states[index(beyond)] == RoomState::Outside {
                states[index(beyond)] = RoomState::Fringe;
                fringe.push(beyond);
                rooms.paint([beyond; 2], Mark::Frontier);
            }
        }
        if fringe.len() > before {
            rooms.end_line(4, [room; 2]);
        }
    }
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("start the maze in a random room"),
        msgid!("until the fringe is empty:"),
        msgid!("  take a random room from it"),
        msgid!("  join that to the maze"),
        msgid!("  add new neighbours to the fringe"),
    ],
    sentences: &[
        (0, msgid!("start in the room {room}, chosen at random")),
        (3, msgid!("take {room} from the fringe at random, and join it to {other}")),
        (4, msgid!("add the new neighbours of {room} to the fringe")),
    ],
    legend: &[(Mark::Frontier, msgid!("fringe"))],
};
