//! The reasons of `cycle`, `shortcut` and `planner`, whose routes end with the body on a tour.

use super::{Drawback, Reason, Sketch, moves_to_food, shorter_way};
use crate::{
    game::Position,
    grid::Cell,
    strategy::{
        Explanation,
        explanation::{Deliberation, Margin, Objection, WrongWay},
        shortest::{direct_route, is_fewest},
    },
    words::counted,
};

/// Two costs that are nearer than this are told as nearly equal.
const NEAR: Margin = Margin(50);

pub(super) fn tour(position: &Position, Explanation { route, tour, .. }: &Explanation, may_skip: bool) -> Reason {
    const SAFE: &str = "The tour is one loop through the whole board, so a snake that keeps to it never meets itself.";
    let place = |cell: Cell| tour.iter().position(|&other| other == cell);
    let along = place(position.head()).zip(position.food().and_then(place));
    let skipped = along.map_or(0, |(head, food)| ((food + tour.len() - head) % tour.len()).saturating_sub(route.len()));
    let (how, detail) = match skipped {
        0 if may_skip && 2 * position.length() > position.floor_cells() => (
            String::new(),
            "Now that the board is half full it skips no more: the gaps would cost more than they save.",
        ),
        0 => (String::new(), SAFE),
        cells => (
            format!(", skipping {}", counted(cells, "cell")),
            "It skips to the next lane of the tour, but never past the food or its own tail.",
        ),
    };
    let headline = format!("{} along the tour to the food{how}", counted(route.len(), "move"));
    match direct_route(position).filter(|direct| direct.len() < route.len()) {
        Some(direct) => {
            let headline = format!("{headline}; {}, but it leaves the tour", shorter_way(position, direct.len()));
            Reason::new(headline, detail).showing(Sketch::of_rejected(&direct))
        }
        None => Reason::new(headline, detail),
    }
}

pub(super) fn weighed(position: &Position, route: &[Cell], deliberation: &Deliberation) -> Reason {
    let moves = counted(route.len(), "move");
    let Some((shorter, objection)) = &deliberation.shorter else { return straight(position, route, deliberation) };
    let shorter_way = format!("{moves} to the food; {}", shorter_way(position, shorter.len()));
    let wrong_way = if let Objection::OffTheStreets(wrong_way) = objection { Some(wrong_way.clone()) } else { None };
    let is_near = matches!(objection, Objection::Dearer(margin) if *margin < NEAR);
    // The lanes say more than open floor does.
    let is_telling = |drawback: &Drawback| {
        !is_near
            && !matches!(
                (drawback, objection),
                (Drawback::CrossesOpenFloor(_), Objection::OffTheStreets(_) | Objection::NoTourFound)
            )
    };
    if let Some(drawback) = Drawback::of(position, shorter, Some(route)).filter(is_telling) {
        let (also, fate) = match objection {
            Objection::Dearer(margin) => ("", format!("It expects that to cost {} more in the end.", about(*margin))),
            Objection::NoTourFound => ("", "And it found no sure way to win after that.".to_owned()),
            Objection::OffTheStreets(_) => (
                "breaks its one-way rule and ",
                "Its rows and columns are one-way, so it never boxes itself in.".to_owned(),
            ),
            Objection::Dropped => ("", "Its search dropped that route early, for tidier ones.".to_owned()),
        };
        let reason =
            Reason::new(format!("{shorter_way}, but it {also}{drawback}"), format!("{} {fate}", drawback.harm()));
        let wrong_way = wrong_way.map(|wrong_way| WrongWay { street: Vec::new(), ..wrong_way });
        return reason.showing(Sketch { wrong_way, ..drawback.sketch(shorter) });
    }
    let (clause, detail) = match objection {
        Objection::Dearer(_) if is_near => (
            "it rates the two nearly equal".to_owned(),
            "It also counts how far away each route would leave the next foods. Either would have done.",
        ),
        Objection::Dearer(margin) => (
            format!("it expects that to cost {} more in the end", about(*margin)),
            "From the shape of the free space that a route leaves, it estimates how far away the next foods will be.",
        ),
        Objection::NoTourFound => (
            "it found no sure way to win after that one".to_owned(),
            "It takes a route only if it then still has a safe loop through every cell. After that one it found none.",
        ),
        Objection::OffTheStreets(wrong_way) => (
            against_the_streets(wrong_way),
            "Its own rule: rows and columns are one-way. A snake that always obeys that can never box itself in.",
        ),
        Objection::Dropped => (
            "its search dropped that one early".to_owned(),
            "It cannot try every route, so it follows up only those that start by keeping its body most compact.",
        ),
    };
    Reason::new(format!("{shorter_way}, but {clause}"), detail)
        .showing(Sketch { wrong_way, ..Sketch::of_rejected(shorter) })
}

fn against_the_streets(WrongWay { from, to, street }: &WrongWay) -> String {
    match from.direction_to(*to).filter(|_| !street.is_empty()) {
        Some(way) => {
            let line = if from.row == to.row { "row" } else { "column" };
            format!("it would go {way} in a {line} that it keeps for going {}", way.opposite())
        }
        None => "it would leave its one-way lanes".to_owned(),
    }
}

fn straight(position: &Position, route: &[Cell], deliberation: &Deliberation) -> Reason {
    let moves = counted(route.len(), "move");
    let headline = if is_fewest(position, route.len()) {
        format!("Straight for the food: {moves}, and there is no shorter way")
    } else {
        format!("{moves} to the food: the body blocks the way, and it found no shorter one round it")
    };
    let detail = match &deliberation.runner_up {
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
        Some(moves) => format!("meanwhile it is {} from the food", counted(moves, "move")),
        None if route.is_empty() => "it has lost its tail, and takes any free step".to_owned(),
        None => format!("it has {moves} planned, and leaves the food for now"),
    };
    let detail = "A tour is one loop through the whole board. Until the body lies along one, the win is not certain.";
    Reason::new(format!("Taking over: no tour fits the body yet; {plan}"), detail)
}

fn about(Margin(hundredths): Margin) -> String {
    format!("about {}", counted((hundredths.saturating_add(50) / 100) as usize, "move"))
}
