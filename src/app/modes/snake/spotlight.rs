//! What the board shows in place of the chosen overlays: the wave, a ghost, the last chance or a lesson's question.

use bevy::prelude::*;
use tailchaser_render::scene::{Overlay, OverlayChoice, Overlays};
use tailchaser_snake::review::Reason;

use super::{
    attendance::{Attendance, Stage},
    findings::Hindsight,
    hindsight::Looking,
    prospects::{Judging, Prospects},
    session::{Seen, Session, Snake},
};
use crate::app::{
    board::{game::Board, overlays},
    core::frame::FrameSystems,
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
        let wave = seen.session.wave.as_ref().map(|wave| Overlays::of_wave(position, wave.front(position)));
        let spotlight = wave
            .or_else(|| prospects.ghost())
            .or_else(|| seen.open_question().map(|_| question(seen, snake.overlays.choice)))
            .or_else(|| seen.last_chance_on_show().map(|chance| Overlays::of_last_chance(&seen.replay(), chance)));
        if spotlight.is_some() || snake.overlays.spotlight.is_some() {
            snake.overlays.spotlight = spotlight;
        }
    }
}

/// The chosen overlays, less those that would give the answer away. A wrong guess is shown what is at stake.
fn question(seen: Seen, choice: OverlayChoice) -> Overlays {
    let choice = choice.without(&[Overlay::Route, Overlay::VirtualSnake, Overlay::Tail]);
    let has_guessed =
        matches!(seen.session.lesson, Some(Attendance { stage: Stage::Question { feedback: Some(_), .. }, .. }));
    let (position, explained) = (seen.board.position(), seen.board.explained());
    let reason = explained.as_ref().filter(|_| has_guessed).map(|explained| Reason::of(position, explained));
    let explanation = explained.map(|explained| explained.explanation).unwrap_or_default();
    Overlays::gather(position, choice, explanation, reason.unwrap_or_default().marks)
}
