//! What a clip shows and says of a replay's moves.

use std::{ops::Range, task::Poll};

use tailchaser_common::progress::Progress;
use tailchaser_snake::{
    game::Position,
    replay::Replay,
    review::{Account, LastChance, Reason, Sketch, Witness, played_route},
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
    witness: Witness,
}

/// A move at which a clip stands still to be read.
pub(super) struct Stop {
    pub moves: u64,
    pub subtitle: Subtitle,
    pub overlays: Overlays,
}

impl<'a> Narrator<'a> {
    pub fn new(replay: &'a Replay, catalog: &'a Catalog) -> Self {
        Self { replay, catalog, witness: Witness::default() }
    }

    pub fn overlays(
        &mut self,
        position: &Position,
        choice: OverlayChoice,
        progress: &Progress,
    ) -> Result<Overlays, ExportError> {
        // The record itself has the route.
        let asked = choice.without(&[Overlay::Route]);
        let account = if asked.needs_explanation() { self.account(position.moves(), progress)? } else { None };
        let reason = account.as_ref().filter(|_| choice.has(Overlay::Why)).map(|account| Reason::of(position, account));
        let mut explanation = account.map(|account| account.explanation).unwrap_or_default();
        explanation.route = if choice.has(Overlay::Route) { played_route(self.replay, position) } else { Vec::new() };
        Ok(Overlays::gather(position, choice, explanation, reason.unwrap_or_default().sketch))
    }

    /// The first of these moves whose reason has the most to show at a glance.
    pub fn stop_among(
        &mut self,
        moves: Range<u64>,
        choice: OverlayChoice,
        progress: &Progress,
    ) -> Result<Option<Stop>, ExportError> {
        let worth = |Sketch { rejected, pocket, wrong_way, .. }: &Sketch| {
            let is_plain = |cells: &[_]| (1..=MOST_PLAIN_CELLS).contains(&cells.len());
            (!rejected.is_empty(), is_plain(rejected) && is_plain(pocket), !pocket.is_empty(), wrong_way.is_none())
        };
        let mut best: Option<(Position, Reason)> = None;
        for moves in moves.take(STOP_CANDIDATES) {
            let Some(account) = self.account(moves, progress)? else { break };
            let position = self.replay.position_at(moves);
            let reason = Reason::of(&position, &account);
            if best.as_ref().is_none_or(|(_, best)| worth(&reason.sketch) > worth(&best.sketch)) {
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

    fn account(&mut self, moves: u64, progress: &Progress) -> Result<Option<Account>, ExportError> {
        loop {
            match self.witness.account(self.replay, self.catalog, moves) {
                Poll::Ready(account) => return Ok(account),
                Poll::Pending => go_on(progress)?,
            }
        }
    }
}
