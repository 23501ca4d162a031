//! Why a game stalled: the loop that the snake went round, and whether it had to.

use std::collections::{HashMap, hash_map::Entry};

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{count, words::grouped};
use tailchaser_grid::{Cell, CellId};

use super::{
    cells_of,
    milestones::{MOST_WORK, WORK_TO_THINK},
};
use crate::{
    game::{Game, Outcome, Position},
    playthrough::Playthrough,
    replay::Replay,
    strategy::{self, Assurance, Catalog},
};

/// What is known of a stalled game.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Stall {
    /// The moves made by the start of the loop or, with none, by the last meal or switch.
    pub moves: u64,
    /// The moves after which that position first comes again. A snake that wanders may repeat none.
    pub period: Option<u64>,
    /// Whether every later move repeats the one a period before it.
    pub is_endless: bool,
    /// How the default strategy does from that position, with the same food to come.
    pub rescue: Rescue,
}

/// How a strategy does when it is handed a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Rescue {
    /// It wins, or comes to a position from which it always does.
    Wins,
    /// It does not win, and grows to this length.
    Loses(usize),
    /// It had done neither when the review stopped.
    Unknown,
}

impl Stall {
    /// There is none in a game that did not stall.
    pub fn of(replay: &Replay) -> Option<Self> {
        let end = Some(replay.move_count()).filter(|_| replay.outcome() == Outcome::Stalled)?;
        let last_player = replay.switches().chunk_by(|one, next| one.name == next.name).next_back();
        let since = replay.last_meal_by(end).max(last_player.map(|turns| turns[0].from_move)).unwrap_or(0);
        let (moves, period) = first_recurrence(replay, since).map_or((since, None), |(from, gap)| (from, Some(gap)));
        let played = &replay.moves()[moves as usize..];
        let is_endless =
            period.is_some_and(|period| played.iter().zip(&played[period as usize..]).all(|(a, b)| a == b));
        Some(Self { moves, period, is_endless, rescue: rescue(Game::resume(replay.position_at(moves), replay.seed())) })
    }

    /// The cells that the head enters in one round of the loop.
    pub fn cells(&self, replay: &Replay) -> Vec<Cell> {
        let round = self.moves as usize..(self.moves + self.period.unwrap_or(0)) as usize;
        cells_of(&replay.position_at(self.moves), replay.moves().get(round).unwrap_or_default())
    }

    /// It has no full stop.
    pub fn headline(&self) -> String {
        let moves = grouped(self.moves);
        match self.period.map(count::moves) {
            Some(round) if self.is_endless => tr!("From move {moves} it goes round the same loop of {round}"),
            Some(round) => tr!("After move {moves} it goes round in {round}, back to the very same position"),
            None => tr!("From move {moves} it wanders: it never eats, and never repeats a position"),
        }
    }

    /// What to make of that, in whole sentences.
    pub fn detail(&self) -> &'static str {
        match self.period {
            Some(_) if self.is_endless => {
                tr!("Each round brings back the same position, and it makes the same moves again, so it never eats. \
                To break out, it must do something different once it has gone hungry for a while.")
            }
            Some(_) => tr!("Its later moves differ from round to round, but none of them reaches a food."),
            None => tr!("It survives, but none of its moves reaches a food."),
        }
    }

    /// Whether the game could still have been won, as a sentence.
    pub fn rescue_note(&self) -> String {
        let best = strategy::DEFAULT;
        match self.rescue {
            Rescue::Wins => tr!("From there, {best} could still have won."),
            Rescue::Loses(length) => tr!("From there, {best} does not win either: it grows to length {length}."),
            Rescue::Unknown => {
                tr!("Whether {best} could still have won from there is not known: it took too long.")
            }
        }
    }
}

/// The earliest position after `since` moves that comes again, and the moves until it does. Nothing is eaten from then
/// on, so a position is its body. That is hashed link by link, which costs the same at each move for any length.
fn first_recurrence(replay: &Replay, since: u64) -> Option<(u64, u64)> {
    let mut position = replay.position_at(since);
    let link = |from: CellId, to: CellId| scrambled((from.index() as u64) << 32 | to.index() as u64);
    let body = position.body();
    let mut hash = body.iter().zip(body.iter().skip(1)).fold(0, |hash, (&to, &from)| hash ^ link(from, to));
    let (mut seen, mut found) = (HashMap::from([(hash, since)]), None::<(u64, u64)>);
    // Switching a stalled game to the same player makes the span longer than one stall, but shows nothing new.
    for &direction in replay.moves()[since as usize..].iter().take(2 * position.stall_limit() as usize) {
        let (head, body) = (position.head_id(), position.body());
        hash ^= link(position.tail_id(), body[body.len() - 2]);
        position.step(direction);
        hash ^= link(head, position.head_id());
        match seen.entry(hash) {
            Entry::Vacant(new) => _ = new.insert(position.moves()),
            Entry::Occupied(first) if found.is_none_or(|(from, _)| *first.get() < from) => {
                let is_same = |earlier: Position| earlier.body() == position.body();
                let from = Some(*first.get()).filter(|&from| is_same(replay.position_at(from)));
                found = from.map(|from| (from, position.moves() - from)).or(found);
            }
            Entry::Occupied(_) => {}
        }
    }
    found
}

fn scrambled(number: u64) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

    BuildHasherDefault::<DefaultHasher>::default().hash_one(number)
}

fn rescue(game: Game) -> Rescue {
    let Some(best) = Catalog::default().named_by_file(strategy::DEFAULT, None) else { return Rescue::Unknown };
    let (area, mut game, mut work) = (game.position().size().area() as u64, Playthrough::new(game, best), 0);
    while work < 4 * MOST_WORK {
        work += match game.plan() {
            Ok(Some(decision)) if decision.assurance == Assurance::WinGuaranteed => return Rescue::Wins,
            Ok(Some(_)) => area,
            Ok(None) => WORK_TO_THINK,
            Err(_) => break,
        };
        game.move_snake();
        match game.outcome() {
            Outcome::Won => return Rescue::Wins,
            Outcome::Died | Outcome::Stalled => return Rescue::Loses(game.position().length()),
            Outcome::Unfinished => {}
        }
    }
    Rescue::Unknown
}
