use super::{Headless, launch};
use crate::{
    app::{
        action::Action,
        compare::{BenchmarkIntent, BenchmarkMode, RaceMode},
        intent::Intent,
        mode::Mode,
    },
    benchmark::Benchmark,
    game::{Game, Seed},
    grid::Grid,
    playthrough::{Playthrough, Speed},
    strategy::Catalog,
};

#[test]
fn each_lane_of_a_race_plays_the_game_of_run() {
    let mut window = Headless::new(launch("planner", "8x8", 4));
    window.ask(Intent::SetMode(Mode::Race));
    window.ask(Intent::SetSpeed(Speed::FlatOut));
    window.wait_until(|window| !window.get::<RaceMode>().arena.is_playing());
    let seats = &window.get::<RaceMode>().arena.seats;
    assert_eq!(seats.len(), 3);
    for raced in seats.iter().map(|seat| &seat.playthrough) {
        let game = Game::new(&Grid::open("8x8".parse().unwrap()), Seed(4)).unwrap();
        let mut alone = Playthrough::recorded(game, raced.player().clone());
        alone.finish().unwrap();
        assert_eq!(raced.replay(), alone.replay());
    }
}

#[test]
fn a_benchmark_gives_the_games_of_bench_and_opens_the_worst() {
    let mut window = Headless::new(launch("planner", "8x8", 4));
    window.ask(Intent::SetMode(Mode::Benchmark));
    window.ask(Intent::Benchmark(BenchmarkIntent::SetGames(6)));
    window.ask(Action::TogglePause);
    window.wait_until(|window| window.get::<BenchmarkMode>().finished.is_some());
    let (board, findings) = window.get::<BenchmarkMode>().finished.as_ref().unwrap();
    for found in findings {
        let entry = Catalog::default().find(&found.report.strategy).unwrap().clone();
        assert_eq!(found.report.results, Benchmark::new(board.grid.clone(), 6).run(&entry).unwrap().results);
    }

    let worst = findings[0].ranked[0].clone();
    window.ask(Intent::Benchmark(BenchmarkIntent::Review { strategy: 0, seed: worst.seed }));
    window.wait_until(|window| *window.get::<Mode>() == Mode::Snake);
    assert_eq!((window.game().seed(), window.moves().len() as u64), (worst.seed, worst.moves));
}
