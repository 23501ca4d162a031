//! The reason for the win, checked from outside: the tour that a strategy shows has the body in order.

use tailchaser::{
    game::{Outcome, Position, Step},
    grid::Cell,
    playthrough::Playthrough,
    strategy::Assurance,
};

/// Checks that `tour` is closed, covers the floor and the food, and meets the body in order within a lap.
pub fn assert_tour_orders_body(position: &Position, tour: &[Cell]) {
    let size = position.size();
    let index = |cell: Cell| usize::from(cell.row) * usize::from(size.width()) + usize::from(cell.column);
    let mut ranks = vec![None; size.area()];
    for (rank, &cell) in tour.iter().enumerate() {
        assert!(!position.grid().is_wall(cell) && ranks[index(cell)].replace(rank).is_none(), "{cell} in the tour");
        assert_eq!(cell.distance(tour[(rank + 1) % tour.len()]), 1, "the tour breaks at {cell}");
    }
    assert_eq!(tour.len(), position.floor_cells() / 2 * 2);
    assert!(ranks[index(position.food().unwrap())].is_some(), "the tour misses the food");

    // The cell that an odd board leaves out counts as the one that it can stand in for.
    let stands_in = |cell: Cell, rank: usize| {
        [rank + 1, rank + tour.len() - 1].iter().all(|beside| tour[beside % tour.len()].distance(cell) == 1)
    };
    let twin = |cell: Cell| {
        (0..tour.len()).find(|&rank| {
            stands_in(cell, rank) && tour[rank].row < 2 && tour[rank].column < 2 && tour[rank].row == tour[rank].column
        })
    };
    let body: Vec<usize> =
        position.snake().rev().map(|cell| ranks[index(cell)].or_else(|| twin(cell)).unwrap()).collect();
    let span: usize = body.windows(2).map(|pair| (pair[1] + tour.len() - pair[0] - 1) % tour.len() + 1).sum();
    assert!(span < tour.len(), "the body is out of order in {position:?}");
}

/// Plays to the end. Once the win is guaranteed it must stay so, hold the invariant after every food, and come.
/// Returns the move on which it was first guaranteed.
pub fn play_checked(playthrough: &mut Playthrough) -> Option<u64> {
    let (mut guaranteed_at, mut due) = (None, true);
    while playthrough.outcome() == Outcome::Unfinished {
        while playthrough.plan().unwrap().is_none() {}
        if playthrough.assurance() == Assurance::WinGuaranteed {
            guaranteed_at.get_or_insert(playthrough.position().moves());
            // A new snake may be a known move or two from its tour.
            if due && playthrough.position().length() > 2 {
                assert_tour_orders_body(playthrough.position(), &playthrough.explain().unwrap().tour);
                due = false;
            }
        } else {
            assert_eq!((guaranteed_at, playthrough.assurance()), (None, Assurance::Recovering));
        }
        due |= playthrough.move_snake() == Some(Step::Ate);
        playthrough.spawn_food();
    }
    assert!(guaranteed_at.is_none() || playthrough.outcome() == Outcome::Won, "{}", playthrough.summary());
    guaranteed_at
}
