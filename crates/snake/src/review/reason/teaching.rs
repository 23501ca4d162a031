//! The reasons of `bfs`, `wander`, `scout` and `tail-chase`, which all take the body for a wall.

use tailchaser_common::words::{counted, grouped};
use tailchaser_grid::Cell;

use super::{Reason, ReasonMarks, a_food, moves_to_food, nearest_food};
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
        None => Reason::new(headline, "It counts the body as a wall, and never asks what comes after the meal."),
        Some(pocket) => Reason::new(
            format!("{headline}, which will leave it {}", cut_off(&pocket)),
            "It never asks what comes after the meal.",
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
        _ if fed.is_won() => Reason::new(takes_path(position, path), "This food fills the board."),
        TailReach::Route(way) => Reason::new(
            takes_path(position, path),
            format!(
                "It tried that in its mind first: after eating, its tail is still in reach, {} away.",
                counted(way.len(), "move")
            ),
        ),
        TailReach::Pocket(pocket) => Reason::new(
            format!(
                "Refuses {} for now: the shortest path is {}, but would leave it {}",
                nearest_food(position),
                counted(path.len(), "move"),
                cut_off(&pocket)
            ),
            format!("A snake that cannot reach its tail may run out of room. So it {}.", fallback.clause()),
        )
        .showing(ReasonMarks { pocket, dead_end: path.last().copied(), ..ReasonMarks::of_rejected(path) }),
    }
}

pub(super) fn tail_route(position: &Position, route: &[Cell]) -> Reason {
    let (food, nearest) = (a_food(position), nearest_food(position));
    let rule = format!("It takes only a route that goes through {food} and on to its tail, and never crosses itself.");
    let path = position.distances_to_food().path_from(position.head());
    let Some(moves) = moves_to_food(position, route) else {
        if path.is_empty() {
            return no_path(position, fallback(route));
        }
        let headline = format!(
            "Refuses {nearest} for now: the shortest path is {}, but no route through it leads on to the tail",
            counted(path.len(), "move")
        );
        return Reason::new(headline, format!("So it {}.", fallback(route).clause()))
            .showing(ReasonMarks::of_rejected(&path));
    };
    let to_food = format!("{} to {food}", counted(moves, "move"));
    let headline = match route.len() - moves {
        0 => return Reason::new(to_food, "This food fills the board."),
        onward => format!("{to_food}, and {} more to where its tail was", grouped(onward as u64)),
    };
    if (1..moves).contains(&path.len()) {
        let headline = format!("{headline}; {nearest} alone is {} away", grouped(path.len() as u64));
        return Reason::new(headline, rule).showing(ReasonMarks::of_rejected(&path));
    }
    Reason::new(headline, rule)
}

fn takes_path(position: &Position, path: &[Cell]) -> String {
    format!("Takes the shortest open path: {} to {}", counted(path.len(), "move"), a_food(position))
}

fn cut_off(pocket: &[Cell]) -> String {
    match pocket.len() {
        0 => "stuck in a dead end".to_owned(),
        cells => format!("cut off from its tail, in {}", counted(cells, "free cell")),
    }
}

/// It shows the pockets that hold food, unless the head has less room than that.
fn no_path(position: &Position, fallback: Fallback) -> Reason {
    let room = position.distances_from(position.head()).reached().len() - 1;
    let pocket = Some(pockets_of(&position.distances_to_food())).filter(|pocket| room == 0 || pocket.len() <= room);
    let fact = match &pocket {
        Some(cells) if position.foods().len() > 1 => format!("walls them all off, in {}", counted(cells.len(), "cell")),
        Some(pocket) => format!("walls it off, in a pocket of {}", counted(pocket.len(), "cell")),
        None => format!("walls the head in, with {}", counted(room, "free cell")),
    };
    let headline = format!("No path leads to {} yet: the body {fact}", a_food(position));
    Reason::new(headline, format!("So it {}.", fallback.clause()))
        .showing(ReasonMarks { pocket: pocket.unwrap_or_default(), ..ReasonMarks::default() })
}

fn fallback(route_to_tail: &[Cell]) -> Fallback {
    if route_to_tail.is_empty() { Fallback::AnyStep } else { Fallback::FollowTail }
}

impl Fallback {
    fn clause(self) -> &'static str {
        match self {
            Self::StraightOn => "carries straight on, for want of any other plan",
            Self::AnyStep => "takes any free step, and searches again",
            Self::FollowTail => "keeps its tail in reach, and waits for the body to move",
        }
    }
}
