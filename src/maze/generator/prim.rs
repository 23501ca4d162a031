//! Grows outwards from one room, taking in a random room of the fringe each time.

use super::{Generator, Rooms};
use crate::grid::Direction;

pub(super) fn generator() -> Generator {
    Generator::new("prim", "Grows from one room: many short dead ends", carve)
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    Fringe,
    Inside,
}

fn carve(rooms: &mut Rooms) {
    let size = rooms.size();
    let index = |room| size.spot(room).index();
    let mut places = vec![Place::Outside; size.spot_count()];
    let mut fringe = vec![rooms.random_room()];
    while !fringe.is_empty() {
        let room = fringe.swap_remove(rooms.random_below(fringe.len()));
        places[index(room)] = Place::Inside;
        if let Some(direction) = rooms.random_way(room, |_, beyond| places[index(beyond)] == Place::Inside) {
            rooms.join(room, direction);
        }
        for beyond in Direction::ALL.into_iter().filter_map(|direction| size.neighbour(room, direction)) {
            if places[index(beyond)] == Place::Outside {
                places[index(beyond)] = Place::Fringe;
                fringe.push(beyond);
            }
        }
    }
}
