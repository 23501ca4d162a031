//! Every sequence of food on the smallest boards.

use std::collections::HashSet;

use tailchaser_grid::Cell;
use tailchaser_snake::{
    game::{Position, Step},
    strategy::{Assurance, Effort, Entry},
};

use crate::{WINNERS, decision, entry, new_game};

/// The position after one strategy has eaten these foods in turn.
fn after_eating(start: &Position, entry: &Entry, foods: &[Cell]) -> Position {
    let (mut position, mut strategy) = (start.clone(), entry.build());
    for &food in foods {
        position.place_food(food).unwrap();
        let deadline = position.moves() + 2 * position.floor_cells() as u64;
        while position.food().is_some() {
            let decision = decision(&mut *strategy, &position);
            assert_eq!(decision.assurance, Assurance::WinGuaranteed, "{} after {foods:?}", entry.name());
            let step = position.step(decision.direction);
            assert!(step != Step::Died && position.moves() <= deadline, "{} after {foods:?}", entry.name());
        }
    }
    position
}

/// Tries every food after every body that the strategy comes to.
fn assert_always_wins(entry: &Entry, (width, height): (usize, usize)) {
    let game = new_game(width, height, 0);
    let (mut open, mut seen, mut wins) = (vec![Vec::new()], HashSet::new(), 0);
    while let Some(foods) = open.pop() {
        let position = after_eating(game.position(), entry, &foods);
        if seen.insert(position.snake().collect::<Vec<_>>()) {
            wins += usize::from(position.is_won());
            let free = position.size().cells().filter(|&cell| position.is_free(cell));
            open.extend(free.map(|food| [&foods[..], &[food]].concat()));
        }
    }
    assert!(wins > 1, "{} on {width}x{height}", entry.name());
}

const TINY: [(usize, usize); 3] = [(3, 3), (3, 4), (4, 3)];
const SMALL: [(usize, usize); 3] = [(4, 4), (3, 5), (5, 3)];

#[test]
fn every_sequence_of_food_is_won() {
    for name in WINNERS {
        TINY.into_iter().for_each(|size| assert_always_wins(&entry(name), size));
        SMALL.into_iter().for_each(|size| assert_always_wins(&entry(name).with_effort(Effort::MIN), size));
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_sequence_of_food_is_won_at_the_usual_effort() {
    SMALL.into_iter().for_each(|size| assert_always_wins(&entry("planner"), size));
}
