//! The reasons of `cycle`, `shortcut` and `planner`, whose routes end with the body on a tour.

use tailchaser_common::{
    count,
    words::{grouped, paragraph, sentence},
};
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
    let index_of = |cell: Cell| tour.iter().position(|&other| other == cell);
    let along = index_of(position.head()).zip(route.last().copied().and_then(index_of));
    let skipped = along.map_or(0, |(head, food)| ((food + tour.len() - head) % tour.len()).saturating_sub(route.len()));
    let food = a_food(position);
    let (moves, cells) = (count::moves(route.len()), count::cells(skipped));
    let (headline, detail) = match skipped {
        0 => (tr!("{moves} along the tour to {food}"), why_no_skip(position, may_skip).to_owned()),
        _ => (
            tr!("{moves} along the tour to {food}, skipping {cells}"),
            tr!("It skips to a later part of the tour, but never past {food} or its own tail."),
        ),
    };
    match direct_route(position).filter(|direct| direct.len() < route.len()) {
        Some(direct) => {
            let headline = tr!(
                "{route}; {shorter_way}, but that way leaves the tour",
                route = headline,
                shorter_way = shorter_way(position, direct.len())
            );
            Reason::new(headline, detail).showing(ReasonMarks::of_rejected(&direct))
        }
        None => Reason::new(headline, detail),
    }
}

fn why_no_skip(position: &Position, may_skip: bool) -> &'static str {
    if may_skip && 2 * position.length() > position.floor_cells() {
        tr!("Now that the board is half full it skips no more: the gaps would cost more than they save.")
    } else {
        tr!("The tour is one closed loop that passes every food, so a snake that keeps to it never meets itself.")
    }
}

pub(super) fn weighed(position: &Position, route: &[Cell], comparison: &RouteComparison) -> Reason {
    let Some((shorter, rejection)) = &comparison.shorter else { return straight(position, route, comparison) };
    let is_on_merit = matches!(rejection, Rejection::Costlier(_) | Rejection::Dropped);
    let drawback = Drawback::of(position, shorter, Some(route))
        .filter(|drawback| is_on_merit || !matches!(drawback, Drawback::CrossesOpenFloor(_)));
    let (objection, detail) = why_rejected(position, rejection, drawback.as_ref(), route.len() - shorter.len());
    let (moves, shorter_way) = (count::moves(route.len()), shorter_way(position, shorter.len()));
    let wrong_way = if let Rejection::OffTheStreets(wrong_way) = rejection { Some(wrong_way.clone()) } else { None };
    let marks = drawback.map_or_else(|| ReasonMarks::of_rejected(shorter), |drawback| drawback.marks(shorter));
    Reason::new(tr!("{moves} to {food}; {shorter_way}, but {objection}", food = a_food(position)), detail)
        .showing(ReasonMarks { wrong_way, ..marks })
}

/// The end of the headline, and the detail: what the search did with a shorter way, and what the board shows of it.
fn why_rejected(
    position: &Position,
    rejection: &Rejection,
    drawback: Option<&Drawback>,
    extra_moves: usize,
) -> (String, String) {
    let estimate = if position.foods().len() > 1 {
        tr!(
            "Later foods may appear anywhere, so it judges a route by the shape of the free space that is left, and by the \
         way on to the foods that it can see."
        )
    } else {
        tr!("Later foods may appear anywhere, so it judges a route by the shape of the free space that is left.")
    };
    let rule = tr!("It treats rows and columns as one-way, so that it can never box itself in.");
    let harm = drawback.map_or("", Drawback::harm);
    let that_way = |drawback: &Drawback| drawback.clause(tr!("that way"));
    match (rejection, drawback) {
        // The judge prices a route before anything checks that the snake would survive it.
        (Rejection::Costlier(_), Some(trap @ Drawback::Trap(_))) => (that_way(trap), harm.to_owned()),
        (Rejection::Costlier(margin), _) if *margin < NEAR => (
            tr!(
                "it is a near tie: it expects to win the extra {moves} back later",
                moves = grouped(extra_moves as u64)
            ),
            drawback.map_or(estimate.to_owned(), |drawback| {
                paragraph([&sentence(&drawback.clause(tr!("The shorter way"))), harm])
            }),
        ),
        (Rejection::Costlier(margin), Some(drawback)) => (
            that_way(drawback),
            paragraph([harm, &tr!("It expects that to cost about {moves} more in the end.", moves = rounded(*margin))]),
        ),
        (Rejection::Costlier(margin), None) => (
            tr!("it expects that to cost about {moves} more in the end", moves = rounded(*margin)),
            estimate.to_owned(),
        ),
        (Rejection::NoTourFound, Some(drawback)) => {
            (that_way(drawback), paragraph([harm, tr!("And it found no sure way to win after that.")]))
        }
        (Rejection::NoTourFound, None) => (
            tr!("it found no sure way to win after that one").to_owned(),
            tr!("It takes a route only if it then still has a safe loop through every cell.").to_owned(),
        ),
        (Rejection::OffTheStreets(_), Some(drawback)) => {
            (tr!("{drawback}, and go against a one-way street", drawback = that_way(drawback)), paragraph([harm, rule]))
        }
        (Rejection::OffTheStreets(wrong_way), None) => (against_the_streets(position, wrong_way), rule.to_owned()),
        (Rejection::Dropped, Some(drawback)) => {
            (that_way(drawback), paragraph([harm, tr!("Its search set that way aside, as others looked better.")]))
        }
        (Rejection::Dropped, None) => (
            tr!("its search set that way aside early").to_owned(),
            tr!("It cannot try every route, so it follows up only those whose first moves look best for later foods.")
                .to_owned(),
        ),
    }
}

fn against_the_streets(position: &Position, WrongWay { from, to, street, .. }: &WrongWay) -> String {
    match position.direction_between(*from, *to).filter(|_| !street.is_empty()) {
        Some(way) => {
            let (way, opposite) = (way.in_words(), way.opposite().in_words());
            if from.row == to.row {
                tr!("that way goes {way} in a row that is kept for going {opposite}")
            } else {
                tr!("that way goes {way} in a column that is kept for going {opposite}")
            }
        }
        None => tr!("that way leaves the one-way streets").to_owned(),
    }
}

fn straight(position: &Position, route: &[Cell], comparison: &RouteComparison) -> Reason {
    let (moves, food) = (count::moves(route.len()), a_food(position));
    let headline = if is_fewest(position, route.len()) {
        tr!("Straight for {food}: {moves}, and there is no shorter way")
    } else {
        tr!("{moves} to {food}: the body blocks the way, and it found no shorter one round it")
    };
    let detail = match &comparison.runner_up {
        Some((other, margin)) => {
            let (moves, extra) = (count::moves(other.len()), rounded(*margin));
            if *margin < NEAR {
                tr!("Counting later foods too, it expects its next best route, of {moves}, to cost nearly the same.")
            } else {
                tr!("Counting later foods too, it expects its next best route, of {moves}, to cost about {extra} more.")
            }
        }
        None if position.free_cells() == 1 => tr!("This food fills the board.").to_owned(),
        None => tr!("After the meal it still has a safe loop through every cell.").to_owned(),
    };
    Reason::new(headline, detail)
}

pub(super) fn recovery(position: &Position, Explanation { route, tour, .. }: &Explanation) -> Reason {
    let moves = count::moves(route.len());
    if !tour.is_empty() {
        let detail = tr!("A tour is one loop through the whole board. A snake that lies along one can always win.");
        return Reason::new(tr!("Taking over: in {moves} the body will lie along a tour"), detail);
    }
    let plan = match moves_to_food(position, route) {
        Some(moves) => tr!("meanwhile it is {moves} from {food}", moves = count::moves(moves), food = a_food(position)),
        None if route.is_empty() => tr!("it has lost its tail, and takes any free step").to_owned(),
        None if position.foods().len() > 1 => tr!("it has {moves} planned, and leaves every food for now"),
        None => tr!("it has {moves} planned, and leaves the food for now"),
    };
    let detail =
        tr!("A tour is one loop through the whole board. Until the body lies along one, the win is not certain.");
    Reason::new(tr!("Taking over: no tour fits the body yet; {plan}"), detail)
}

fn rounded(Margin(hundredths): Margin) -> String {
    count::moves(hundredths.saturating_add(50) / 100)
}
