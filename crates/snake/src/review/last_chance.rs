use std::iter::successors;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{
    count,
    words::{self, capitalised, grouped, sentence},
};

use super::verdict::{Choice, PositionVerdict, Verdict, choices};
use crate::{
    game::{Outcome, Position},
    replay::Replay,
    strategy::way_out::{SearchBudget, WayOut},
};

/// The last position of a lost game that had a way out.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct LastChance {
    /// The moves made by then.
    pub moves: u64,
    /// The move that was made there.
    pub played: Choice,
    /// Moves that would have saved the snake.
    pub way_out: WayOut,
    /// Whether the next position was shown to have no way out.
    pub is_proven: bool,
}

impl LastChance {
    /// There is one if the snake died, or if its strategy failed when it had no way out, unless none was found from
    /// the first move on.
    pub fn of(replay: &Replay) -> Option<Self> {
        let end = replay.move_count();
        let is_shut_in = || matches!(position_verdict(&replay.position_at(end)), PositionVerdict::Lost);
        if replay.outcome() != Outcome::Died && !(replay.failure().is_some() && is_shut_in()) {
            return None;
        }
        // A position with no way out leads only to others like it, so halving finds the last that has one. Only a
        // meal can break that, by bringing the last food that a win takes, so the search never leaps over one of the
        // meals that may have.
        let leaps = successors(Some(1), |&back: &u64| back.checked_mul(2)).map_while(|back| end.checked_sub(back));
        let last_meals = replay.meals().iter().rev().take(replay.rules().foods().get()).copied();
        let mut probes: Vec<u64> = leaps.chain(last_meals).chain([0]).collect();
        probes.sort_unstable();
        probes.dedup();

        let (mut found, mut first_without, mut is_proven) = (None, end, true);
        loop {
            let moves = match &found {
                None => probes.pop()?,
                Some((moves, _)) if moves + 1 < first_without => u64::midpoint(*moves, first_without),
                Some(_) => break,
            };
            match position_verdict(&replay.position_at(moves)) {
                PositionVerdict::WayOut(way_out) => found = Some((moves, way_out)),
                PositionVerdict::Lost => (first_without, is_proven) = (moves, true),
                PositionVerdict::Unknown => (first_without, is_proven) = (moves, false),
            }
        }
        let (moves, mut way_out) = found?;
        let position = replay.position_at(moves);
        let played = Choice::of(&position, *replay.moves().get(moves as usize)?, SearchBudget::THOROUGH);
        // A move that had a way out can still lose, as when the next food falls in it. Another is of more use.
        if way_out.moves.first() == Some(&played.direction) {
            let others = position.turns().filter(|&direction| direction != played.direction);
            let others = others.map(|direction| Choice::of(&position, direction, SearchBudget::GLANCE));
            if let PositionVerdict::WayOut(other) = PositionVerdict::of(others.collect()) {
                way_out = other;
            }
        }
        Some(Self { moves, played, way_out, is_proven })
    }

    /// It says "found" unless it is proven.
    pub fn title(&self) -> &'static str {
        if self.is_proven { tr!("Last chance") } else { tr!("Last chance found") }
    }

    /// `position` is the one after [`moves`](Self::moves) moves.
    pub fn headline(&self, position: &Position) -> String {
        let direction = self.played.direction.in_words();
        let went = match &self.played.verdict {
            Verdict::Crash => {
                tr!("the snake went {direction}, into {obstacle}", obstacle = position.obstacle(self.played.direction))
            }
            Verdict::Trap { cells, .. } => {
                tr!("the snake went {direction}, into a trap of {cells}", cells = count::cells(cells.len()))
            }
            Verdict::Safe(_) if self.ate(position) && self.is_proven => {
                tr!("the snake went {direction} and ate, and then lost its way out")
            }
            Verdict::Safe(_) | Verdict::Unknown => tr!("the snake went {direction}"),
        };
        let way_out =
            self.way_out.moves.first().map(|way| tr!("a way out begins {direction}", direction = way.in_words()));
        let events = words::clauses([went, way_out.unwrap_or_default()]);
        tr!("{title}, after move {moves}: {events}", title = self.title(), moves = grouped(self.moves))
    }

    /// Both moves, and what comes of each.
    pub fn detail(&self, position: &Position) -> String {
        let way_out = self
            .way_out
            .moves
            .first()
            .map(|&direction| Choice { direction, verdict: Verdict::Safe(self.way_out.clone()) });
        let played = match (&self.played.verdict, capitalised(self.played.direction.in_words())) {
            (Verdict::Safe(_), way) if self.is_proven => {
                if self.ate(position) && position.free_cells() > position.foods().len() {
                    tr!("{way} had a way out as the board stood, but it ate, and the next food came up.")
                } else {
                    tr!("{way} had a way out as the board stood, but one move later the room had run out.")
                }
            }
            _ => sentence(&self.played.sentence(position)),
        };
        let other = way_out.filter(|way| way.direction != self.played.direction);
        other.map_or(played.clone(), |other| format!("{played}\n\n{}", sentence(&other.sentence(position))))
    }

    fn ate(&self, position: &Position) -> bool {
        position.has_food(position.topology().step(position.head_id(), self.played.direction))
    }

    /// What the search showed of the positions after this one.
    pub fn proof_note(&self) -> &'static str {
        match (&self.played.verdict, self.is_proven) {
            (Verdict::Crash, _) => tr!("It was not trapped: that one move lost the game."),
            (_, true) => tr!("From the next move on, a search of every way shows that none could save it."),
            (_, false) => tr!("No way out was found after this, but the search gave up before it had tried them all."),
        }
    }
}

fn position_verdict(position: &Position) -> PositionVerdict {
    match PositionVerdict::of(choices(position, SearchBudget::GLANCE)) {
        PositionVerdict::Unknown => PositionVerdict::of(choices(position, SearchBudget::THOROUGH)),
        settled => settled,
    }
}
