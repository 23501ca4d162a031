use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::Direction;

use super::{pocket::pocket_after, rerun::Rerun};
use crate::{
    game::Position,
    playthrough::Player,
    replay::{Replay, Switch},
    strategy::{Assurance, Catalog},
};

/// Cells looked at, for a second or two. Refusals and certainties each have this many, and once those are used up
/// the earlier ones go unmarked.
pub(super) const MOST_WORK: u64 = 150_000_000;
const MOST_WORK_IN_A_TAKEOVER: u64 = 20 * MOST_WORK;
/// What it takes to start a strategy, for each cell of the board, and what it takes for one to think on.
const WORK_TO_START: u64 = 100;
pub(super) const WORK_TO_THINK: u64 = 200_000;

/// A moment of a recorded game that is worth going back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum Milestone {
    /// For the first time since a meal, the snake left a shortest path that would have cut it off from its tail.
    Refusal,
    /// The last meal or switch before an AI stalled.
    Stall,
    /// A strategy first guaranteed the win.
    Certainty,
}

impl Milestone {
    /// As `review` prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Refusal => msgid!("food refused"),
            Self::Stall => msgid!("stall begins"),
            Self::Certainty => msgid!("win certain"),
        }
    }
}

/// The milestones after `since` moves and later, in order, each with the moves made by then. `since` is 0, or the
/// move of a meal.
pub fn milestones(replay: &Replay, catalog: &Catalog, since: u64) -> Vec<(u64, Milestone)> {
    let (mut found, mut work, mut rerun_work) = (Vec::new(), 0, 0);
    let (stall_limit, area) = (replay.position_at(0).stall_limit(), replay.grid().size().area() as u64);
    let mut end = replay.move_count();
    for switch in replay.switches().iter().rev() {
        let played = switch.from_move..std::mem::replace(&mut end, switch.from_move);
        if played.end <= since {
            break;
        }
        let certain = certainty(replay, catalog, switch, played.clone(), &mut rerun_work);
        found.extend(certain.map(|moves| (moves, Milestone::Certainty)));
        for span in split_at_meals(replay, played.start.max(since)..certain.unwrap_or(played.end)).into_iter().rev() {
            if span.end - span.start >= stall_limit && switch.name != Player::HUMAN {
                found.push((span.start, Milestone::Stall));
            }
            if work < MOST_WORK {
                let span = span.start..span.end.min(span.start + (MOST_WORK - work) / area);
                let refusal = first_refusal(replay, span.clone());
                work += area * (refusal.unwrap_or(span.end) - span.start + 1);
                found.extend(refusal.map(|moves| (moves, Milestone::Refusal)));
            }
        }
    }
    found.retain(|&(moves, _)| moves >= since);
    found.sort_unstable();
    found
}

/// These moves, parted at each meal.
fn split_at_meals(replay: &Replay, moves: Range<u64>) -> Vec<Range<u64>> {
    let meals = replay.meals_after(moves.start).iter().copied().take_while(|&meal| meal < moves.end);
    let starts = std::iter::once(moves.start).chain(meals.clone());
    starts.zip(meals.chain([moves.end])).filter(|(start, end)| start < end).map(|(start, end)| start..end).collect()
}

/// A takeover that is begun is followed further than [`MOST_WORK`] allows, since it may be the only mark of a game.
fn certainty(replay: &Replay, catalog: &Catalog, switch: &Switch, played: Range<u64>, work: &mut u64) -> Option<u64> {
    let entry =
        catalog.named_by_file(&switch.name, switch.effort).filter(|entry| entry.promises_win() && *work < MOST_WORK)?;
    let (mut rerun, area) = (Rerun::new(&entry, replay, played.start), replay.grid().size().area() as u64);
    *work += WORK_TO_START * area;
    while rerun.moves() < played.end && *work < MOST_WORK_IN_A_TAKEOVER {
        let decision = rerun.think(replay).ok()?;
        *work += if decision.is_some() { area } else { WORK_TO_THINK };
        match decision.map(|decision| decision.assurance) {
            Some(Assurance::WinGuaranteed) => return Some(rerun.moves()),
            Some(Assurance::NotOnThisLevel) => return None,
            _ => rerun.advance(replay),
        }
    }
    None
}

fn first_refusal(replay: &Replay, span: Range<u64>) -> Option<u64> {
    let mut position = replay.position_at(span.start);
    span.into_iter().find(|&moves| {
        let played = replay.moves()[moves as usize];
        let is_refusal = refuses(&position, played);
        position.step(played);
        is_refusal
    })
}

fn refuses(position: &Position, played: Direction) -> bool {
    let field = position.distances_to_food();
    let (path, next) = (field.path_from(position.head()), position.neighbour(position.head(), played));
    if path.is_empty()
        || !position.is_safe(played)
        || next.and_then(|next| field.distance(next)) == Some(path.len() as u32 - 1)
    {
        return false;
    }
    pocket_after(position, &path).is_some()
}
