use bevy::prelude::*;

use super::{
    game::{Announcement, Happening},
    table::Arena,
    tick::{Tick, TickSystems},
};
use crate::game::{Outcome, Step};

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, move_snakes.in_set(TickSystems::Move));
}

fn move_snakes(mut arena: Arena, mut announcements: MessageWriter<Announcement>) {
    for (entity, mut board, _) in &mut arena.boards {
        let old_tail = board.position().tail();
        let step = board.game.move_snake();
        board.old_tail = step.map(|_| old_tail);
        let Some(step) = step else { continue };
        let switched = std::mem::take(&mut board.has_new_player).then_some(Happening::Switched);
        let ate = (step == Step::Ate).then(|| Happening::Ate(board.position().length()));
        let ending = match board.game.outcome() {
            Outcome::Unfinished => None,
            Outcome::Won => Some(Happening::Won),
            Outcome::Died => Some(Happening::Crashed),
            Outcome::Stalled => Some(Happening::Stalled),
        };
        for what in [switched, ate, ending].into_iter().flatten() {
            announcements.write(Announcement {
                board: entity,
                what,
                head: board.position().head(),
                moves: board.position().moves(),
            });
        }
    }
    arena.clock().spend(1);
}
