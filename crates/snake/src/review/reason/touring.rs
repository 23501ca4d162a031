//! The reasons of `cycle`, `shortcut` and `planner`, whose routes end with the body on a tour.

use tailchaser_common::words::{counted, grouped};
use tailchaser_grid::Cell;

use super::{Drawback, Reason, ReasonMarks, a_food, moves_to_food, shorter_way};
use crate::{
    game::Position,
    strategy::{
        Explanation,
        direct_route::{direct_route, is_fewest},
        explanation::{Margin, Rejection, RouteComparison, WrongWay},
    },
};

/// Two costs that are nearer than this are told as nearly equal.
const NEAR: Margin = Margin(50);

pub(super) fn tour(position: &Position, Explanation { route, tour, .. }: &Explanation, may_skip: bool) -> Reason {
    const SAFE: &str =
        "The tour is one closed loop that passes every food, so a snake that keeps to it never meets itself.";
    let index_of = |cell: Cell| tour.iter().position(|&other| other == cell);
    let along = index_of(position.head()).zip(route.last().copied().and_then(index_of));
    let skipped = along.map_or(0, |(head, food)| ((food + tour.len() - head) % tour.len()).saturating_sub(route.len()));
    let food = a_food(position);
    let skips = format!("It skips to a later part of the tour, but never past {food} or its own tail.");
    let (how, detail) = match skipped {
        0 if may_skip && 2 * position.length() > position.floor_cells() => (
            String::new(),
            "Now that the board is half full it skips no more: the gaps would cost more than they save.",
        ),
        0 => (String::new(), SAFE),
        cells => (format!(", skipping {}", counted(cells, "cell")), skips.as_str()),
    };
    let headline = format!("{} along the tour to {food}{how}", counted(route.len(), "move"));
    match direct_route(position).filter(|direct| direct.len() < route.len()) {
        Some(direct) => {
            let headline = format!("{headline}; {}, but that way leaves the tour", shorter_way(position, direct.len()));
            Reason::new(headline, detail).showing(ReasonMarks::of_rejected(&direct))
        }
        None => Reason::new(headline, detail),
    }
}

pub(super) fn weighed(position: &Position, route: &[Cell], comparison: &RouteComparison) -> Reason {
    let Some((shorter, rejection)) = &comparison.shorter else { return straight(position, route, comparison) };
    let is_on_merit = matches!(rejection, Rejection::Costlier(_) | Rejection::Dropped);
    let drawback = Drawback::of(position, shorter, Some(route))
        .filter(|drawback| is_on_merit || !matches!(drawback, Drawback::CrossesOpenFloor(_)));
    let (clause, detail) = why_rejected(position, rejection, drawback.as_ref(), route.len() - shorter.len());
    let (moves, shorter_way) = (counted(route.len(), "move"), shorter_way(position, shorter.len()));
    let wrong_way = if let Rejection::OffTheStreets(wrong_way) = rejection { Some(wrong_way.clone()) } else { None };
    let marks = drawback.map_or_else(|| ReasonMarks::of_rejected(shorter), |drawback| drawback.marks(shorter));
    Reason::new(format!("{moves} to {}; {shorter_way}, but {clause}", a_food(position)), detail)
        .showing(ReasonMarks { wrong_way, ..marks })
}

/// The end of the headline, and the detail: what the search did with a shorter way, and what the board shows of it.
fn why_rejected(
    position: &Position,
    rejection: &Rejection,
    drawback: Option<&Drawback>,
    extra_moves: usize,
) -> (String, String) {
    let known = if position.foods().len() > 1 { ", and by the way on to the foods that it can see" } else { "" };
    let estimate = format!(
        "Later foods may appear anywhere, so it judges a route by the shape of the free space that is left{known}."
    );
    const RULE: &str = "It treats rows and columns as one-way, so that it can never box itself in.";
    let harm = drawback.map_or("", Drawback::harm);
    match (rejection, drawback) {
        // The judge prices a route before anything checks that the snake would survive it.
        (Rejection::Costlier(_), Some(trap @ Drawback::Trap(_))) => (format!("that way {trap}"), harm.to_owned()),
        (Rejection::Costlier(margin), _) if *margin < NEAR => (
            format!("it is a near tie: it expects to win the extra {} back later", grouped(extra_moves as u64)),
            drawback.map_or(estimate, |drawback| format!("The shorter way {drawback}. {harm}")),
        ),
        (Rejection::Costlier(margin), Some(drawback)) => (
            format!("that way {drawback}"),
            format!("{harm} It expects that to cost {} more in the end.", about(*margin)),
        ),
        (Rejection::Costlier(margin), None) => {
            (format!("it expects that to cost {} more in the end", about(*margin)), estimate)
        }
        (Rejection::NoTourFound, Some(drawback)) => {
            (format!("that way {drawback}"), format!("{harm} And it found no sure way to win after that."))
        }
        (Rejection::NoTourFound, None) => (
            "it found no sure way to win after that one".to_owned(),
            "It takes a route only if it then still has a safe loop through every cell.".to_owned(),
        ),
        (Rejection::OffTheStreets(_), Some(drawback)) => {
            (format!("that way {drawback}, and go against a one-way street"), format!("{harm} {RULE}"))
        }
        (Rejection::OffTheStreets(wrong_way), None) => (against_the_streets(position, wrong_way), RULE.to_owned()),
        (Rejection::Dropped, Some(drawback)) => {
            (format!("that way {drawback}"), format!("{harm} Its search set that way aside, as others looked better."))
        }
        (Rejection::Dropped, None) => (
            "its search set that way aside early".to_owned(),
            "It cannot try every route, so it follows up only those whose first moves look best for later foods."
                .to_owned(),
        ),
    }
}

fn against_the_streets(position: &Position, WrongWay { from, to, street, .. }: &WrongWay) -> String {
    match position.direction_between(*from, *to).filter(|_| !street.is_empty()) {
        Some(way) => {
            let line = if from.row == to.row { "row" } else { "column" };
            format!("that way goes {way} in a {line} that is kept for going {}", way.opposite())
        }
        None => "that way leaves the one-way streets".to_owned(),
    }
}

fn straight(position: &Position, route: &[Cell], comparison: &RouteComparison) -> Reason {
    let (moves, food) = (counted(route.len(), "move"), a_food(position));
    let headline = if is_fewest(position, route.len()) {
        format!("Straight for {food}: {moves}, and there is no shorter way")
    } else {
        format!("{moves} to {food}: the body blocks the way, and it found no shorter one round it")
    };
    let detail = match &comparison.runner_up {
        Some((other, margin)) => {
            let cost = if *margin < NEAR { "nearly the same".to_owned() } else { format!("{} more", about(*margin)) };
            format!(
                "Counting later foods too, it expects its next best route, of {}, to cost {cost}.",
                counted(other.len(), "move")
            )
        }
        None if position.free_cells() == 1 => "This food fills the board.".to_owned(),
        None => "After the meal it still has a safe loop through every cell.".to_owned(),
    };
    Reason::new(headline, detail)
}

pub(super) fn recovery(position: &Position, Explanation { route, tour, .. }: &Explanation) -> Reason {
    let moves = counted(route.len(), "move");
    if !tour.is_empty() {
        let detail = "A tour is one loop through the whole board. A snake that lies along one can always win.";
        return Reason::new(format!("Taking over: in {moves} the body will lie along a tour"), detail);
    }
    let plan = match moves_to_food(position, route) {
        Some(moves) => format!("meanwhile it is {} from {}", counted(moves, "move"), a_food(position)),
        None if route.is_empty() => "it has lost its tail, and takes any free step".to_owned(),
        None if position.foods().len() > 1 => format!("it has {moves} planned, and leaves every food for now"),
        None => format!("it has {moves} planned, and leaves the food for now"),
    };
    let detail = "A tour is one loop through the whole board. Until the body lies along one, the win is not certain.";
    Reason::new(format!("Taking over: no tour fits the body yet; {plan}"), detail)
}

fn about(Margin(hundredths): Margin) -> String {
    format!("about {}", counted((hundredths.saturating_add(50) / 100) as usize, "move"))
}
