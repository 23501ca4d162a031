use super::{launch, window::Window};
use crate::{
    app::{
        board::{game::Board, viewport::Viewport},
        core::clock::ChangeSpeed,
        modes::{
            race::{self, Race},
            snake,
        },
    },
    game::{Game, Seed},
    grid::Grid,
    playthrough::{Playthrough, Speed},
};

impl Window {
    fn lanes(&self) -> Vec<&Board> {
        self.all::<Race>()
            .flat_map(|(_, race)| &race.lanes)
            .map(|&lane| self.state().world().get(lane).unwrap())
            .collect()
    }

    fn racers(&self) -> Vec<&str> {
        self.lanes().iter().map(|board| board.game.player().name()).collect()
    }
}

#[test]
fn each_lane_of_a_race_plays_the_game_of_run() {
    let mut window = Window::new(launch("planner", "8x8", 4));
    window.show(race::MODE);
    window.ask(ChangeSpeed::To(Speed::FlatOut));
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
    let mut window = Window::new(launch("planner", "60x20", 4));
    window.show(race::MODE);
    window.click("Lane 4");
    window.click("human");
    assert_eq!(window.racers(), ["planner", "scout", "wander", "human"]);
    let mut lanes: Vec<_> = window.all::<Viewport>().map(|(_, viewport)| viewport.lane).collect();
    lanes.sort();
    assert_eq!(lanes, [None, Some(0), Some(1), Some(2), Some(3)]);

    window.press("d");
    window.wait_until(|window| window.lanes()[3].position().moves() == 2);
    window.show(snake::MODE);
    window.show(race::MODE);
    window.wait(100);
    assert!(window.lanes().iter().all(|board| board.position().moves() == 2));
}
