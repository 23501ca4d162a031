use std::collections::HashSet;

use proptest::prelude::*;
use tailchaser_grid::{Cell, Direction, Grid, Size};
use tailchaser_snake::{
    game::{BoardError, Game, Outcome, Seed, Step},
    playthrough::{Player, Playthrough},
};

use crate::{drawn, entry, game_under, new_game, rules, seeded};

proptest! {
    #![proptest_config(seeded(600))]

    /// The rules, said again on a plain list of cells.
    #[test]
    fn every_move_follows_the_rules(
        (width, height, seed) in (3..8usize, 3..8usize, any::<u64>()),
        (wrap, foods) in (any::<bool>(), prop_oneof![Just(1), 1..=10usize]),
        wishes in prop::collection::vec((0..4usize, 0..60u8), 0..400),
    ) {
        let size = Size::new(width, height).unwrap();
        let mut game = Game::with_rules(&Grid::open(size), Seed(seed), rules(wrap, foods)).unwrap();
        let neighbour = |cell: Cell, way: Direction| {
            let line = |line: u16, by: i32, side: u16| (i32::from(line) + by).rem_euclid(side.into()) as u16;
            let (rows, columns) = way.offset();
            let wrapped = Cell::new(line(cell.row, rows, size.height()), line(cell.column, columns, size.width()));
            size.neighbour(cell, way).or(wrap.then_some(wrapped))
        };
        let distance = |one: Cell, other: Cell| {
            let gap = |gap: u16, side: u16| if wrap { gap.min(side - gap) } else { gap };
            gap(one.row.abs_diff(other.row), size.height()) + gap(one.column.abs_diff(other.column), size.width())
        };
        let mut snake = vec![Cell::new(size.height() / 2, size.width() / 2), Cell::new(size.height() / 2, size.width() / 2 - 1)];
        for (first, care) in wishes {
            let mut on_board: Vec<Cell> = game.position().foods().collect();
            prop_assert_eq!(on_board.iter().collect::<HashSet<_>>().len(), foods.min(size.area() - snake.len()));
            prop_assert!(on_board.iter().all(|food| size.contains(*food) && !snake.contains(food)));
            prop_assert_eq!(game.position().food(), on_board.iter().copied().min_by_key(|&food| distance(snake[0], food)));
            // Mostly a safe move, or no game would get far.
            let mut ways = (0..4).map(|turn| Direction::ALL[(first + turn) % 4]);
            let wish = ways.find(|&way| care > 0 && game.position().is_safe(way)).unwrap_or(Direction::ALL[first]);
            let reverses = neighbour(snake[0], wish) == Some(snake[1]);
            let direction = if reverses { wish.opposite() } else { wish };
            let head = neighbour(snake[0], direction).filter(|head| !snake[..snake.len() - 1].contains(head));

            let step = game.step(wish);
            let expected = match head {
                None => Step::Died,
                Some(head) if on_board.contains(&head) => {
                    on_board.retain(|&food| food != head);
                    snake.insert(0, head);
                    Step::Ate
                }
                Some(head) => {
                    snake.pop();
                    snake.insert(0, head);
                    Step::Moved
                }
            };
            let position = game.position();
            prop_assert_eq!(step, expected);
            prop_assert!(position.foods().collect::<Vec<_>>().starts_with(&on_board));
            prop_assert_eq!(&position.snake().collect::<Vec<_>>(), &snake);
            prop_assert!(size.cells().all(|cell| position.is_free(cell) != snake.contains(&cell)));
            prop_assert_eq!(position.is_won(), snake.len() == size.area());
            if position.outcome() != Outcome::Unfinished {
                prop_assert_eq!(game.step(wish), Step::Over);
                break;
            }
        }
    }

    #[test]
    fn a_game_resumed_from_any_position_meets_the_same_food(seed: u64, moves in 0..300u64, wrap: bool, foods in 1..4usize) {
        let mut whole = Playthrough::new(game_under(rules(wrap, foods), "8", seed), entry("scout"));
        whole.play_until(moves).unwrap();
        let mut resumed = Playthrough::new(Game::resume(whole.position().clone(), Seed(seed)), entry("scout"));
        whole.play_until(400).unwrap();
        resumed.play_until(400).unwrap();
        prop_assert_eq!(whole.position(), resumed.position());
    }
}

#[test]
fn the_last_food_wins_and_no_more_appears() {
    let mut game = Game::resume(drawn(&["*ab", "ghc", "fed"]), Seed(1));
    assert_eq!(game.step(Direction::Left), Step::Ate);
    let position = game.position();
    assert_eq!((position.outcome(), position.length(), position.food()), (Outcome::Won, 9, None));
}

#[test]
fn the_head_may_enter_the_cell_that_the_tail_leaves() {
    let mut position = drawn(&["ab.", "dc.", "..*"]);
    assert_eq!(position.step(Direction::Down), Step::Moved);
    assert_eq!((position.head(), position.tail()), (Cell::new(1, 0), Cell::new(1, 1)));
}

#[test]
fn a_dead_snake_is_still_whole() {
    for direction in [Direction::Down, Direction::Up] {
        let alive = drawn(&["ab.", "dc.", "e.*"]);
        let mut dead = alive.clone();
        assert_eq!(dead.step(direction), Step::Died);
        assert!(dead.snake().eq(alive.snake()));
        assert_eq!((dead.crash(), dead.moves(), dead.outcome()), (Some(direction), 1, Outcome::Died));
    }
}

/// Seeds are shared and stored, so their food may never change.
#[test]
fn a_seed_gives_these_first_foods() {
    let mut game = Playthrough::new(new_game("20", 1), entry("bfs"));
    let mut foods = Vec::new();
    while foods.len() < 4 {
        foods.extend(game.position().food().map(<[u16; 2]>::from).filter(|food| foods.last() != Some(food)));
        game.play_until(game.position().moves() + 1).unwrap();
    }
    assert_eq!(foods, [[2, 1], [7, 16], [10, 12], [2, 16]]);
    assert!(game_under(rules(true, 4), "20", 1).position().foods().map(<[u16; 2]>::from).eq(foods));
}

#[test]
fn food_falls_evenly_on_the_free_cells() {
    let foods: Vec<Cell> = (0..14_000).map(|seed| new_game("4", seed).position().food().unwrap()).collect();
    let cells: HashSet<Cell> = foods.iter().copied().collect();
    assert_eq!(cells.len(), 14);
    for cell in cells {
        // A thousand are expected, with a standard deviation of 30.
        let count = foods.iter().filter(|&&food| food == cell).count();
        assert!(count.abs_diff(1000) < 130, "{cell} got {count}");
    }
}

#[test]
fn boards_run_from_3x3_to_256x256() {
    let start = |size: &str| Game::new(&Grid::open(size.parse().unwrap()), Seed(1)).map(drop);
    assert_eq!([start("3"), start("256"), start("3x256")], [Ok(()), Ok(()), Ok(())]);
    assert!(["2x9", "9x2", "257x9"].iter().all(|size| matches!(start(size), Err(BoardError::Size(_)))));
}

#[test]
fn a_human_never_stalls() {
    let mut game = Playthrough::new(Game::resume(drawn(&["ab.", "...", "..*"]), Seed(1)), Player::Human);
    for direction in [Direction::Down, Direction::Right, Direction::Up, Direction::Left].repeat(50) {
        game.steer(direction);
        game.move_snake();
    }
    assert_eq!((game.position().moves(), game.outcome()), (200, Outcome::Unfinished));
}

#[test]
fn moved_food_still_gives_a_legal_replay() {
    let starts = [new_game("6", 4), game_under(rules(true, 3), "6", 4), game_under(rules(false, 10), "7", 5)];
    for (start, cell) in starts.iter().flat_map(|start| start.position().size().cells().map(move |cell| (start, cell)))
    {
        let mut game = Playthrough::recorded(start.clone(), entry("scout"));
        game.play_until(30).unwrap();
        let free = game.position().is_free(cell);
        assert_eq!(game.move_food(cell).is_ok(), free);
        assert_eq!(game.position().foods().any(|food| food == cell), free);
        assert_eq!(game.position().foods().len(), start.position().foods().len());
        game.play_until(60).unwrap();
        let mut file = Vec::new();
        game.replay().unwrap().write(&mut file).unwrap();
        let read = tailchaser_snake::replay::Replay::read(&file[..]).unwrap();
        assert_eq!(&read.position_at(u64::MAX), game.position());
    }
}
