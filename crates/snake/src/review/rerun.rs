//! What a recorded game's player had in mind.
//!
//! A replay has notes only from programs and bots. Any other strategy always plays the same, so it can be run again
//! beside the record. It is believed only for as long as it makes the very moves that were played.
//!
//! A rerun from the move at which the strategy took over is exact. One that starts late is quicker, but knows nothing
//! of what the strategy had worked out by then, and so may go another way.

use std::{
    collections::BTreeMap,
    ops::{Range, RangeInclusive},
    task::Poll,
};

use tailchaser_grid::Cell;

use super::cells_of;
use crate::{
    game::{Outcome, Position},
    replay::{Replay, Switch},
    strategy::{Answer, Catalog, Decision, Entry, Explanation, Strategy, explanation::DecisionBasis},
};

/// The [work](work_to_replay) that is spent to keep a rerun exact, where a later start might do: some milliseconds.
const LITTLE_WORK: u64 = 2_500_000;
/// The work that is spent where no later start agrees with the record: about a second.
const MUCH_WORK: u64 = 100_000_000;
const WORK_TO_FOLLOW: u64 = 5;
/// A step back takes a new rerun, so that explains this many earlier moves too.
const STEPS_BACK: u64 = 32;
/// No more of a route that was played is ever drawn or counted.
const LONGEST_ROUTE: u64 = 4_000;

/// A move, and what lay behind it.
#[derive(Clone, Debug)]
pub struct ExplainedMove {
    /// The move.
    pub decision: Decision,
    /// What lay behind it.
    pub explanation: Explanation,
}

impl ExplainedMove {
    /// All that the record alone tells of the move from this position of it.
    pub fn as_played(replay: &Replay, position: &Position) -> Option<Self> {
        let decision = Decision::new(*replay.moves().get(position.moves() as usize)?, "");
        let noted = replay.note_at(position.moves()).map(|note| note.explanation(position.head()));
        let route = route_to_show(replay, position);
        Some(Self { decision, explanation: Explanation { route, ..noted.unwrap_or_default() } })
    }
}

/// The route to draw on this position of a replay: the path that the player gave, or else the one that it took.
pub fn route_to_show(replay: &Replay, position: &Position) -> Vec<Cell> {
    let given = replay.note_at(position.moves()).filter(|note| !note.path.is_empty());
    given.map_or_else(|| played_route(replay, position), |note| note.explanation(position.head()).route)
}

/// The cells that the head really entered from this position of a replay on, up to the next meal or switch.
pub fn played_route(replay: &Replay, position: &Position) -> Vec<Cell> {
    let from = position.moves().min(replay.move_count());
    let meal = replay.meals_after(from).first().copied();
    let switch = replay.switches().iter().map(|switch| switch.from_move).find(|&switch| switch > from);
    let survived = replay.move_count() - u64::from(replay.outcome() == Outcome::Died);
    let to = [meal, switch, Some(from + LONGEST_ROUTE)].into_iter().flatten().fold(survived, u64::min).max(from);
    cells_of(position, &replay.moves()[from as usize..to as usize])
}

/// Explains past moves by running their strategy again. It is for one replay, and is quickest going forwards.
#[derive(Default)]
pub struct StrategyRerun {
    turn: Option<Turn>,
}

impl StrategyRerun {
    /// Does a slice of work on explaining the move that followed the first `moves`. The last position has none.
    pub fn explained(&mut self, replay: &Replay, catalog: &Catalog, moves: u64) -> Poll<Option<ExplainedMove>> {
        if moves >= replay.move_count() {
            return Poll::Ready(None);
        }
        let switch = replay.player_at(moves);
        if self.turn.as_ref().map(|turn| &turn.switch) != switch {
            self.turn = switch.and_then(|switch| Turn::new(switch, catalog));
        }
        let told = self.turn.as_mut().map_or(Poll::Ready(None), |turn| turn.explained(replay, moves));
        told.map(|told| told.or_else(|| ExplainedMove::as_played(replay, &replay.position_at(moves))))
    }
}

/// The reruns of one strategy's turn at the game.
struct Turn {
    switch: Switch,
    entry: Entry,
    exact: Attempt,
    late: Attempt,
    /// The moves that have been explained, near the one that was last asked for.
    told: BTreeMap<u64, ExplainedMove>,
}

#[derive(Default)]
struct Attempt {
    rerun: Option<Rerun>,
    /// A strategy that started at the first of these moves went another way at their end. So may one that starts earlier.
    disproved: Option<Range<u64>>,
}

impl Attempt {
    /// The rerun under way, unless it is past this move.
    fn before(&self, moves: u64) -> Option<&Rerun> {
        self.rerun.as_ref().filter(|rerun| rerun.moves() <= moves)
    }

    fn may_agree(&self, start: u64, moves: u64) -> bool {
        self.disproved.as_ref().is_none_or(|run| start > run.start || moves < run.end)
    }
}

impl Turn {
    fn new(switch: &Switch, catalog: &Catalog) -> Option<Self> {
        let entry = catalog.named_by_file(&switch.name, switch.effort)?;
        let (exact, late) = (Attempt::default(), Attempt::default());
        Some(Self { switch: switch.clone(), entry, exact, late, told: BTreeMap::new() })
    }

    /// Does a slice of work. There is no explanation if no rerun can be believed.
    fn explained(&mut self, replay: &Replay, moves: u64) -> Poll<Option<ExplainedMove>> {
        if let Some(told) = self.told.get(&moves).cloned() {
            self.told.retain(|&other, _| other.abs_diff(moves) <= STEPS_BACK);
            return Poll::Ready(Some(told));
        }
        let Some(start) = self.best_start(replay, moves) else { return Poll::Ready(None) };
        let is_step_back = self.told.range(moves..=moves + STEPS_BACK).next().is_some();
        self.step(replay, start, moves.saturating_sub(if is_step_back { STEPS_BACK } else { 0 })..=moves);
        Poll::Pending
    }

    /// The start of the rerun that should explain this move: the earliest that is near, and failing those the exact one.
    fn best_start(&self, replay: &Replay, moves: u64) -> Option<u64> {
        let work_from = |from: u64| work_to_replay(&self.entry, replay, from..moves);
        let meal = replay.last_meal_by(moves).unwrap_or(0).max(self.switch.from_move);
        // A search is for a whole route, so a start after the meal would tell of one that was never made.
        let latest = if self.entry.effort().is_some() { meal } else { moves };
        let is_near = |from: u64| from >= latest || work_from(from) <= LITTLE_WORK;

        let exact = Some(self.switch.from_move).filter(|&start| self.exact.may_agree(start, moves));
        let under_way = self.late.before(moves).filter(|rerun| is_near(rerun.moves())).map(|rerun| rerun.start);
        let mut late = [meal, latest].into_iter().filter(|&start| start > self.switch.from_move && is_near(start));
        let reached = |start: u64| self.exact.before(moves).map_or(start, Rerun::moves);
        exact
            .filter(|&start| is_near(reached(start)))
            .or(under_way)
            .or_else(|| late.find(|&start| self.late.may_agree(start, moves)))
            .or_else(|| exact.filter(|&start| work_from(reached(start)) <= MUCH_WORK))
    }

    /// Does a slice of work on the rerun from `start`, which explains the `wanted` moves as it comes to them.
    fn step(&mut self, replay: &Replay, start: u64, wanted: RangeInclusive<u64>) {
        let is_late = start > self.switch.from_move;
        let attempt = if is_late { &mut self.late } else { &mut self.exact };
        attempt.rerun.take_if(|rerun| rerun.start != start || rerun.moves() > *wanted.end());
        let rerun = attempt.rerun.get_or_insert_with(|| Rerun::new(&self.entry, replay, start));
        let is_disproved = match rerun.think(replay) {
            Ok(None) => return,
            Ok(Some(decision)) if wanted.contains(&rerun.moves()) => {
                let explanation = rerun.strategy.explain(&rerun.position);
                // One that starts late may have to recover where the real one did not.
                let is_believed = !(is_late && explanation.basis == DecisionBasis::Recovery)
                    && was_carried_out(&explanation, &played_route(replay, &rerun.position));
                self.told.extend(is_believed.then(|| (rerun.moves(), ExplainedMove { decision, explanation })));
                !is_believed && rerun.moves() == *wanted.end()
            }
            Ok(Some(_)) => false,
            Err(Disagreement) => true,
        };
        if is_disproved {
            attempt.disproved = attempt.rerun.take().map(|rerun| start..rerun.moves());
        } else {
            rerun.advance(replay);
        }
    }
}

/// About how many cells a strategy looks at to make these moves again.
fn work_to_replay(entry: &Entry, replay: &Replay, moves: Range<u64>) -> u64 {
    let area = replay.grid().size().area() as u64;
    let meals = replay.meals_after(moves.start).len() - replay.meals_after(moves.end).len();
    // One that has a tour follows its route to the food without thinking again.
    let per_move = if entry.promises_win() { WORK_TO_FOLLOW } else { area };
    let per_meal = area << entry.effort().map_or(0, u32::from);
    per_move * (moves.end - moves.start) + per_meal * meals as u64
}

/// A strategy that has a tour keeps to its route. Any other may think again at each move.
fn was_carried_out(explanation: &Explanation, played: &[Cell]) -> bool {
    let is_binding = matches!(explanation.basis, DecisionBasis::Tour { .. } | DecisionBasis::Weighed(_));
    !is_binding || explanation.route.iter().zip(played).all(|(planned, played)| planned == played)
}

/// A strategy that follows a record.
pub(super) struct Rerun {
    strategy: Box<dyn Strategy>,
    start: u64,
    position: Position,
    decision: Option<Decision>,
}

/// The strategy would not make the move that was played.
pub(super) struct Disagreement;

impl Rerun {
    pub fn new(entry: &Entry, replay: &Replay, start: u64) -> Self {
        Self { strategy: entry.build(), start, position: replay.position_at(start), decision: None }
    }

    pub fn moves(&self) -> u64 {
        self.position.moves()
    }

    /// The decision for the present position, unless the strategy is still thinking.
    pub fn think(&mut self, replay: &Replay) -> Result<Option<Decision>, Disagreement> {
        if self.decision.is_none() {
            let played = replay.moves().get(self.moves() as usize).copied();
            self.decision = match self.strategy.decide(&self.position) {
                Answer::Thinking => None,
                Answer::Decided(decision) if Some(self.position.without_reversal(decision.direction)) == played => {
                    Some(decision)
                }
                Answer::Decided(_) | Answer::Failed(_) => return Err(Disagreement),
            };
        }
        Ok(self.decision)
    }

    pub fn advance(&mut self, replay: &Replay) {
        if let Some(decision) = self.decision.take() {
            self.position.step(decision.direction);
        }
        if self.position.lacks_food() {
            self.position = replay.position_at(self.moves());
        }
    }
}
