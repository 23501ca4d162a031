//! A replay as a clip.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::progress::Progress;
use tailchaser_snake::{game::Outcome, playthrough::Player, replay::Replay, strategy::Catalog};

use super::{
    Annotations, Caption, SnakeSnapshot, Subtitle,
    explainer::{Explainer, Pause},
};
use crate::{
    export::{
        Destination, ExportError, Format, Options, Result, Snapshot,
        buffers::Buffers,
        clip::{self, Clip},
        timeline::Timeline,
    },
    scene::{Glide, Overlay, OverlayChoice, PixelSize, RecentMeals},
};

/// With more moves than this between two frames, a mouth or a bulge would only flicker.
const MAX_MOVES_FOR_MEALS: f64 = 1.0;

/// What to show of a replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct SnakeOptions {
    /// The moves made by the first frame.
    pub from: u64,
    /// The moves made by the last frame, or `None` for all.
    pub to: Option<u64>,
    pub annotations: Annotations,
    pub overlays: OverlayChoice,
}

/// Exports a replay, in the format that the file's name asks for.
pub fn replay(
    replay: Replay,
    catalog: &Catalog,
    content: SnakeOptions,
    options: &Options,
    destination: &dyn Destination,
    progress: &Progress,
) -> Result<()> {
    clip::export(ReplayClip::new(&replay, catalog, content, options)?, options, destination, progress)
}

pub(super) struct ReplayClip<'a> {
    replay: &'a Replay,
    content: SnakeOptions,
    steps: u64,
    options: Options,
    explainer: Explainer<'a>,
    /// The moves at which the clip pauses to give a reason.
    pauses: Vec<Pause>,
    /// Kept for the frames that glide through one move, since its overlays may be costly.
    snapshot: Option<SnakeSnapshot>,
    last_moment: Option<f64>,
}

impl Clip for ReplayClip<'_> {
    fn steps(&self, _: &mut Buffers) -> u64 {
        self.steps
    }

    fn picture_size(&self, format: Format) -> PixelSize {
        let SnakeOptions { annotations, overlays, .. } = self.content;
        SnakeSnapshot::picture_size(self.replay.grid().size(), self.options.cell_pixels, annotations, overlays, format)
    }

    fn timeline(&mut self, steps: u64, options: &Options, progress: &Progress) -> Result<Timeline> {
        let (plain, SnakeOptions { from, annotations, overlays, .. }) = (Timeline::new(steps, options), self.content);
        if !annotations.reasons {
            return Ok(plain);
        }
        let (to, is_still) = (from + steps, plain.moments.is_empty() || steps == 0);
        // A still of the death has no next move to tell of.
        let first = if is_still && to < self.replay.move_count() { to } else { from };
        let mut diagnosis = self.explainer.diagnosis().filter(|pause| (first..=to).contains(&pause.moves));
        let mut pause_in = |moves: Range<u64>| {
            let pause = match diagnosis.take_if(|pause| pause.moves < moves.end || moves.end >= to) {
                Some(pause) => Some(pause),
                None => self.explainer.pause_among(moves.clone(), overlays, progress)?,
            };
            let chosen = pause.as_ref().map_or(moves.start, |pause| pause.moves);
            self.pauses.extend(pause);
            Ok(chosen - from)
        };
        if is_still {
            return pause_in(to..to + 1).map(|_| plain);
        }
        Timeline::with_pauses(steps, options, |range| pause_in(from + range.start..from + range.end))
    }

    fn paint(&mut self, moment: f64, size: PixelSize, buffers: &mut Buffers, progress: &Progress) -> Result<()> {
        let now = self.content.from as f64 + moment;
        let last = self.pauses.iter().filter(|pause| pause.moves as f64 <= now).max_by_key(|pause| pause.moves);
        let here = last.filter(|pause| pause.moves as f64 == now).map(|pause| pause.overlays.clone());
        let subtitle = last.map(|pause| Subtitle { is_faint: here.is_none(), ..pause.subtitle.clone() });
        let subtitle = self.content.annotations.reasons.then(|| subtitle.unwrap_or(Subtitle::NONE));
        let snapshot = self.snapshot(moment, progress)?;
        snapshot.subtitle = subtitle;
        let usual = here.map(|overlays| std::mem::replace(&mut snapshot.overlays, overlays));
        snapshot.paint(size, buffers);
        usual.into_iter().for_each(|usual| snapshot.overlays = usual);
        Ok(())
    }
}

impl<'a> ReplayClip<'a> {
    pub fn new(replay: &'a Replay, catalog: &'a Catalog, content: SnakeOptions, options: &Options) -> Result<Self> {
        let (from, to, last) = (content.from, content.to.unwrap_or(replay.move_count()), replay.move_count());
        let latest = from.max(to);
        if latest > last {
            return Err(ExportError::OutOfRange(tr!("the replay ends at move {last}, before move {latest}")));
        }
        if from > to {
            return Err(ExportError::OutOfRange(tr!("the first move, {from}, comes after the last, {to}")));
        }
        let (steps, options, explainer) = (to - from, options.clone(), Explainer::new(replay, catalog));
        Ok(Self { replay, content, steps, options, explainer, pauses: Vec::new(), snapshot: None, last_moment: None })
    }

    pub fn snapshot(&mut self, moment: f64, progress: &Progress) -> Result<&mut SnakeSnapshot> {
        let mut moves = self.content.from + moment.ceil() as u64;
        let mut fraction = Some(moment.fract() as f32).filter(|_| moment.fract() > 0.0);
        // A fatal move goes nowhere, so it shows only once it is made.
        if self.replay.outcome() == Outcome::Died && moves == self.replay.move_count() && fraction.take().is_some() {
            moves -= 1;
        }
        let mut snapshot = match self.snapshot.take().filter(|snapshot| snapshot.position.moves() == moves) {
            Some(snapshot) => snapshot,
            None => self.snapshot_at(moves, progress)?,
        };
        snapshot.glide =
            fraction.map(|progress| Glide { progress, old_tail: self.replay.position_at(moves - 1).tail() });
        let is_slow = self.last_moment.replace(moment).is_none_or(|last| moment - last <= MAX_MOVES_FOR_MEALS);
        snapshot.recent_meals = is_slow.then(|| RecentMeals::of(self.replay, moves));
        Ok(self.snapshot.insert(snapshot))
    }

    fn snapshot_at(&mut self, moves: u64, progress: &Progress) -> Result<SnakeSnapshot> {
        let (position, SnakeOptions { overlays: choice, annotations, .. }) =
            (self.replay.position_at(moves), self.content);
        // With reasons, only the pauses have our marks.
        let between_pauses = if annotations.reasons { choice.without(&[Overlay::Why]) } else { choice };
        let mut overlays = self.explainer.overlays(&position, between_pauses, progress)?;
        if let Some(note) = self.replay.note_at(moves).filter(|_| choice.has(Overlay::Why)) {
            overlays.marked.clone_from(&note.marks);
        }
        let overlays =
            if moves == self.content.from + self.steps { overlays.with_vacated(&position) } else { overlays };
        let caption = annotations.caption.then(|| Caption {
            player: self
                .replay
                .player_at(moves)
                .map(|switch| Player::label_of(&switch.name).to_owned())
                .unwrap_or_default(),
            outcome: if moves == self.replay.move_count() { self.replay.outcome() } else { Outcome::Unfinished },
            has_failed: self.replay.failure().is_some_and(|failure| failure.moves == moves),
        });
        let (palette, legend) = (self.options.palette, annotations.legend_of(choice));
        Ok(SnakeSnapshot {
            position,
            glide: None,
            recent_meals: None,
            effects: Vec::new(),
            overlays,
            palette,
            caption,
            subtitle: None,
            legend,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use tailchaser_grid::{Direction, Grid};
    use tailchaser_snake::{
        game::{Game, Position, Seed},
        playthrough::Playthrough,
        strategy::{Answer, Entry, Strategy},
    };

    use super::*;

    /// It cancels the export, and thinks for ever.
    struct Dreamer(Progress);

    impl Strategy for Dreamer {
        fn decide(&mut self, _: &Position) -> Answer {
            self.0.cancel();
            Answer::Thinking
        }
    }

    fn export_naming_a_dreamer(external: bool, path: &Path) -> Result<()> {
        let progress = Progress::default();
        let shared = progress.clone();
        let entry = Entry::new("dreamer", "", move |_| Dreamer(shared.clone()));
        let mut catalog = Catalog::default();
        catalog.add(if external { entry.clone().external() } else { entry.clone() });
        let game = Game::new(&Grid::open("4x4".parse().unwrap()), Seed(1)).unwrap();
        let mut played = Playthrough::recorded(game, entry).replay().unwrap().clone();
        played.push_move(Direction::Right, None, Outcome::Unfinished);
        let content = SnakeOptions { to: Some(0), overlays: OverlayChoice::of(&[Overlay::Tour]), ..Default::default() };
        replay(played, &catalog, content, &Options::default(), &path, &progress)
    }

    #[test]
    fn a_replay_cannot_start_a_program() {
        let folder = tempfile::tempdir().unwrap();
        export_naming_a_dreamer(true, &folder.path().join("game.png")).unwrap();
        assert!(folder.path().join("game.png").exists());
    }

    #[test]
    fn a_cancel_ends_an_export_even_while_a_strategy_thinks() {
        let folder = tempfile::tempdir().unwrap();
        let result = export_naming_a_dreamer(false, &folder.path().join("game.gif"));
        assert!(matches!(result, Err(ExportError::Cancelled)));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
