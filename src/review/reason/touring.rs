//! The reasons of `cycle`, `shortcut` and `planner`, whose routes end with the body on a tour.

use super::{Drawback, Reason, Sketch, moves_to_food, shorter_way};
use crate::{
    game::Position,
    grid::Cell,
    strategy::{
        Explanation,
        explanation::{Deliberation, Margin, Objection},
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
            "It skips to the next lane of the tour, but never past the food or its own tail, so the win stays certain.",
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
    let (clause, detail) = match objection {
        Objection::Dearer(margin) if *margin < NEAR => (
            "the two scored nearly the same".to_owned(),
            "A score also counts how hard a route makes the next foods. Either of these would have done.".to_owned(),
        ),
        Objection::Dearer(margin) => (
            format!("it scored {} worse in the long run", in_moves(*margin)),
            format!("Counting how hard each leaves the next foods to reach, the shorter way scored {} worse.", in_moves(*margin)),
        ),
        Objection::NoTourFound => (
            "the win would no longer be certain".to_owned(),
            "It takes a route only if it finds a loop through every cell to fall back on, and after that one it found none.".to_owned(),
        ),
        Objection::OffTheStreets(wrong_way) => (
            if wrong_way.street.is_empty() { "it leaves the one-way lanes" } else { "it goes the wrong way up a one-way lane" }.to_owned(),
            "It keeps to one-way lanes, because a body laid along them always has a safe loop through every cell.".to_owned(),
        ),
        Objection::Dropped => (
            "its search passed that one over".to_owned(),
            "The search keeps only the routes that look best so far, counting the mess that they leave for later foods.".to_owned(),
        ),
    };
    let is_near = matches!(objection, Objection::Dearer(margin) if *margin < NEAR);
    let (clause, sketch) = match Drawback::of(position, shorter, Some(route)).filter(|_| !is_near) {
        Some(drawback) => (format!("it {drawback}"), drawback.sketch(shorter)),
        None => (clause, Sketch::of_rejected(shorter)),
    };
    let wrong_way = if let Objection::OffTheStreets(wrong_way) = objection { Some(wrong_way.clone()) } else { None };
    let headline = format!("{moves} to the food; {}, but {clause}", shorter_way(position, shorter.len()));
    Reason::new(headline, detail).showing(Sketch { wrong_way, ..sketch })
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
            let score =
                if *margin < NEAR { "nearly the same".to_owned() } else { format!("{} worse", in_moves(*margin)) };
            format!(
                "The next best route, of {}, scored {score}, counting the foods to come.",
                counted(other.len(), "move")
            )
        }
        None if position.free_cells() == 1 => "This food fills the board.".to_owned(),
        None => "After the meal it still has a safe loop through every cell, so the win stays certain.".to_owned(),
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

fn in_moves(Margin(hundredths): Margin) -> String {
    format!("{}.{} moves", hundredths / 100, hundredths / 10 % 10)
}
