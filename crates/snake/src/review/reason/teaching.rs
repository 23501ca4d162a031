//! The reasons of `bfs`, `wander`, `scout` and `tail-chase`, which all take the body for a wall.

use tailchaser_common::{
    count,
    words::{self, grouped, paragraph},
};
use tailchaser_grid::Cell;

use super::{Reason, ReasonMarks, a_food, moves_to, moves_to_food, nearest_food};
use crate::{
    game::{Position, TailReach},
    review::{
        after,
        pocket::{pocket_after, pockets_of},
    },
    strategy::explanation::Fallback,
};

pub(super) fn shortest_path(position: &Position, path: &[Cell], otherwise: Fallback) -> Reason {
    if path.is_empty() {
        return no_path(position, otherwise);
    }
    let headline = takes_path(position, path);
    match pocket_after(position, path) {
        None => Reason::new(headline, tr!("It counts the body as a wall, and never asks what comes after the meal.")),
        Some(pocket) => Reason::new(
            tr!("{path}, which will leave it {cut_off}", path = headline, cut_off = cut_off(&pocket)),
            tr!("It never asks what comes after the meal."),
        )
        .showing(ReasonMarks { pocket, dead_end: path.last().copied(), ..ReasonMarks::default() }),
    }
}

pub(super) fn scouted(position: &Position, path: &[Cell], route: &[Cell]) -> Reason {
    let fallback = fallback(route);
    if path.is_empty() {
        return no_path(position, fallback);
    }
    let fed = after(position, path);
    match fed.tail_reach() {
        _ if fed.is_won() => Reason::new(takes_path(position, path), tr!("This food fills the board.")),
        TailReach::Route(way) => Reason::new(
            takes_path(position, path),
            tr!(
                "It tried that in its mind first: after eating, its tail is still in reach, {moves} away.",
                moves = count::moves(way.len())
            ),
        ),
        TailReach::Pocket(pocket) => Reason::new(
            tr!(
                "Refuses {food} for now: the shortest path is {moves}, but would leave it {cut_off}",
                food = nearest_food(position),
                moves = count::moves(path.len()),
                cut_off = cut_off(&pocket)
            ),
            paragraph([tr!("A snake that cannot reach its tail may run out of room."), fallback.sentence()]),
        )
        .showing(ReasonMarks { pocket, dead_end: path.last().copied(), ..ReasonMarks::of_rejected(path) }),
    }
}

pub(super) fn tail_route(position: &Position, route: &[Cell]) -> Reason {
    let (food, nearest) = (a_food(position), nearest_food(position));
    let rule = tr!("It takes only a route that goes through {food} and on to its tail, and never crosses itself.");
    let path = position.distances_to_food().path_from(position.head());
    let Some(moves) = moves_to_food(position, route) else {
        if path.is_empty() {
            return no_path(position, fallback(route));
        }
        let headline = tr!(
            "Refuses {nearest} for now: the shortest path is {moves}, but no route through it leads on to the tail",
            moves = count::moves(path.len())
        );
        return Reason::new(headline, fallback(route).sentence()).showing(ReasonMarks::of_rejected(&path));
    };
    let to_food = moves_to(food, moves);
    let headline = match route.len() - moves {
        0 => return Reason::new(to_food, tr!("This food fills the board.")),
        onward => tr!(
            "{moves} to {food}, and {onward} more to where its tail was",
            moves = count::moves(moves),
            onward = grouped(onward as u64)
        ),
    };
    if (1..moves).contains(&path.len()) {
        let headline =
            words::clauses([headline, tr!("{nearest} alone is {moves} away", moves = grouped(path.len() as u64))]);
        return Reason::new(headline, rule).showing(ReasonMarks::of_rejected(&path));
    }
    Reason::new(headline, rule)
}

fn takes_path(position: &Position, path: &[Cell]) -> String {
    tr!("Takes the shortest open path: {moves} to {food}", moves = count::moves(path.len()), food = a_food(position))
}

fn cut_off(pocket: &[Cell]) -> String {
    match pocket.len() {
        0 => tr!("stuck in a dead end").to_owned(),
        cells => tr!("cut off from its tail, in {cells}", cells = count::free_cells(cells)),
    }
}

/// It shows the pockets that hold food, unless the head has less room than that.
fn no_path(position: &Position, fallback: Fallback) -> Reason {
    let room = position.distances_from(position.head()).reached().len() - 1;
    let pocket = Some(pockets_of(&position.distances_to_food())).filter(|pocket| room == 0 || pocket.len() <= room);
    let food = a_food(position);
    let headline = match &pocket {
        Some(cells) if position.foods().len() > 1 => tr!(
            "No path leads to {food} yet: the body walls them all off, in {cells}",
            cells = count::cells(cells.len())
        ),
        Some(pocket) => tr!(
            "No path leads to {food} yet: the body walls it off, in a pocket of {cells}",
            cells = count::cells(pocket.len())
        ),
        None => tr!(
            "No path leads to {food} yet: the body walls the head in, with {cells}",
            cells = count::free_cells(room)
        ),
    };

    Reason::new(headline, fallback.sentence())
        .showing(ReasonMarks { pocket: pocket.unwrap_or_default(), ..ReasonMarks::default() })
}

fn fallback(route_to_tail: &[Cell]) -> Fallback {
    if route_to_tail.is_empty() { Fallback::AnyStep } else { Fallback::FollowTail }
}

impl Fallback {
    fn sentence(self) -> &'static str {
        match self {
            Self::StraightOn => tr!("So it carries straight on, for want of any other plan."),
            Self::AnyStep => tr!("So it takes any free step, and searches again."),
            Self::FollowTail => tr!("So it keeps its tail in reach, and waits for the body to move."),
        }
    }
}
