//! The overlays and subtitles that explain a replay's moves in a clip.

use std::{ops::Range, task::Poll};

use tailchaser_common::{
    progress::Progress,
    words::{paragraph, sentence},
};
use tailchaser_snake::{
    game::Position,
    replay::Replay,
    review::{Diagnosis, ExplainedMove, Reason, ReasonMarks, StrategyRerun, route_to_show},
    strategy::{Catalog, Explanation},
};

use super::Subtitle;
use crate::{
    export::{Result, error::check_cancelled},
    scene::{Overlay, OverlayChoice, Overlays},
};

/// The most moves that are looked through for one worth a pause, and the most cells in their boards together.
const PAUSE_CANDIDATES: usize = 400;
const PAUSE_CELLS: usize = 1_000_000;
/// A route or a pocket of more cells takes more than a glance.
const MAX_GLANCE_CELLS: usize = 30;

pub(super) struct Explainer<'a> {
    replay: &'a Replay,
    catalog: &'a Catalog,
    rerun: StrategyRerun,
}

/// A move at which a clip stands still to be read.
pub(super) struct Pause {
    pub moves: u64,
    pub subtitle: Subtitle,
    pub overlays: Overlays,
}

impl<'a> Explainer<'a> {
    pub fn new(replay: &'a Replay, catalog: &'a Catalog) -> Self {
        Self { replay, catalog, rerun: StrategyRerun::default() }
    }

    pub fn overlays(&mut self, position: &Position, choice: OverlayChoice, progress: &Progress) -> Result<Overlays> {
        // The record itself has the route.
        let asked = choice.without(&[Overlay::Route]);
        let explained = if asked.needs_explanation() { self.explained(position.moves(), progress)? } else { None };
        let reason =
            explained.as_ref().filter(|_| choice.has(Overlay::Why)).map(|explained| Reason::of(position, explained));
        let explanation = explained.map(|explained| explained.explanation).unwrap_or_default();
        Ok(self.gather(position, choice, explanation, reason.unwrap_or_default().marks))
    }

    fn gather(
        &self,
        position: &Position,
        choice: OverlayChoice,
        mut shown: Explanation,
        marks: ReasonMarks,
    ) -> Overlays {
        shown.route = if choice.has(Overlay::Route) { route_to_show(self.replay, position) } else { Vec::new() };
        Overlays::gather(position, choice, shown, marks)
    }

    /// The first of these moves whose reason has the most to show at a glance.
    pub fn pause_among(
        &mut self,
        moves: Range<u64>,
        choice: OverlayChoice,
        progress: &Progress,
    ) -> Result<Option<Pause>> {
        let interest = |ReasonMarks { rejected, pocket, wrong_way, .. }: &ReasonMarks| {
            let is_small = |cells: &[_]| (1..=MAX_GLANCE_CELLS).contains(&cells.len());
            (!rejected.is_empty(), is_small(rejected) && is_small(pocket), !pocket.is_empty(), wrong_way.is_none())
        };
        let most = PAUSE_CANDIDATES.min(PAUSE_CELLS / self.replay.grid().size().area());
        // A program may have something to say only now and then.
        let has_sentence = |moves: u64| self.replay.note_at(moves).is_some_and(|note| !note.say.is_empty());
        let spoken = Vec::from_iter(moves.clone().filter(|&moves| has_sentence(moves)).take(most));
        let candidates = if spoken.is_empty() { moves.take(most).collect() } else { spoken };
        let mut best: Option<(Position, Explanation, Reason)> = None;
        for moves in candidates {
            let Some(explained) = self.explained(moves, progress)? else { break };
            let position = self.replay.position_at(moves);
            let reason = Reason::of(&position, &explained);
            if best.as_ref().is_none_or(|(.., best)| interest(&reason.marks) > interest(&best.marks)) {
                best = Some((position, explained.explanation, reason));
            }
        }
        Ok(best.map(|(position, explanation, reason)| {
            let (moves, subtitle) = (position.moves(), Subtitle::new(position.moves(), &reason));
            let overlays = self.gather(&position, choice, explanation, reason.marks).with_vacated(&position);
            Pause { moves, subtitle, overlays }
        }))
    }

    pub fn diagnosis(&self) -> Option<Pause> {
        let diagnosis = Diagnosis::of(self.replay)?;
        let outlook = if let Diagnosis::Stall(stall) = &diagnosis { stall.rescue_note() } else { String::new() };
        let text = paragraph([sentence(&diagnosis.headline(&self.replay.position_at(diagnosis.moves()))), outlook]);
        let overlays = Overlays::of_diagnosis(self.replay, &diagnosis);
        Some(Pause { moves: diagnosis.moves(), subtitle: Subtitle { text, is_faint: false }, overlays })
    }

    fn explained(&mut self, moves: u64, progress: &Progress) -> Result<Option<ExplainedMove>> {
        loop {
            match self.rerun.explained(self.replay, self.catalog, moves) {
                Poll::Ready(explained) => return Ok(explained),
                Poll::Pending => check_cancelled(progress)?,
            }
        }
    }
}
