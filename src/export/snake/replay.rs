//! A replay as a film.

use super::{Caption, SnakeShot};
use crate::{
    export::{
        Destination, ExportError, Format, Options, Shot,
        easel::Easel,
        error::go_on,
        film::{self, Film},
    },
    game::{Outcome, Position},
    meter::Meter,
    replay::Replay,
    scene::{Glide, OverlayChoice, Overlays, PixelSize},
    strategy::{Answer, Catalog, Explanation},
};

/// What to show of a replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(crate) struct SnakeOptions {
    /// The moves made by the first frame.
    pub from: u64,
    /// The moves made by the last frame, or `None` for all.
    pub to: Option<u64>,
    pub caption: bool,
    pub overlays: OverlayChoice,
}

/// Exports a replay, in the format that the file's name asks for.
pub(crate) fn replay(
    replay: Replay,
    catalog: &Catalog,
    shown: SnakeOptions,
    options: &Options,
    destination: &(impl Destination + ?Sized),
    meter: &Meter,
) -> Result<(), ExportError> {
    let (from, to, last) = (shown.from, shown.to.unwrap_or(replay.move_count()), replay.move_count());
    if from.max(to) > last {
        return Err(ExportError::OutOfRange(format!("the replay ends at move {last}, before move {}", from.max(to))));
    }
    if from > to {
        return Err(ExportError::OutOfRange(format!("the first move, {from}, comes after the last, {to}")));
    }
    let film = ReplayFilm { replay, catalog, shown, steps: to - from, options: options.clone(), shot: None };
    film::export(film, options, destination, meter)
}

struct ReplayFilm<'a> {
    replay: Replay,
    catalog: &'a Catalog,
    shown: SnakeOptions,
    steps: u64,
    options: Options,
    /// Kept for the frames that glide through one move, since its overlays may be costly.
    shot: Option<SnakeShot>,
}

impl Film for ReplayFilm<'_> {
    fn steps(&self, _: &mut Easel) -> u64 {
        self.steps
    }

    fn picture_size(&self, format: Format) -> PixelSize {
        SnakeShot::picture_size(self.replay.grid().size(), self.options.cell_pixels, self.shown.caption, format)
    }

    fn paint(&mut self, moment: f64, size: PixelSize, easel: &mut Easel, meter: &Meter) -> Result<(), ExportError> {
        let mut moves = self.shown.from + moment.ceil() as u64;
        let mut progress = Some(moment.fract() as f32).filter(|_| moment.fract() > 0.0);
        // A fatal move goes nowhere, so it shows only once it is made.
        if self.replay.outcome() == Outcome::Died && moves == self.replay.move_count() && progress.take().is_some() {
            moves -= 1;
        }
        let mut shot = match self.shot.take().filter(|shot| shot.position.moves() == moves) {
            Some(shot) => shot,
            None => self.shot_at(moves, meter)?,
        };
        shot.glide = progress.map(|progress| Glide { progress, old_tail: self.replay.position_at(moves - 1).tail() });
        shot.paint(size, easel);
        self.shot = Some(shot);
        Ok(())
    }
}

impl ReplayFilm<'_> {
    fn shot_at(&self, moves: u64, meter: &Meter) -> Result<SnakeShot, ExportError> {
        let position = self.replay.position_at(moves);
        let overlays = Overlays::gather(&position, self.shown.overlays, self.explain(&position, meter)?);
        let caption = self.shown.caption.then(|| Caption {
            player: self.replay.player_at(moves).map(|switch| switch.name.clone()).unwrap_or_default(),
            outcome: if moves == self.replay.move_count() { self.replay.outcome() } else { Outcome::Unfinished },
        });
        Ok(SnakeShot { position, glide: None, overlays, palette: self.options.palette, caption })
    }

    /// Asks a fresh strategy about a past position. A human or a bot has nothing to show.
    fn explain(&self, position: &Position, meter: &Meter) -> Result<Explanation, ExportError> {
        let wanted = self.shown.overlays.needs_explanation() && !position.is_over();
        let player = self.replay.player_at(position.moves()).filter(|_| wanted);
        let Some(entry) = player.and_then(|player| self.catalog.named_by_file(&player.name, player.effort)) else {
            return Ok(Explanation::default());
        };
        let mut strategy = entry.build();
        loop {
            match strategy.decide(position) {
                Answer::Decided(_) => return Ok(strategy.explain(position)),
                Answer::Thinking => go_on(meter)?,
                Answer::Failed(_) => return Ok(Explanation::default()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::{
        game::{Game, Seed},
        grid::Grid,
        playthrough::Playthrough,
        scene::Overlay,
        strategy::{Entry, Strategy},
    };

    /// It cancels the export, and thinks for ever.
    struct Dreamer(Meter);

    impl Strategy for Dreamer {
        fn decide(&mut self, _: &Position) -> Answer {
            self.0.cancel();
            Answer::Thinking
        }
    }

    fn export_naming_a_dreamer(external: bool, path: &Path) -> Result<(), ExportError> {
        let meter = Meter::default();
        let shared = meter.clone();
        let entry = Entry::new("dreamer", "", move |_| Dreamer(shared.clone()));
        let mut catalog = Catalog::default();
        catalog.add(if external { entry.clone().external() } else { entry.clone() });
        let game = Game::new(&Grid::open("4x4".parse().unwrap()), Seed(1)).unwrap();
        let played = Playthrough::recorded(game, entry).replay().unwrap().clone();
        let shown = SnakeOptions { overlays: OverlayChoice::of(&[Overlay::Route]), ..Default::default() };
        replay(played, &catalog, shown, &Options::default(), path, &meter)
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
