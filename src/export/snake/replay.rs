//! A replay as a film.

use std::{ops::Range, task::Poll};

use super::{Caption, SnakeShot, Subtitle, Trimmings};
use crate::{
    export::{
        Destination, ExportError, Format, Options, Shot,
        easel::Easel,
        error::go_on,
        film::{self, Film},
        timeline::Timeline,
    },
    game::Outcome,
    meter::Meter,
    replay::Replay,
    review::{Account, Reason, Sketch, Witness, played_route},
    scene::{Glide, Overlay, OverlayChoice, Overlays, PixelSize},
    strategy::{Catalog, Explanation},
};

/// The most moves that are looked through for one worth stopping at.
const STOP_CANDIDATES: usize = 400;
/// A route or a pocket of more cells takes more than a glance.
const MOST_PLAIN_CELLS: usize = 30;

/// What to show of a replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(crate) struct SnakeOptions {
    /// The moves made by the first frame.
    pub from: u64,
    /// The moves made by the last frame, or `None` for all.
    pub to: Option<u64>,
    pub trimmings: Trimmings,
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
    let film = ReplayFilm {
        replay,
        catalog,
        shown,
        steps: to - from,
        options: options.clone(),
        witness: Witness::default(),
        stops: Vec::new(),
        shot: None,
    };
    film::export(film, options, destination, meter)
}

struct ReplayFilm<'a> {
    replay: Replay,
    catalog: &'a Catalog,
    shown: SnakeOptions,
    steps: u64,
    options: Options,
    witness: Witness,
    /// The moves at which the clip tells a reason, in order.
    stops: Vec<(u64, Reason)>,
    /// Kept for the frames that glide through one move, since its overlays may be costly.
    shot: Option<SnakeShot>,
}

impl Film for ReplayFilm<'_> {
    fn steps(&self, _: &mut Easel) -> u64 {
        self.steps
    }

    fn picture_size(&self, format: Format) -> PixelSize {
        let SnakeOptions { trimmings, overlays, .. } = self.shown;
        SnakeShot::picture_size(self.replay.grid().size(), self.options.cell_pixels, trimmings, overlays, format)
    }

    fn timeline(&mut self, steps: u64, options: &Options, meter: &Meter) -> Result<Timeline, ExportError> {
        let (plain, from) = (Timeline::new(steps, options), self.shown.from);
        if !self.shown.trimmings.reasons {
            return Ok(plain);
        } else if plain.moments.is_empty() || steps == 0 {
            return self.add_stop(from + steps..from + steps + 1, meter).map(|_| plain);
        }
        Timeline::with_stops(steps, options, |range| {
            Ok(self.add_stop(from + range.start..from + range.end, meter)? - from)
        })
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
        if self.shown.trimmings.reasons {
            self.tell(&mut shot, self.shown.from as f64 + moment);
        }
        shot.paint(size, easel);
        self.shot = Some(shot);
        Ok(())
    }
}

impl ReplayFilm<'_> {
    fn shot_at(&mut self, moves: u64, meter: &Meter) -> Result<SnakeShot, ExportError> {
        let (position, SnakeOptions { overlays: choice, trimmings, .. }) = (self.replay.position_at(moves), self.shown);
        // The record has the route, and with reasons only the stops have a sketch.
        let mut asked = choice;
        asked.set(Overlay::Route, false);
        asked.set(Overlay::Why, choice.has(Overlay::Why) && !trimmings.reasons);
        let account = if asked.needs_explanation() { self.account(moves, meter)? } else { None };
        let reason = account.as_ref().filter(|_| asked.has(Overlay::Why)).map(|account| Reason::of(&position, account));
        let route = if choice.has(Overlay::Route) { played_route(&self.replay, &position) } else { Vec::new() };
        let explanation = Explanation { route, ..account.map(|account| account.explanation).unwrap_or_default() };
        let overlays = Overlays::gather(&position, choice, explanation, reason.unwrap_or_default().sketch);
        let caption = trimmings.caption.then(|| Caption {
            player: self.replay.player_at(moves).map(|switch| switch.name.clone()).unwrap_or_default(),
            outcome: if moves == self.replay.move_count() { self.replay.outcome() } else { Outcome::Unfinished },
        });
        let (palette, legend) = (self.options.palette, trimmings.legend_of(choice));
        Ok(SnakeShot { position, glide: None, overlays, palette, caption, subtitle: None, legend })
    }

    fn account(&mut self, moves: u64, meter: &Meter) -> Result<Option<Account>, ExportError> {
        loop {
            match self.witness.account(&self.replay, self.catalog, moves) {
                Poll::Ready(account) => return Ok(account),
                Poll::Pending => go_on(meter)?,
            }
        }
    }

    /// Chooses the first of these moves whose reason has the most to show at a glance.
    fn add_stop(&mut self, moves: Range<u64>, meter: &Meter) -> Result<u64, ExportError> {
        let worth = |Sketch { rejected, pocket, wrong_way, .. }: &Sketch| {
            let is_plain = |cells: &[_]| (1..=MOST_PLAIN_CELLS).contains(&cells.len());
            (!rejected.is_empty(), is_plain(rejected) && is_plain(pocket), !pocket.is_empty(), wrong_way.is_none())
        };
        let mut best: Option<(u64, Reason)> = None;
        for moves in moves.clone().take(STOP_CANDIDATES) {
            let reason =
                self.account(moves, meter)?.map(|account| Reason::of(&self.replay.position_at(moves), &account));
            let is_better =
                |reason: &Reason| best.as_ref().is_none_or(|(_, best)| worth(&reason.sketch) > worth(&best.sketch));
            best = reason.filter(is_better).map(|reason| (moves, reason)).or(best);
        }
        let chosen = best.as_ref().map_or(moves.start, |(moves, _)| *moves);
        self.stops.extend(best);
        Ok(chosen)
    }

    /// Gives the shot the sentence of the last stop, and at the stop itself its sketch.
    fn tell(&self, shot: &mut SnakeShot, moves: f64) {
        let last = self.stops.iter().filter(|(stop, _)| *stop as f64 <= moves).max_by_key(|(stop, _)| stop);
        let here = last.filter(|(stop, _)| *stop as f64 == moves);
        let subtitle = last.map(|(stop, reason)| Subtitle { is_faint: here.is_none(), ..Subtitle::new(*stop, reason) });
        shot.subtitle = Some(subtitle.unwrap_or(Subtitle::NONE));
        let sketch = here.filter(|_| self.shown.overlays.has(Overlay::Why)).map(|(_, reason)| reason.sketch.clone());
        let overlays = Overlays { sketch: sketch.unwrap_or_default(), ..std::mem::take(&mut shot.overlays) };
        shot.overlays = overlays.with_vacated(&shot.position);
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::{
        game::{Game, Position, Seed, Step},
        grid::{Direction, Grid},
        playthrough::Playthrough,
        strategy::{Answer, Entry, Strategy},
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
        let mut played = Playthrough::recorded(game, entry).replay().unwrap().clone();
        played.push_move(Direction::Right, Step::Moved, Outcome::Unfinished);
        let shown = SnakeOptions { to: Some(0), overlays: OverlayChoice::of(&[Overlay::Tour]), ..Default::default() };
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
