//! A random depth-first walk that backs up when it is boxed in.

use super::{Explanation, Generator, Rooms};
use crate::Mark;

pub(super) fn generator() -> Generator {
    Generator::new("backtracker", msgid!("Long winding corridors with few branches"), carve)
        .with_explanation(&EXPLANATION)
}

fn carve(rooms: &mut Rooms) {
    let mut stack = vec![rooms.random_room()];
    rooms.paint([stack[0]; 2], Mark::Path);
    rooms.end_line(0, [stack[0]; 2]);
    while let Some(&room) = stack.last() {
        let onward = rooms.random_direction(room, |rooms, beyond| !rooms.has_door(beyond));
        if let Some(beyond) = onward.and_then(|direction| rooms.join(room, direction)) {
            stack.push(beyond);
            rooms.paint([room, beyond], Mark::Path);
            rooms.end_line(3, [beyond, room]);
        } else {
            stack.pop();
            rooms.paint([room, *stack.last().unwrap_or(&room)], Mark::Passage);
            stack.last().inspect(|&&top| rooms.paint([top; 2], Mark::Path));
            rooms.end_line(4, [room; 2]);
        }
    }
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("push a random room"),
        msgid!("while the stack is not empty:"),
        msgid!("  if the top has a new neighbour:"),
        msgid!("    dig to a random one, push it"),
        msgid!("  else: pop it"),
    ],
    sentences: &[
        (0, msgid!("start in the room {room}, chosen at random")),
        (3, msgid!("dig from {other} to the new room {room}, and push it")),
        (4, msgid!("no new room lies next to {room}: pop it")),
    ],
    legend: &[(Mark::Path, msgid!("on the stack"))],
};
