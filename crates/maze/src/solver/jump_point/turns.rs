//! The turns that a path may make.
//!
//! Without costs many paths are equally short. Of those the search follows only the one that goes diagonally first, or
//! with four moves vertically first. Such a path makes any other turn only where a wall ends.

use crate::solver::neighbours::{Around, around};
use crate::{Compass, Moves};

/// For the walls round a cell that a path has reached going in this direction, the neighbours that it may go on to.
pub(super) fn onward(moves: Moves, direction: Compass) -> impl Fn(Around) -> Around {
    let anywhere: Around = branches(moves, direction).chain([direction]).map(around).sum();
    let ends = Vec::from_iter(wall_ends(moves, direction));
    move |walls| {
        let ends = ends.iter().filter(|end| end.is_among(|side| walls & around(side) != 0));
        ends.fold(anywhere, |all, end| all | around(end.open) | around(end.also))
    }
}

/// The straight directions into which a path that goes in this direction may turn anywhere.
pub(super) fn branches(moves: Moves, direction: Compass) -> impl Iterator<Item = Compass> {
    let both = match (moves, direction) {
        (Moves::Four, Compass::Up | Compass::Down) => Some([Compass::Left, Compass::Right]),
        _ => direction.parts(),
    };
    both.into_iter().flatten()
}

/// The end of a wall beside a cell: one neighbour is a wall, and the next is open.
#[derive(Clone, Copy)]
pub(super) struct WallEnd {
    pub wall: Compass,
    pub open: Compass,
    /// A path may then turn to the open neighbour, or to this one.
    also: Compass,
}

/// The ends of walls that force a turn on a path that reaches a cell going in this direction.
pub(super) fn wall_ends(moves: Moves, direction: Compass) -> impl Iterator<Item = WallEnd> {
    let (rows, columns) = direction.offset();
    [(columns, -rows), (-columns, rows)].into_iter().filter_map(move |(down, across)| {
        let beside = |ahead: i32| Compass::of(down + ahead * rows, across + ahead * columns);
        let [behind, side, ahead] = [beside(-1)?, beside(0)?, beside(1)?];
        match moves {
            // A diagonal may swing round a wall that it has just passed.
            Moves::Eight if direction.is_diagonal() => Some(WallEnd { wall: behind, open: side, also: side }),
            Moves::Eight => Some(WallEnd { wall: side, open: ahead, also: ahead }),
            _ if branches(moves, direction).next().is_some() => None,
            _ => Some(WallEnd { wall: behind, open: side, also: ahead }),
        }
    })
}

impl WallEnd {
    pub fn is_among(self, is_wall: impl Fn(Compass) -> bool) -> bool {
        is_wall(self.wall) && !is_wall(self.open)
    }
}
