//! What a clip shows and says of a replay's moves.

use std::{ops::Range, task::Poll};

use tailchaser_common::progress::Progress;
use tailchaser_snake::{
    game::Position,
    replay::Replay,
    review::{ExplainedMove, LastChance, Reason, ReasonMarks, StrategyRerun, played_route},
    strategy::Catalog,
};

use super::Subtitle;
use crate::{
    export::{ExportError, error::go_on},
    scene::{Overlay, OverlayChoice, Overlays},
};

/// The most moves that are looked through for one worth stopping at.
const STOP_CANDIDATES: usize = 400;
/// A route or a pocket of more cells takes more than a glance.
const MOST_PLAIN_CELLS: usize = 30;

pub(super) struct Narrator<'a> {
    replay: &'a Replay,
    catalog: &'a Catalog,
    rerun: StrategyRerun,
}

/// A move at which a clip stands still to be read.
pub(super) struct Stop {
    pub moves: u64,
    pub subtitle: Subtitle,
    pub overlays: Overlays,
}

impl<'a> Narrator<'a> {
    pub fn new(replay: &'a Replay, catalog: &'a Catalog) -> Self {
        Self { replay, catalog, rerun: StrategyRerun::default() }
    }

    pub fn overlays(
        &mut self,
        position: &Position,
        choice: OverlayChoice,
        progress: &Progress,
    ) -> Result<Overlays, ExportError> {
        // The record itself has the route.
        let asked = choice.without(&[Overlay::Route]);
        let explained = if asked.needs_explanation() { self.explained(position.moves(), progress)? } else { None };
        let reason =
            explained.as_ref().filter(|_| choice.has(Overlay::Why)).map(|explained| Reason::of(position, explained));
        let mut explanation = explained.map(|explained| explained.explanation).unwrap_or_default();
        explanation.route = if choice.has(Overlay::Route) { played_route(self.replay, position) } else { Vec::new() };
        Ok(Overlays::gather(position, choice, explanation, reason.unwrap_or_default().marks))
    }

    /// The first of these moves whose reason has the most to show at a glance.
    pub fn stop_among(
        &mut self,
        moves: Range<u64>,
        choice: OverlayChoice,
        progress: &Progress,
    ) -> Result<Option<Stop>, ExportError> {
        let worth = |ReasonMarks { rejected, pocket, wrong_way, .. }: &ReasonMarks| {
            let is_plain = |cells: &[_]| (1..=MOST_PLAIN_CELLS).contains(&cells.len());
            (!rejected.is_empty(), is_plain(rejected) && is_plain(pocket), !pocket.is_empty(), wrong_way.is_none())
        };
        let mut best: Option<(Position, Reason)> = None;
        for moves in moves.take(STOP_CANDIDATES) {
            let Some(explained) = self.explained(moves, progress)? else { break };
            let position = self.replay.position_at(moves);
            let reason = Reason::of(&position, &explained);
            if best.as_ref().is_none_or(|(_, best)| worth(&reason.marks) > worth(&best.marks)) {
                best = Some((position, reason));
            }
        }
        let Some((position, reason)) = best else { return Ok(None) };
        let (moves, overlays) = (position.moves(), self.overlays(&position, choice, progress)?.with_vacated(&position));
        Ok(Some(Stop { moves, subtitle: Subtitle::new(moves, &reason), overlays }))
    }

    pub fn last_chance(&self) -> Option<Stop> {
        let chance = LastChance::of(self.replay)?;
        let text = format!("{}.", chance.headline(&self.replay.position_at(chance.moves)));
        let overlays = Overlays::of_last_chance(self.replay, &chance);
        Some(Stop { moves: chance.moves, subtitle: Subtitle { text, is_faint: false }, overlays })
    }

    fn explained(&mut self, moves: u64, progress: &Progress) -> Result<Option<ExplainedMove>, ExportError> {
        loop {
            match self.rerun.explained(self.replay, self.catalog, moves) {
                Poll::Ready(explained) => return Ok(explained),
                Poll::Pending => go_on(progress)?,
            }
        }
    }
}
