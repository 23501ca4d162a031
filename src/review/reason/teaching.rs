//! The reasons of `bfs`, `wander`, `scout` and `tail-chase`, which all take the body for a wall.

use super::{Reason, Sketch, moves_to_food};
use crate::{
    game::{Position, TailReach},
    grid::Cell,
    review::{
        after,
        pocket::{pocket_after, pocket_of},
    },
    strategy::explanation::Fallback,
    words::{counted, grouped},
};

pub(super) fn shortest_path(position: &Position, path: &[Cell], otherwise: Fallback) -> Reason {
    if path.is_empty() {
        return no_path(position, otherwise);
    }
    let headline = takes_path(path);
    match pocket_after(position, path) {
        None => Reason::new(headline, "It counts the body as a wall, and never asks what comes after the meal."),
        Some(pocket) => Reason::new(
            format!("{headline}, which will leave it {}", cut_off(&pocket)),
            "It never asks what comes after the meal.",
        )
        .showing(Sketch { pocket, dead_end: position.food(), ..Sketch::default() }),
    }
}

pub(super) fn scouted(position: &Position, path: &[Cell], route: &[Cell]) -> Reason {
    let fallback = fallback(route);
    if path.is_empty() {
        return no_path(position, fallback);
    }
    let fed = after(position, path);
    match fed.tail_reach() {
        _ if fed.is_won() => Reason::new(takes_path(path), "This food fills the board."),
        TailReach::Route(way) => Reason::new(
            takes_path(path),
            format!(
                "It tried that in its mind first: after eating, its tail is still in reach, {} away.",
                counted(way.len(), "move")
            ),
        ),
        TailReach::Pocket(pocket) => Reason::new(
            format!(
                "Refuses the food for now: the shortest path is {}, but would leave it {}",
                counted(path.len(), "move"),
                cut_off(&pocket)
            ),
            format!("A snake that cannot reach its tail may run out of room. So it {}.", fallback.clause()),
        )
        .showing(Sketch { pocket, dead_end: position.food(), ..Sketch::of_rejected(path) }),
    }
}

pub(super) fn tail_route(position: &Position, route: &[Cell]) -> Reason {
    const RULE: &str = "It takes only a route that goes through the food and on to its tail, and never crosses itself.";
    let path = position.food().map(|food| position.distances_from(food).path_from(position.head())).unwrap_or_default();
    let Some(moves) = moves_to_food(position, route) else {
        if path.is_empty() {
            return no_path(position, fallback(route));
        }
        let headline = format!(
            "Refuses the food for now: the shortest path is {}, but no route through it leads on to the tail",
            counted(path.len(), "move")
        );
        return Reason::new(headline, format!("So it {}.", fallback(route).clause()))
            .showing(Sketch::of_rejected(&path));
    };
    let to_food = format!("{} to the food", counted(moves, "move"));
    let headline = match route.len() - moves {
        0 => return Reason::new(to_food, "This food fills the board."),
        onward => format!("{to_food}, and {} more to where its tail was", grouped(onward as u64)),
    };
    if (1..moves).contains(&path.len()) {
        let headline = format!("{headline}; the food alone is {} away", grouped(path.len() as u64));
        return Reason::new(headline, RULE).showing(Sketch::of_rejected(&path));
    }
    Reason::new(headline, RULE)
}

fn takes_path(path: &[Cell]) -> String {
    format!("Takes the shortest open path: {} to the food", counted(path.len(), "move"))
}

fn cut_off(pocket: &[Cell]) -> String {
    match pocket.len() {
        0 => "stuck in a dead end".to_owned(),
        cells => format!("cut off from its tail, in {}", counted(cells, "free cell")),
    }
}

/// It shows the food's pocket, unless the head has less room than that.
fn no_path(position: &Position, fallback: Fallback) -> Reason {
    let room = position.distances_from(position.head()).reached().len() - 1;
    let pocket =
        position.food().map(|food| pocket_of(position, food)).filter(|pocket| room == 0 || pocket.len() <= room);
    let fact = match &pocket {
        Some(pocket) => format!("walls it off, in a pocket of {}", counted(pocket.len(), "cell")),
        None => format!("walls the head in, with {}", counted(room, "free cell")),
    };
    Reason::new(format!("No path leads to the food yet: the body {fact}"), format!("So it {}.", fallback.clause()))
        .showing(Sketch { pocket: pocket.unwrap_or_default(), ..Sketch::default() })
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
