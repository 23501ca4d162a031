//! The reason for the win, checked from outside: the route that a strategy shows leaves the body in the order of its tour.

use tailchaser_grid::Cell;
use tailchaser_snake::{
    game::{Outcome, Position, Step},
    playthrough::Playthrough,
    strategy::{Assurance, Explanation},
};

/// Checks that the route is legal, and that it wins or ends with the body in the order of the tour.
pub fn assert_certified(position: &Position, shown: &Explanation) {
    let mut after = position.clone();
    for &cell in &shown.route {
        assert_eq!(after.length(), position.length(), "the route goes on after the meal");
        let direction = after.direction_between(after.head(), cell).unwrap();
        assert!(after.is_safe(direction), "the route crashes at {cell}");
        after.step(direction);
    }
    if !after.is_won() {
        assert_tour_orders_body(&after, &shown.tour);
    }
}

/// Checks that `tour` is closed, covers the floor, and meets the body in order within a lap.
pub fn assert_tour_orders_body(position: &Position, tour: &[Cell]) {
    let size = position.size();
    let index = |cell: Cell| usize::from(cell.row) * usize::from(size.width()) + usize::from(cell.column);
    let beside = |one, other| position.direction_between(one, other).is_some();
    let mut ranks = vec![None; size.area()];
    for (rank, &cell) in tour.iter().enumerate() {
        assert!(!position.grid().is_wall(cell) && ranks[index(cell)].replace(rank).is_none(), "{cell} in the tour");
        assert!(beside(cell, tour[(rank + 1) % tour.len()]), "the tour breaks at {cell}");
    }
    // Only an odd side that wraps lets a loop be of odd length.
    let may_be_odd = position.rules().wraps() && (size.width() | size.height()) % 2 == 1;
    let left_out = position.floor_cells() - tour.len();
    assert!(left_out == position.floor_cells() % 2 || (may_be_odd && left_out <= 1));
    // Both twins may hold a food, and the tour then passes one of them.
    let missed = position.foods().filter(|&food| ranks[index(food)].is_none()).count();
    assert!(missed == 0 || position.rules().foods().get() > 1, "the tour misses the food");

    // The cell that an odd floor leaves out counts as one that it can stand in for.
    let in_order = |spare_rank: usize| {
        let body: Vec<usize> = position.snake().rev().map(|cell| ranks[index(cell)].unwrap_or(spare_rank)).collect();
        let span: usize = body.windows(2).map(|pair| (pair[1] + tour.len() - pair[0] - 1) % tour.len() + 1).sum();
        span < tour.len()
    };
    let spare = position.grid().floor().find(|&cell| ranks[index(cell)].is_none());
    let stands_in = |rank: &usize| {
        let ends = [rank + 1, rank + tour.len() - 1].map(|end| tour[end % tour.len()]);
        spare.map_or(*rank == 0, |spare| ends.iter().all(|&cell| beside(cell, spare)))
    };
    assert!((0..tour.len()).filter(stands_in).any(in_order), "the body is out of order in {position:?}");
}

/// Plays to the end. Once the win is guaranteed it must stay so, hold the invariant after every food, and come.
/// Returns the move on which it was first guaranteed.
pub fn play_checked(playthrough: &mut Playthrough) -> Option<u64> {
    let (mut guaranteed_at, mut due) = (None, true);
    while playthrough.outcome() == Outcome::Unfinished {
        crate::settle_move(playthrough);
        if playthrough.assurance() == Assurance::WinGuaranteed {
            guaranteed_at.get_or_insert(playthrough.position().moves());
            if std::mem::take(&mut due) {
                assert_certified(playthrough.position(), &playthrough.explain().unwrap());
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
