//! The game as a file: a replay, a recording or an export.

use std::time::Duration;

use bevy::prelude::*;
use tailchaser_render::{
    export::{Caption, READING_TIME, SnakeOptions, SnakeSnapshot, Snapshot, Subtitle},
    scene::PixelSize,
};
use tailchaser_snake::{
    game::{Outcome, Seed},
    playthrough::Player,
    review::Reason,
};

use super::{
    MODE,
    session::{SnakeReadOnly, SnakeReadOnlyItem, SnakeView},
};
use crate::app::{
    board::{game::Board, overlays},
    capture::{
        boards,
        capturable::{CaptureTarget, ClipChoices, ClipSource},
        recording::Recording,
    },
    core::{frame::FrameSystems, keys},
    files::save::{self, SAVE_REPLAY, SaveReplay},
    tasks::writing::ClipSpec,
};

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, msgid!("Files")).key(SAVE_REPLAY);
    app.add_observer(save_replay.run_if(in_state(MODE)))
        .add_systems(Update, hold_subtitle.in_set(FrameSystems::Show).after(overlays::gather));
}

/// The sentence of a recording.
#[derive(Component, Default)]
pub struct HeldSubtitle(Option<Held>);

struct Held {
    subtitle: Subtitle,
    moves: u64,
    seed: Seed,
    /// The length of the recording when it came up.
    since: Duration,
}

fn hold_subtitle(recording: Res<Recording>, choices: Res<ClipChoices>, snake: Single<(&Board, &mut HeldSubtitle)>) {
    let (board, mut held) = snake.into_inner();
    let Some(now) = recording.length().filter(|_| choices.annotations.reasons) else { return held.0 = None };
    let moves = board.position().moves();
    // It is of another game, or of a move that has been taken back.
    held.0.take_if(|held| held.seed != board.game.seed() || held.moves > moves);
    if held.0.as_ref().is_none_or(|held| held.moves != moves && now.abs_diff(held.since) >= READING_TIME) {
        let subtitle =
            board.explained().map(|explained| Subtitle::new(moves, &Reason::of(board.position(), &explained)));
        held.0 = subtitle.map(|subtitle| Held { subtitle, moves, seed: board.game.seed(), since: now });
    }
    held.0.iter_mut().for_each(|held| held.subtitle.is_faint = held.moves != moves);
}

fn save_replay(_: On<SaveReplay>, snake: Single<SnakeReadOnly>, mut commands: Commands) {
    commands.queue(save::replay(snake.view().present()));
}

pub struct SnakeClips;

fn view<'a>(target: &CaptureTarget<'a>) -> Option<SnakeView<'a>> {
    Some(target.get_components::<SnakeReadOnly>().ok()?.view())
}

impl ClipSource for SnakeClips {
    fn file_stem(&self, target: &CaptureTarget) -> Option<String> {
        view(target).map(|view| save::file_stem("snake", view.present()))
    }

    fn moves(&self, target: &CaptureTarget) -> Option<u64> {
        Some(view(target)?.replay().move_count())
    }

    fn clip_size(&self, target: &CaptureTarget, choices: &ClipChoices) -> Option<PixelSize> {
        let SnakeReadOnlyItem { board, overlays, .. } = target.get_components::<SnakeReadOnly>().ok()?;
        let (size, cell_pixels) = (board.position().size(), choices.options.cell_pixels);
        Some(SnakeSnapshot::picture_size(size, cell_pixels, choices.annotations, overlays.on(board), choices.format))
    }

    fn snapshot(&self, target: &CaptureTarget, choices: &ClipChoices) -> Option<Box<dyn Snapshot>> {
        let (view, annotations, HeldSubtitle(held)) = (view(target)?, choices.annotations, target.get()?);
        Some(Box::new(SnakeSnapshot {
            caption: annotations.caption.then(|| caption(view)),
            subtitle: annotations.reasons.then(|| held.as_ref().map_or(Subtitle::NONE, |held| held.subtitle.clone())),
            ..boards::snapshot(**target, choices)?
        }))
    }

    fn clip_spec(&self, target: &CaptureTarget, choices: &ClipChoices) -> Option<ClipSpec> {
        let snake = target.get_components::<SnakeReadOnly>().ok()?;
        let (replay, catalog) = (snake.view().replay().into_owned(), snake.session.setup.catalog.clone());
        let ((from, to), overlays) = (snake.capturable.range.unzip(), snake.overlays.on(snake.board));
        let options = SnakeOptions { from: from.unwrap_or(0), to, annotations: choices.annotations, overlays };
        Some(ClipSpec::Game(replay.into(), catalog, options))
    }
}

/// It names whoever chose the move that is on show.
fn caption(view: SnakeView) -> Caption {
    let (replay, is_past) = (view.replay(), view.session.is_reviewing());
    let recorded = replay.player_at(view.board.position().moves()).filter(|_| is_past || view.session.opened);
    Caption {
        player: Player::label_of(recorded.map_or(view.present().player().name(), |switch| &switch.name)).to_owned(),
        outcome: if is_past { Outcome::Unfinished } else { view.present().outcome() },
        has_failed: view.board.failure().is_some(),
    }
}
