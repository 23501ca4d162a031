//! Our searches beside the `pathfinding` crate's.

use std::ops::Range;

use pathfinding::prelude::{bfs, bfs_reach, dijkstra_all};
use proptest::prelude::*;
use tailchaser_grid::{Cell, Direction, Grid, Size, pathfinding::DistanceField};
use tailchaser_snake::{
    game::{Position, TailReach},
    playthrough::Playthrough,
};

use crate::{entry, new_game, seeded, taking_over};

fn neighbours(size: Size, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.into_iter().filter_map(move |direction| size.neighbour(cell, direction))
}

fn is_walk(start: Cell, route: &[Cell]) -> bool {
    std::iter::once(&start).chain(route).zip(route).all(|(from, &to)| from.distance(to) == 1)
}

/// Positions from the middle of a game, with a living snake longer than two. Other games are rejected, not counted.
fn midgame(strategy: &'static str, moves: Range<u64>) -> impl Strategy<Value = Position> {
    (any::<u64>(), moves).prop_filter_map("the game has barely begun or is over", move |(seed, moves)| {
        let mut game = Playthrough::new(new_game("7x6", seed), entry(strategy));
        game.play_until(moves).unwrap();
        let position = game.position();
        (position.length() > 2 && position.crash().is_none() && position.floor_cells() - position.length() > 1)
            .then(|| position.clone())
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn distances_agree_with_the_pathfinding_crate(
        (width, height) in (1..14usize, 1..14usize),
        walls in prop::collection::vec(prop::bool::weighted(0.3), 196),
        source in any::<prop::sample::Index>(),
    ) {
        let size = Size::new(width, height).unwrap();
        let source = size.cells().nth(source.index(size.area())).unwrap();
        let mut grid = Grid::open(size);
        size.cells().zip(walls).for_each(|(cell, wall)| grid.set_wall(cell, wall && cell != source));

        let steps = |&cell: &Cell| neighbours(size, cell).filter(|&next| !grid.is_wall(next)).map(|next| (next, 1));
        let expected = dijkstra_all(&source, steps);
        let field = DistanceField::new(&grid, source);
        for cell in size.cells() {
            let distance = if cell == source { Some(0) } else { expected.get(&cell).map(|&(_, distance)| distance) };
            prop_assert_eq!(field.distance(cell), distance);
            if let Some(distance) = distance {
                let path = field.path_from(cell);
                prop_assert!(path.len() == distance as usize && is_walk(cell, &path));
            }
        }
    }

    #[test]
    fn tail_reach_agrees_with_the_pathfinding_crate(position in midgame("wander", 10..120)) {
        let (head, tail) = (position.head(), position.tail());
        let steps = |&cell: &Cell| neighbours(position.size(), cell).filter(|&next| position.is_free(next) || next == tail);
        match (position.tail_reach(), bfs(&head, steps, |&cell| cell == tail)) {
            (TailReach::Route(route), Some(path)) => prop_assert!(route.len() + 1 == path.len() && is_walk(head, &route)),
            (TailReach::Pocket(pocket), None) => prop_assert_eq!(pocket.len() + 1, bfs_reach(head, steps).count()),
            (ours, theirs) => prop_assert!(false, "{ours:?} against {theirs:?}"),
        }
    }

    /// By Menger's theorem, the two paths exist unless one cell cuts the food off from both ends.
    #[test]
    fn tail_chase_goes_through_the_food_whenever_two_paths_exist(position in midgame("scout", 10..300)) {
        let (size, food, ends) = (position.size(), position.food().unwrap(), [position.head(), position.tail()]);
        let survives_cut = |cut: Cell| {
            let open = |next: &Cell| *next != cut && (position.is_free(*next) || ends.contains(next));
            bfs(&food, |&cell| neighbours(size, cell).filter(open), |cell| ends.contains(cell)).is_some()
        };
        let possible = size.cells().filter(|&cut| cut != food).all(survives_cut);

        let mut game = taking_over(&position, "tail-chase");
        let decision = game.plan().unwrap().unwrap();
        prop_assert_eq!(decision.reason == "to the tail, through the food", possible);
        if possible {
            let route = game.explain().unwrap().route;
            let distinct: std::collections::HashSet<_> = route.iter().collect();
            prop_assert!(is_walk(ends[0], &route) && route.contains(&food) && distinct.len() == route.len());
            prop_assert_eq!(route.iter().filter(|&&cell| !position.is_free(cell)).collect::<Vec<_>>(), [&ends[1]]);
        }
    }
}
