//! Why a move is made, in a sentence with facts in it.
//!
//! Each claim is read off the board, or off what the strategy says that it went by.

mod drawback;
mod teaching;
mod touring;

use tailchaser_common::{
    count,
    words::{self, grouped, paragraph, plain_line, sentence},
};
use tailchaser_grid::{Cell, Direction};

use self::drawback::Drawback;
use super::ExplainedMove;
use crate::{
    game::Position,
    strategy::{
        Note,
        direct_route::{direct_route, is_fewest},
        explanation::{DecisionBasis, WrongWay},
    },
};

/// Why a move is made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    /// It stands by itself. It has no full stop, unless it is the strategy's own sentence.
    pub headline: String,
    /// Whole sentences that say more. It may be empty.
    pub detail: String,
    /// What to draw with it.
    pub marks: ReasonMarks,
}

/// What a reason points at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReasonMarks {
    /// A route from the head that was not taken.
    pub rejected: Vec<Cell>,
    /// Free cells that are shut off, now or after that route.
    pub pocket: Vec<Cell>,
    /// Where the head would be shut in.
    pub dead_end: Option<Cell>,
    /// Where the rejected route goes against a street.
    pub wrong_way: Option<WrongWay>,
}

impl Reason {
    /// The reason for the move from `position`, which is not over.
    pub fn of(position: &Position, explained: &ExplainedMove) -> Self {
        let ours = Self::from_facts(position, explained);
        match &*explained.explanation.sentence {
            "" => ours,
            own => {
                let detail = paragraph([&sentence(&ours.headline), &ours.detail]);
                Self { headline: plain_line(own, Note::MAX_LETTERS), detail, ..ours }
            }
        }
    }

    fn from_facts(position: &Position, explained: &ExplainedMove) -> Self {
        let explanation = &explained.explanation;
        if Direction::ALL.into_iter().all(|way| !position.is_safe(way)) {
            let marks = ReasonMarks { dead_end: Some(position.head()), ..ReasonMarks::default() };
            return Self::new(tr!("Shut in: every move crashes"), "").showing(marks);
        }
        match &explanation.basis {
            DecisionBasis::Unstated => unstated(position, explained),
            DecisionBasis::ShortestPath { otherwise } => {
                teaching::shortest_path(position, &explanation.route, *otherwise)
            }
            DecisionBasis::Scouted { path } => teaching::scouted(position, path, &explanation.route),
            DecisionBasis::TailRoute => teaching::tail_route(position, &explanation.route),
            DecisionBasis::Tour { may_skip } => touring::tour(position, explanation, *may_skip),
            DecisionBasis::Weighed(comparison) => touring::weighed(position, &explanation.route, comparison),
            DecisionBasis::Recovery => touring::recovery(position, explanation),
        }
    }

    fn new(headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { headline: headline.into(), detail: detail.into(), marks: ReasonMarks::default() }
    }

    fn showing(self, marks: ReasonMarks) -> Self {
        Self { marks, ..self }
    }
}

impl ReasonMarks {
    fn of_rejected(rejected: &[Cell]) -> Self {
        Self { rejected: rejected.to_vec(), ..Self::default() }
    }
}

/// The moves of a route up to its first food, if it gets to one.
fn moves_to_food(position: &Position, route: &[Cell]) -> Option<usize> {
    route.iter().position(|&cell| position.has_food(position.size().id(cell))).map(|index| index + 1)
}

/// "the food", unless there are several. Two routes that are compared may then lead to different ones.
fn a_food(position: &Position) -> &'static str {
    if position.foods().len() > 1 { tr!("a food") } else { tr!("the food") }
}

fn nearest_food(position: &Position) -> &'static str {
    if position.foods().len() > 1 { tr!("the nearest food") } else { tr!("the food") }
}

/// "The shortest is 7", or less than that where it is not certain.
fn shorter_way(position: &Position, moves: usize) -> String {
    let (is_shortest, moves) = (is_fewest(position, moves), grouped(moves as u64));
    if is_shortest { tr!("the shortest is {moves}") } else { tr!("another way is {moves}") }
}

fn moves_to(food: &str, moves: usize) -> String {
    tr!("{moves} to {food}", moves = count::moves(moves))
}

/// For a human, a bot or a strategy that says no more than its few words, the board gives the facts.
fn unstated(position: &Position, ExplainedMove { decision, explanation }: &ExplainedMove) -> Reason {
    let (direction, words) = (position.without_reversal(decision.direction).in_words(), tr!(decision.reason));
    let headline = |facts: String| match words {
        "" => tr!("Goes {direction}: {facts}"),
        _ => tr!("Goes {direction} ({words}): {facts}"),
    };
    let food = a_food(position);
    let Some(direct) = direct_route(position) else {
        return Reason::new(headline(tr!("no direct way to {food} is open")), "");
    };
    let facts = match moves_to_food(position, &explanation.route) {
        Some(moves) if moves > direct.len() => {
            words::clauses([moves_to(food, moves), shorter_way(position, direct.len())])
        }
        Some(moves) => return Reason::new(headline(moves_to(food, moves)), ""),
        None => tr!("the direct way to {food} is {moves}", moves = count::moves(direct.len())),
    };
    let drawback = Drawback::of(position, &direct, None);
    let detail = drawback.as_ref().map_or(String::new(), |drawback| sentence(&drawback.clause(tr!("The direct way"))));
    let marks = drawback.map_or_else(ReasonMarks::default, |drawback| drawback.marks(&direct));
    Reason::new(headline(facts), detail).showing(marks)
}
