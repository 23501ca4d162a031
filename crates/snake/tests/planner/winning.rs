//! Games from the start.

use std::collections::HashSet;

use tailchaser_grid::{Cell, Direction, Grid, Size};
use tailchaser_snake::{
    game::{Game, Outcome, Position, Seed},
    playthrough::Playthrough,
    strategy::{self, Effort},
};

use crate::{WINNERS, entry, invariant::play_checked, new_game};

#[test]
fn planner_is_the_default() {
    assert_eq!(strategy::DEFAULT, "planner");
}

#[test]
fn every_small_board_is_won_with_the_invariant_after_every_food() {
    for name in WINNERS {
        for (width, height) in (3..=16).flat_map(|width| (3..=16).map(move |height| (width, height))) {
            let game = new_game(width, height, (width * 100 + height) as u64);
            assert_eq!(play_checked(&mut Playthrough::new(game, entry(name))), Some(0), "{name} on {width}x{height}");
        }
    }
}

#[test]
fn the_thinnest_boards_are_won() {
    for name in WINNERS {
        for (width, height) in [(256, 3), (3, 255)] {
            assert_eq!(play_checked(&mut Playthrough::new(new_game(width, height, 1), entry(name))), Some(0));
        }
    }
}

#[test]
fn every_effort_wins() {
    for effort in u32::from(Effort::MIN)..=u32::from(Effort::MAX) {
        let planner = entry("planner").with_effort(effort.try_into().unwrap());
        assert_eq!(play_checked(&mut Playthrough::new(new_game(13, 11, effort.into()), planner)), Some(0));
    }
}

#[test]
fn each_strategy_is_quicker_than_the_one_before() {
    let moves = WINNERS.map(|name| {
        let mut playthrough = Playthrough::new(new_game(16, 16, 1), entry(name));
        assert_eq!(playthrough.finish().unwrap(), Outcome::Won);
        playthrough.position().moves()
    });
    assert!(moves[0] > moves[1] && moves[1] > moves[2], "{moves:?}");
}

/// Extends `path` through every cell, trying the most cramped cell first.
fn path_through_all(size: Size, path: &mut Vec<Cell>) -> bool {
    let onward = |cell: Cell, path: &[Cell]| -> Vec<Cell> {
        Direction::ALL
            .into_iter()
            .filter_map(|way| size.neighbour(cell, way))
            .filter(|next| !path.contains(next))
            .collect()
    };
    let mut steps = onward(path[path.len() - 1], path);
    steps.sort_by_key(|&step| onward(step, path).len());
    path.len() == size.area()
        || steps.into_iter().any(|step| {
            path.push(step);
            path_through_all(size, path) || path.pop().is_none()
        })
}

#[test]
fn a_last_food_in_any_cell_is_eaten() {
    for size in ["6x6", "6x5", "5x5"].map(|size| size.parse::<Size>().unwrap()) {
        // A path through an odd board ends on the colour of its corners.
        for food in size.cells().filter(|cell| size.area() % 2 == 0 || (cell.row + cell.column) % 2 == 0) {
            let mut path = vec![food];
            assert!(path_through_all(size, &mut path));
            let mut position = Position::new(Grid::open(size), &path[1..]).unwrap();
            position.place_food(food).unwrap();
            for name in WINNERS {
                let mut last = Playthrough::new(Game::resume(position.clone(), Seed(1)), entry(name));
                assert_eq!(last.finish().unwrap(), Outcome::Won, "{name} on {size} with the food at {food}");
            }
        }
    }
}

#[test]
fn games_end_on_every_cell() {
    for name in WINNERS {
        let last_cells = (0..300).map(|seed| {
            let mut playthrough = Playthrough::new(new_game(4, 5, seed), entry(name));
            assert_eq!(playthrough.finish().unwrap(), Outcome::Won);
            playthrough.position().head()
        });
        assert_eq!(last_cells.collect::<HashSet<_>>().len(), 20, "{name}");
    }
}
