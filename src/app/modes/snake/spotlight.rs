//! What the board shows in place of the chosen overlays: the wave, a ghost, the last chance or a lesson's question.

use bevy::prelude::*;

use super::{
    hindsight::Looking,
    prospects::{Judging, Prospects},
    session::{Hindsight, Seen, Session, Snake},
};
use crate::{
    app::{
        board::{game::Board, overlays},
        core::frame::FrameSystems,
    },
    game::Position,
    review::{self, LastChance, Sketch, Verdict},
    scene::{Overlay, OverlayChoice, Overlays},
    strategy::Explanation,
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
            .or_else(|| seen.last_chance_on_show().map(|chance| last_chance(position, chance)));
        if spotlight.is_some() || snake.overlays.spotlight.is_some() {
            snake.overlays.spotlight = spotlight;
        }
    }
}

/// The overlays that leave a question open.
pub fn without_answers(mut choice: OverlayChoice) -> OverlayChoice {
    [Overlay::Route, Overlay::Why, Overlay::VirtualSnake, Overlay::Tail]
        .into_iter()
        .for_each(|one| choice.set(one, false));
    choice
}

fn question(seen: Seen, choice: OverlayChoice) -> Overlays {
    let explanation: Explanation = seen.board.game.explain().unwrap_or_default();
    Overlays::gather(seen.board.position(), without_answers(choice), explanation, Sketch::default())
}

fn last_chance(position: &Position, LastChance { played, way_out, .. }: &LastChance) -> Overlays {
    let pocket = if let Verdict::Trap { cells, .. } = &played.verdict { cells.clone() } else { Vec::new() };
    let sketch = Sketch { rejected: review::cells_of(position, &[played.direction]), pocket, ..default() };
    Overlays { way_out: review::cells_of(position, &way_out.moves), sketch, ..default() }
}
