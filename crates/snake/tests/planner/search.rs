//! What the planner's search promises besides the win.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    hint::black_box,
    num::NonZeroUsize,
};

use tailchaser_grid::Grid;
use tailchaser_snake::{
    benchmark::Benchmark,
    game::{Game, Seed, Step},
    playthrough::Playthrough,
    strategy::{Answer, Assurance, Effort},
};

use crate::{
    WINNERS, decision, entry,
    invariant::{assert_certified, assert_tour_orders_body},
    new_game,
};

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn the_counter_sees_every_way_to_allocate() {
    let before = ALLOCATIONS.get();
    let mut bytes = black_box(Vec::<u8>::with_capacity(1));
    assert_eq!(ALLOCATIONS.get(), before + 1, "new");
    black_box(&mut bytes).reserve(100);
    black_box(bytes);
    assert_eq!(ALLOCATIONS.get(), before + 2, "grown");
    black_box(vec![0_u8; 100]);
    assert_eq!(ALLOCATIONS.get(), before + 3, "zeroed");
}

#[test]
fn nothing_is_allocated_after_the_first_move() {
    for name in WINNERS {
        for side in [7, 10, 15, 16] {
            let (mut game, mut strategy) = (new_game(side, side, 1), entry(name).build());
            game.step(decision(&mut *strategy, game.position()).direction);
            while !game.position().is_won() {
                let before = ALLOCATIONS.get();
                let direction = decision(&mut *strategy, game.position()).direction;
                assert_eq!(ALLOCATIONS.get(), before, "{name} at length {}", game.position().length());
                game.step(direction);
            }
        }
    }
}

#[test]
fn a_long_search_is_cut_into_slices() {
    let (mut game, mut planner) = (new_game(256, 256, 1), entry("planner").with_effort(Effort::MAX).build());
    let mut pauses = 0;
    while game.position().length() < 6 {
        match planner.decide(game.position()) {
            Answer::Decided(decision) => assert_ne!(game.step(decision.direction), Step::Died),
            _ => pauses += 1,
        }
    }
    assert!(pauses >= 4, "{pauses}");
}

#[test]
fn the_search_for_a_large_levels_tour_is_cut_into_slices() {
    let mut grid = Grid::open("256x256".parse().unwrap());
    grid.set_wall(tailchaser_grid::Cell::new(100, 77), true);
    let (game, mut cycle) = (Game::new(&grid, Seed(1)).unwrap(), entry("cycle").build());
    for _ in 0..4 {
        assert_eq!(cycle.decide(game.position()), Answer::Thinking);
    }
    assert_eq!(decision(&mut *cycle, game.position()).assurance, Assurance::WinGuaranteed);
}

#[test]
fn the_route_shown_is_the_route_taken_and_the_tour_holds_on_every_move() {
    for name in WINNERS {
        for (width, height) in [(8, 8), (7, 6), (7, 7), (14, 14)] {
            let mut playthrough = Playthrough::new(new_game(width, height, 3), entry(name));
            let mut promised = Vec::new();
            while playthrough.position().food().is_some() {
                crate::settle_move(&mut playthrough);
                let shown = playthrough.explain().unwrap();
                assert_certified(playthrough.position(), &shown);
                if name != "planner" {
                    assert_tour_orders_body(playthrough.position(), &shown.tour);
                }
                assert_eq!(shown.route.last().copied(), playthrough.position().food());
                assert!(promised.is_empty() || promised == shown.route, "{name} left its route");
                playthrough.move_snake();
                playthrough.spawn_food();
                assert_eq!(playthrough.position().head(), shown.route[0]);
                promised = shown.route[1..].to_vec();
            }
        }
    }
}

#[test]
fn a_seed_gives_one_game_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let benchmark = Benchmark::new(Grid::open("12x12".parse().unwrap()), 6);
        benchmark.threads(NonZeroUsize::new(threads).unwrap()).run(&entry("planner")).unwrap().results
    });
    assert_eq!(one, three);
}

#[test]
fn small_boards_take_few_moves() {
    // The one-way streets allow no better than 43.7 on 4x4. On 5x5 a fixed spare cell takes about 150.
    for (size, games, most) in [("4x4", 300, 40.0), ("5x5", 100, 94.0)] {
        let report = Benchmark::new(Grid::open(size.parse().unwrap()), games).run(&entry("planner")).unwrap();
        let mean = report.results.iter().map(|game| game.moves).sum::<u64>() as f64 / f64::from(games);
        assert!(report.won == games as usize && mean < most, "{mean} on {size}");
    }
}

#[test]
fn a_short_snake_goes_straight_for_its_food() {
    let (mut moves, mut distance) = (0, 0);
    for seed in 0..20 {
        let (mut game, mut planner) = (new_game(20, 20, seed), entry("planner").build());
        while game.position().length() < 8 {
            distance += game.position().head().distance(game.position().food().unwrap());
            while game.step(decision(&mut *planner, game.position()).direction) == Step::Moved {}
        }
        moves += game.position().moves();
    }
    assert!(moves as f64 <= 1.03 * f64::from(distance), "{moves} against {distance}");
}

#[test]
fn more_effort_takes_fewer_moves() {
    let [least, usual] = [Effort::MIN, Effort::default()].map(|effort| {
        let report = Benchmark::new(Grid::open("20x20".parse().unwrap()), 6).run(&entry("planner").with_effort(effort));
        report.unwrap().results.iter().map(|game| game.moves).sum::<u64>()
    });
    assert!(usual < least, "{usual} against {least}");
}

#[test]
fn looking_ahead_takes_fewer_moves() {
    // Effort 4 is the highest that never looks ahead.
    let [without, with] = [4.try_into().unwrap(), Effort::default()].map(|effort| {
        let report = Benchmark::new(Grid::open("6x6".parse().unwrap()), 200).run(&entry("planner").with_effort(effort));
        report.unwrap().results.iter().map(|game| game.moves).sum::<u64>()
    });
    assert!(with < without, "{with} against {without}");
}

#[test]
fn a_route_along_the_streets_owes_nothing_to_earlier_searches() {
    // The board is so large that the search's table shares its layers.
    let (mut game, mut planner) = (new_game(256, 256, 1), entry("planner").build());
    while game.position().length() < 30 {
        let (mut fresh, is_on_streets) = (entry("planner").build(), game.position().length() >= 20);
        loop {
            let direction = decision(&mut *planner, game.position()).direction;
            if is_on_streets {
                assert_eq!(decision(&mut *fresh, game.position()).direction, direction);
            }
            if game.step(direction) != Step::Moved {
                break;
            }
        }
    }
}
