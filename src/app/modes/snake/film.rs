//! The game as a file: a replay, a recording or an export.

use std::time::Duration;

use bevy::prelude::*;
use tailchaser_render::{
    export::{Caption, READING_TIME, SnakeOptions, SnakeSnapshot, Snapshot, Subtitle},
    scene::PixelSize,
};
use tailchaser_snake::{game::Outcome, review::Reason};

use super::{
    MODE,
    session::{Seen, SnakeReadOnly},
};
use crate::app::{
    board::{
        game::Board,
        overlays::{self, ShownOverlays},
    },
    capture::{
        boards,
        recording::Recording,
        subject::{ClipChoices, Filming, OnSet},
    },
    core::{frame::FrameSystems, keys},
    files::save::{self, SAVE_REPLAY, SaveReplay},
    tasks::writing::ClipSpec,
};

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Files").key(SAVE_REPLAY);
    app.add_observer(save_replay.run_if(in_state(MODE)))
        .add_systems(Update, hold_subtitle.in_set(FrameSystems::Show).after(overlays::gather));
}

/// The sentence of a recording.
#[derive(Component, Default)]
pub struct HeldSubtitle(Option<Held>);

struct Held {
    subtitle: Subtitle,
    moves: u64,
    /// The length of the recording when it came up.
    since: Duration,
}

fn hold_subtitle(recording: Res<Recording>, choices: Res<ClipChoices>, snake: Single<(&Board, &mut HeldSubtitle)>) {
    let (board, mut held) = snake.into_inner();
    let Some(now) = recording.length().filter(|_| choices.annotations.reasons) else { return held.0 = None };
    let moves = board.position().moves();
    if held.0.as_ref().is_none_or(|held| held.moves != moves && now.abs_diff(held.since) >= READING_TIME) {
        let subtitle =
            board.explained().map(|explained| Subtitle::new(moves, &Reason::of(board.position(), &explained)));
        held.0 = subtitle.map(|subtitle| Held { subtitle, moves, since: now });
    }
    held.0.iter_mut().for_each(|held| held.subtitle.is_faint = held.moves != moves);
}

fn save_replay(_: On<SaveReplay>, snake: Single<SnakeReadOnly>, mut commands: Commands) {
    commands.queue(save::replay(snake.seen().present()));
}

pub struct Game;

fn seen<'a>(subject: &OnSet<'a>) -> Option<Seen<'a>> {
    Some(subject.get_components::<SnakeReadOnly>().ok()?.seen())
}

impl Filming for Game {
    fn file_stem(&self, subject: &OnSet) -> Option<String> {
        seen(subject).map(|seen| save::file_stem("snake", seen.present()))
    }

    fn moves(&self, subject: &OnSet) -> Option<u64> {
        Some(seen(subject)?.replay().move_count())
    }

    fn clip_size(&self, subject: &OnSet, choices: &ClipChoices) -> Option<PixelSize> {
        let size = seen(subject)?.board.position().size();
        let overlays = subject.get::<ShownOverlays>()?.on(subject.get()?);
        Some(SnakeSnapshot::picture_size(
            size,
            choices.options.cell_pixels,
            choices.annotations,
            overlays,
            choices.format,
        ))
    }

    fn snapshot(&self, subject: &OnSet, choices: &ClipChoices) -> Option<Box<dyn Snapshot>> {
        let (seen, annotations, HeldSubtitle(held)) = (seen(subject)?, choices.annotations, subject.get()?);
        Some(Box::new(SnakeSnapshot {
            caption: annotations.caption.then(|| caption(seen)),
            subtitle: annotations.reasons.then(|| held.as_ref().map_or(Subtitle::NONE, |held| held.subtitle.clone())),
            ..boards::snapshot(**subject, choices)?
        }))
    }

    fn run(&self, subject: &OnSet, choices: &ClipChoices) -> Option<ClipSpec> {
        let snake = subject.get_components::<SnakeReadOnly>().ok()?;
        let (replay, catalog) = (snake.seen().replay().into_owned(), snake.session.setup.catalog.clone());
        let (from, to) = snake.subject.range.unzip();
        let shown = SnakeOptions {
            from: from.unwrap_or(0),
            to,
            annotations: choices.annotations,
            overlays: snake.overlays.on(snake.board),
        };
        Some(ClipSpec::Game(replay, catalog, shown))
    }
}

/// It names whoever chose the move that is on show.
fn caption(seen: Seen) -> Caption {
    let (replay, is_past) = (seen.replay(), seen.session.is_reviewing());
    let recorded = replay.player_at(seen.board.position().moves()).filter(|_| is_past || seen.session.opened);
    Caption {
        player: recorded.map_or(seen.present().player().name(), |switch| &switch.name).to_owned(),
        outcome: if is_past { Outcome::Unfinished } else { seen.present().outcome() },
    }
}
