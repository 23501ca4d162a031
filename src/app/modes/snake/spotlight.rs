//! What the board shows in place of the chosen overlays: the wave, a ghost, the last chance or a lesson's question.

use bevy::prelude::*;

use super::{
    findings::Hindsight,
    hindsight::Looking,
    prospects::{Judging, Prospects},
    session::{Seen, Session, Snake},
};
use crate::{
    app::{
        board::{game::Board, overlays},
        core::frame::FrameSystems,
    },
    review::{self, LastChance, Sketch, Verdict},
    scene::{Overlay, OverlayChoice, Overlays},
};

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, Judging.after(Looking))
        .add_systems(Update, light.in_set(FrameSystems::Show).after(Judging).before(overlays::gather));
}

type Outdated =
    Or<(Changed<Session>, Changed<Board>, Changed<Hindsight>, Changed<Prospects>, Changed<overlays::ShownOverlays>)>;

fn light(mut changed: Query<(Snake, &Prospects), Outdated>) {
    for (mut snake, prospects) in &mut changed {
        let (seen, position) = (snake.seen(), snake.board.position());
        let wave = seen.session.wave.as_ref().map(|wave| Overlays::of_wave(position, wave.front()));
        let spotlight = wave
            .or_else(|| prospects.ghost())
            .or_else(|| seen.open_question().map(|_| question(seen, snake.overlays.choice)))
            .or_else(|| seen.last_chance_on_show().map(|chance| last_chance(seen, chance)));
        if spotlight.is_some() || snake.overlays.spotlight.is_some() {
            snake.overlays.spotlight = spotlight;
        }
    }
}

/// The chosen overlays, less those that would give the answer away.
fn question(seen: Seen, mut choice: OverlayChoice) -> Overlays {
    [Overlay::Route, Overlay::Why, Overlay::VirtualSnake, Overlay::Tail]
        .into_iter()
        .for_each(|one| choice.set(one, false));
    Overlays::gather(seen.board.position(), choice, seen.board.game.explain().unwrap_or_default(), Sketch::default())
}

/// The way out, against the moves that were played from there to the crash.
fn last_chance(seen: Seen, LastChance { moves, played, way_out, .. }: &LastChance) -> Overlays {
    let pocket = if let Verdict::Trap { cells, .. } = &played.verdict { cells.clone() } else { Vec::new() };
    let (position, replay) = (seen.board.position(), seen.replay());
    let mut rejected = review::cells_of(position, &replay.moves()[*moves as usize..]);
    rejected.truncate(rejected.iter().take_while(|&&cell| position.is_free(cell)).count());
    let sketch = Sketch { rejected, pocket, ..default() };
    Overlays { way_out: review::cells_of(position, &way_out.moves), sketch, ..default() }.with_vacated(position)
}
