//! Takes the walls in random order, and opens each one that parts rooms not yet connected.
//!
//! Taking all walls in one pass would miss the cache at every step of a large maze, so the same maze
//! is built tile by tile. Inside a tile, a wall between connected rooms stays whatever happens outside.
//! A wall of a region that does not touch the tile's rim is opened whatever happens outside, since
//! nothing outside can have reached that region. Only the few other walls wait for a last pass.
//! In an animation they all do, so that they come in their turn.

use tailchaser_grid::{Cell, Direction};

use super::{Explanation, Generator, Rooms};
use crate::Mark;

/// The side of a tile, in rooms.
const TILE: u16 = 64;

pub(crate) fn generator() -> Generator {
    Generator::new("kruskal", msgid!("Joins rooms in random order: an even texture"), carve)
        .with_explanation(&EXPLANATION)
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("start with every room apart"),
        msgid!("for each wall, in random order:"),
        msgid!("  if no way joins its two rooms:"),
        msgid!("    open it"),
        msgid!("  else: keep it"),
    ],
    sentences: &[
        (0, msgid!("each room starts out on its own")),
        (3, msgid!("no way joins {room} and {other} yet: open the wall {wall}")),
        (4, msgid!("a way already joins {room} and {other}: keep the wall {wall}, or there would be a loop")),
    ],
    legend: &[],
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wall {
    priority: u32,
    room: Cell,
    below: bool,
}

impl Wall {
    fn direction(self) -> Direction {
        if self.below { Direction::Down } else { Direction::Right }
    }

    fn beyond(self) -> Cell {
        Cell::new(self.room.row + u16::from(self.below), self.room.column + u16::from(!self.below))
    }
}

fn carve(rooms: &mut Rooms) {
    carve_by_priority(rooms, TILE, |rooms, _, _| rooms.random_below(u32::MAX as usize) as u32);
}

fn carve_by_priority(rooms: &mut Rooms, tile: u16, priority: impl Fn(&mut Rooms, Cell, bool) -> u32) {
    let size = rooms.size();
    let index = |room| size.id(room).index();
    let tile_of = |room: Cell| (room.row / tile, room.column / tile);
    let mut regions = Regions::new(size.id_count());
    let mut touches_rim = vec![false; size.id_count()];
    let (mut inside, mut waiting) = (Vec::new(), Vec::new());

    for corner in size.cells().filter(|room| room.row % tile == 0 && room.column % tile == 0) {
        for row in corner.row..(corner.row + tile).min(size.height()) {
            for column in corner.column..(corner.column + tile).min(size.width()) {
                let room = Cell::new(row, column);
                touches_rim[index(room)] = [row % tile, column % tile].iter().any(|&at| at == 0 || at == tile - 1);
                for below in [false, true] {
                    let wall = Wall { priority: priority(rooms, room, below), room, below };
                    if size.contains(wall.beyond()) {
                        let is_inside = tile_of(wall.beyond()) == tile_of(room) && rooms.recorder.is_none();
                        if is_inside { &mut inside } else { &mut waiting }.push(wall);
                    }
                }
            }
        }
        inside.sort_unstable();
        for wall in inside.drain(..) {
            let Some((kept, merged)) = regions.unite(index(wall.room), index(wall.beyond())) else { continue };
            if touches_rim[kept] && touches_rim[merged] {
                waiting.push(wall);
            } else {
                rooms.join(wall.room, wall.direction());
            }
            touches_rim[kept] |= touches_rim[merged];
        }
    }

    // The regions so far count the waiting walls as open, so the last pass starts from the real doors.
    regions = Regions::new(size.id_count());
    for room in size.cells() {
        rooms.paint([room; 2], Mark::Passage);
        for wall in [false, true].map(|below| Wall { priority: 0, room, below }) {
            if rooms.is_joined(room, wall.direction()) {
                regions.unite(index(room), index(wall.beyond()));
            }
        }
    }
    rooms.end_line(0, [Cell::new(0, 0); 2]);
    waiting.sort_unstable();
    for wall in waiting {
        let were_apart = regions.unite(index(wall.room), index(wall.beyond())).is_some();
        if were_apart {
            rooms.join(wall.room, wall.direction());
        }
        rooms.end_line(if were_apart { 3 } else { 4 }, [wall.room, wall.beyond()]);
    }
}

/// Which rooms are connected: a union-find forest.
struct Regions {
    parents: Vec<u32>,
}

impl Regions {
    fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    fn root(&mut self, mut room: usize) -> usize {
        while self.parents[room] as usize != room {
            self.parents[room] = self.parents[self.parents[room] as usize];
            room = self.parents[room] as usize;
        }
        room
    }

    /// If the two rooms were apart, the root that now stands for both, and the other.
    fn unite(&mut self, one: usize, other: usize) -> Option<(usize, usize)> {
        let (one, other) = (self.root(one), self.root(other));
        let (kept, merged) = (one.min(other), one.max(other));
        self.parents[merged] = kept as u32;
        (kept != merged).then_some((kept, merged))
    }
}

#[cfg(test)]
mod tests {
    use tailchaser_common::seed::Seed;
    use tailchaser_grid::Size;

    use super::*;

    #[test]
    fn tiles_give_the_maze_that_one_pass_gives() {
        let maze = |tile| {
            let mut rooms = Rooms::new(Size::new(83, 61).unwrap(), Seed(0));
            carve_by_priority(&mut rooms, tile, |_, room, below| {
                let number = (u32::from(room.row) * 100 + u32::from(room.column)) * 2 + u32::from(below);
                number.wrapping_mul(0x9E37_79B9).rotate_left(13).wrapping_mul(0x85EB_CA6B)
            });
            rooms.to_maze(false)
        };
        // With tiles of one room, every wall waits for the last pass.
        for tile in [3, 8, 64] {
            assert_eq!(maze(tile), maze(1), "tiles of {tile}");
        }
    }
}
