//! Each teaching strategy's fault, and its cure by the next.

use tailchaser_grid::{Cell, Direction, Grid};
use tailchaser_snake::{
    benchmark::Benchmark,
    game::{Outcome, Position, TailReach},
    playthrough::Playthrough,
    strategy::Catalog,
};

use crate::{drawn, entry, game_under, new_game, rules, taking_over};

fn after(position: &Position, strategy: &str, moves: u64) -> Playthrough {
    let mut game = taking_over(position, strategy);
    game.play_until(moves).unwrap();
    game
}

#[test]
fn ties_go_up_down_left_right() {
    let first_step = |rows: &[&str]| taking_over(&drawn(rows), "bfs").plan().unwrap().unwrap().direction;
    assert_eq!(first_step(&["...*", ".ba.", "...."]), Direction::Up);
    assert_eq!(first_step(&["....", ".ba.", "...*"]), Direction::Down);
    assert_eq!(first_step(&["...", ".a.", ".b.", ".*."]), Direction::Left);
}

#[test]
fn bfs_runs_straight_on_without_a_path_and_wander_waits_for_one() {
    let position = drawn(&[
        ".ab.*", //
        "..c..", //
        "..d..", //
        "..efg", //
    ]);
    let bfs = after(&position, "bfs", 20);
    assert_eq!((bfs.outcome(), bfs.position().moves()), (Outcome::Died, 2));
    assert_eq!(bfs.last_decision().unwrap().reason, "no path to the food: straight on");

    let wander = after(&position, "wander", 13);
    assert_eq!(wander.outcome(), Outcome::Unfinished);
    assert!(wander.position().length() > position.length());
}

#[test]
fn wander_eats_its_way_into_a_trap_and_scout_sees_it_coming() {
    let position = drawn(&[
        "*a...", //
        "gb...", //
        "fc...", //
        "ed...", //
    ]);
    // Here the tail is next to the food, so eating is safe.
    assert_eq!(after(&position, "scout", 1).position().length(), 8);

    let position = drawn(&[
        "*a...", //
        "cb...", //
        "d....", //
        "ef...", //
    ]);
    let wander = after(&position, "wander", 20);
    assert_eq!((wander.outcome(), wander.position().moves()), (Outcome::Died, 2));

    let mut scout = taking_over(&position, "scout");
    assert_eq!(scout.plan().unwrap().unwrap().reason, "food unsafe: following the tail");
    assert_eq!(scout.explain().unwrap().virtual_snake.unwrap().tail, TailReach::Pocket(vec![]));
    scout.play_until(20).unwrap();
    assert_eq!(scout.outcome(), Outcome::Unfinished);
    assert!(scout.position().length() > position.length());
}

#[test]
fn scout_follows_its_tail_the_long_way() {
    // The food is walled off. Up comes first in a tie, but down is farther from the tail.
    let position = drawn(&[
        "de..#*", //
        "cba.##", //
        "......", //
    ]);
    assert_eq!(taking_over(&position, "scout").plan().unwrap().unwrap().direction, Direction::Down);
}

#[test]
fn scout_and_tail_chase_can_circle_for_ever_and_a_switch_revives_the_game() {
    for strategy in ["scout", "tail-chase"] {
        let play = |seed| {
            let mut game = Playthrough::recorded(new_game("6", seed), entry(strategy));
            (game.finish().unwrap() == Outcome::Stalled).then_some(game)
        };
        let mut game = (1..50).find_map(play).unwrap();
        let (replay, moves) = (game.replay().unwrap(), game.position().moves());
        assert_eq!(replay.position_at(moves - 360).length(), game.position().length());
        assert_eq!(replay.position_at(moves - 361).length(), game.position().length() - 1);
        game.switch(entry("wander"));
        assert_eq!(game.outcome(), Outcome::Unfinished);
    }
}

#[test]
fn each_strategy_outgrows_the_one_before() {
    let benchmark = Benchmark::new(Grid::open("10".parse().unwrap()), 200);
    let [bfs, wander, scout, tail_chase] =
        ["bfs", "wander", "scout", "tail-chase"].map(|name| benchmark.run(&entry(name)).unwrap());
    assert!(bfs.mean_length < wander.mean_length && wander.mean_length < scout.mean_length);
    assert!(scout.mean_length >= 96.0, "{}", scout.mean_length);
    assert!(scout.died <= 4 && tail_chase.died <= 4, "{} and {}", scout.died, tail_chase.died);
}

#[test]
fn a_route_starts_with_the_move_and_asking_for_it_changes_nothing() {
    let catalog = Catalog::default();
    for (entry, game) in catalog
        .entries()
        .iter()
        .flat_map(|entry| [new_game("8x6", 2), game_under(rules(true, 3), "7x6", 2)].map(|game| (entry, game)))
    {
        let [mut asked, mut left_alone] = [(); 2].map(|()| Playthrough::new(game.clone(), entry.clone()));
        left_alone.finish().unwrap();
        while asked.outcome() == Outcome::Unfinished {
            let Some(decision) = asked.plan().unwrap() else { continue };
            if let Some(&first) = asked.explain().unwrap().route.first() {
                assert_eq!(
                    asked.position().direction_between(asked.position().head(), first),
                    Some(decision.direction),
                    "{}",
                    entry.name()
                );
            }
            asked.move_snake();
            asked.spawn_food();
        }
        assert_eq!(asked.position(), left_alone.position(), "{}", entry.name());
    }
}

#[test]
fn each_goes_over_an_edge_for_the_nearest_food() {
    let snake = [Cell::new(3, 7), Cell::new(3, 6)];
    let mut position = Position::new(Grid::open("9x7".parse().unwrap()), &snake, rules(true, 2)).unwrap();
    position.place_food(Cell::new(0, 6)).unwrap();
    position.place_food(Cell::new(3, 1)).unwrap();
    for name in ["bfs", "wander", "scout", "tail-chase"] {
        let mut game = taking_over(&position, name);
        game.play_until(3).unwrap();
        assert_eq!((game.position().head(), game.position().length()), (Cell::new(3, 1), 3), "{name}");
    }
}

#[test]
fn those_that_keep_to_their_tail_do_so_under_any_rules() {
    for (wrap, foods) in [(true, 1), (false, 3), (true, 10)] {
        let benchmark = Benchmark::new(Grid::open("9x8".parse().unwrap()), 100).rules(rules(wrap, foods));
        for report in ["scout", "tail-chase"].map(|name| benchmark.run(&entry(name)).unwrap()) {
            assert!(report.died <= 2 && report.mean_length > 66.0, "{report:?}");
        }
    }
}
