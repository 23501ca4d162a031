use egui_kittest::kittest::Queryable;
use tailchaser_grid::{
    Direction::{Down, Left, Right, Up},
    Grid,
};
use tailchaser_snake::{
    game::{Game, Seed},
    playthrough::{Playthrough, Speed},
    race::Handicap,
};

use super::{launch, window::Window};
use crate::app::{
    board::{game::Board, setup::NewGame, viewport::Viewport},
    capture::capturable::ClipChoices,
    core::{
        clock::{ChangeSpeed, Clock},
        settings::Settings,
    },
    modes::{
        race::{self, Race, control::ChangeLane},
        snake,
    },
};

impl Window {
    fn lanes(&self) -> Vec<&Board> {
        let (_, race) = self.all::<Race>().next().unwrap();
        race.lanes.iter().map(|&lane| self.state().world().get(lane).unwrap()).collect()
    }

    fn racers(&self) -> Vec<&str> {
        self.lanes().iter().map(|board| board.game.player().name()).collect()
    }
}

#[test]
fn each_lane_of_a_race_plays_the_game_of_run() {
    let mut window = Window::in_mode(race::MODE, launch("planner", "8x8", 4));
    window.click("Full board");
    window.ask(ChangeSpeed::To(Speed::Max));
    window.wait_until(|window| !window.lanes().iter().any(|board| board.is_playing()));
    assert_eq!(window.lanes().len(), 3);
    for raced in window.lanes().iter().map(|board| &board.game) {
        let game = Game::new(&Grid::open("8x8".parse().unwrap()), Seed(4)).unwrap();
        let mut alone = Playthrough::recorded(game, raced.player().clone());
        alone.finish().unwrap();
        assert_eq!(raced.replay(), alone.replay());
    }
}

#[test]
fn the_strategy_that_the_window_opened_with_is_in_the_first_lane() {
    for name in ["bfs", "wander", "scout", "tail-chase", "cycle", "shortcut", "planner"] {
        let window = Window::new(launch(name, "8x8", 4));
        let racers = window.racers();
        assert!(racers[0] == name && racers.len() == 3 && !racers[1..].contains(&name), "{racers:?}");
    }
}

#[test]
fn a_human_joins_in_a_lane_of_their_own_and_waits_while_another_mode_shows() {
    let mut window = Window::in_mode(race::MODE, launch("planner", "60x20", 4));
    window.click("Lane 4");
    window.click("human");
    assert_eq!(window.racers(), ["planner", "scout", "wander", "human"]);
    let mut lanes: Vec<_> = window.all::<Viewport>().map(|(_, viewport)| viewport.lane).collect();
    lanes.sort();
    assert_eq!(lanes, [None, None, Some(0), Some(1), Some(2), Some(3)]);

    window.press("d");
    window.wait_until(|window| window.lanes()[3].position().moves() == 2);
    window.show(snake::MODE);
    window.show(race::MODE);
    window.wait(100);
    assert!(window.lanes().iter().all(|board| board.position().moves() == 2));
}

#[test]
fn a_race_ends_at_its_goal_and_a_human_who_wastes_half_their_moves_wins_only_the_easy_one() {
    for (challenge, placing) in [("Easy", "You won!"), ("Hard", "You came 4th")] {
        let mut window = Window::in_mode(race::MODE, launch("planner", "12x12", 4));
        window.click(challenge);
        window.ask(NewGame::Seed(Seed(4)));
        window.settle();
        let areas: Vec<f32> = window.get_all_by_label("The board").map(|board| board.rect().area()).collect();
        assert!(areas.len() == 4 && areas[1..].iter().all(|&other| areas[0] > 6.0 * other), "{areas:?}");

        // Thirteen rounds of a square, and then the shortest ways.
        for (moves, direction) in (1..=52).zip([Up, Left, Down, Right].into_iter().cycle()) {
            window.steer(direction);
            window.wait_until(|window| window.lanes()[0].position().moves() == moves);
        }
        window.play_like("planner", 12);
        window.wait_to_show(placing);
        let moves: Vec<u64> = window.lanes().iter().map(|board| board.position().moves()).collect();
        assert!(window.lanes().iter().all(|board| board.position().length() == 12 && !board.is_playing()));
        assert!((1.4..2.0).contains(&(moves[0] as f64 / moves[1] as f64)), "{moves:?}");
        window.click("Race again");
        assert!(window.shows("Your turn") && window.shown::<Clock>().speed == Speed::PerSecond(8.0));
    }
}

#[test]
fn a_race_is_recorded_and_exported_with_its_lanes_side_by_side() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(launch("planner", "6x6", 4));
    window.world().resource_mut::<Settings>().preferences.capture_folder = folder.path().to_str().map(str::to_owned);
    window.world().resource_mut::<ClipChoices>().options.seconds = 0.5;
    window.show(race::MODE);
    window.ask(ChangeLane::HoldBack { lane: 1, handicap: Handicap::of(50) });
    window.press("c");
    window.wait_until(|window| window.lanes()[0].position().moves() >= 20);
    assert_eq!(window.lanes()[1].position().moves(), window.lanes()[0].position().moves().div_ceil(2));
    window.press("c");
    window.finish_jobs();
    window.press("x");
    window.finish_jobs();
    for name in ["tailchaser-001.gif", "tailchaser-002.gif"] {
        let clip = gif::Decoder::new(std::fs::File::open(folder.path().join(name)).unwrap()).unwrap();
        assert!(clip.width() > 2 * clip.height() && clip.into_iter().all(|frame| frame.is_ok()), "{name}");
    }
}

#[test]
fn a_race_is_timed_at_the_speeds_at_which_it_was_run() {
    let mut window = Window::in_mode(race::MODE, launch("planner", "12x12", 4));
    window.click("Easy");
    window.play_like("planner", 7);
    let early = window.lanes()[0].position().moves();
    window.ask(ChangeSpeed::To(Speed::PerSecond(4.0)));
    window.play_like("planner", 12);
    let late = window.lanes()[0].position().moves() - early;
    window.wait_to_show("Race again");
    window.press("+ + +");
    assert!(window.shows(&format!("10 foods in {:.1} s", early as f64 / 8.0 + late as f64 / 4.0)));
}

#[test]
fn a_challenge_keeps_the_goal_that_was_chosen() {
    let mut window = Window::in_mode(race::MODE, launch("planner", "12x12", 4));
    window.click("25");
    window.click("Easy");
    assert!(window.shows("First to 25 foods"));
}
