use bevy::{prelude::*, window::WindowFocused};

use super::{Headless, choose, launch, player};
use crate::{
    app::{
        action::Action,
        capture::Clips,
        intent::{FileUse, Intent},
        snake::SnakeMode,
    },
    game::{Game, Outcome, Seed},
    grid::{Cell, Grid},
    launch::Launch,
    playthrough::{Playthrough, Speed},
};

fn moves_made(window: &Headless) -> u64 {
    window.game().position().moves()
}

fn is_over(window: &Headless) -> bool {
    window.game().outcome() != Outcome::Unfinished
}

#[test]
fn the_window_plays_the_game_of_run_at_any_speed() {
    for speed in [Speed::PerSecond(20.0), Speed::PerSecond(777.0), Speed::FlatOut] {
        let mut window = Headless::new(Launch { speed: Some(speed), ..launch("scout", "14x12", 3) });
        let game = Game::new(&Grid::open("14x12".parse().unwrap()), Seed(3)).unwrap();
        let mut plain = Playthrough::recorded(game, player("scout"));
        for name in ["tail-chase", "cycle", "scout", "planner"] {
            let switch_after = moves_made(&window) + 25;
            window.wait_until(|window| moves_made(window) >= switch_after || is_over(window));
            plain.play_until(moves_made(&window)).unwrap();
            plain.switch(player(name));
            window.ask(choose(name));
        }
        window.wait_until(is_over);
        plain.finish().unwrap();
        assert_eq!(window.game().replay(), plain.replay(), "{speed}");
    }
}

#[test]
fn a_human_waits_for_a_key_and_two_quick_turns_make_a_u_turn() {
    let mut window = Headless::new(launch("human", "20x20", 1));
    window.press(&[KeyCode::ArrowLeft]);
    window.wait(100);
    assert_eq!(window.moves(), "", "a press against the heading starts nothing");
    window.press(&[KeyCode::ArrowUp, KeyCode::KeyA]);
    window.wait_until(|window| moves_made(window) == 3);
    window.press(&[KeyCode::ArrowRight]);
    window.wait_until(|window| moves_made(window) == 4);
    assert_eq!(window.moves(), "ULLL");
}

#[test]
fn a_human_who_takes_over_is_waited_for() {
    let mut window = Headless::new(launch("scout", "20x20", 1));
    window.wait_until(|window| moves_made(window) == 10);
    window.ask(Action::PlayByHand);
    window.wait(200);
    assert_eq!(moves_made(&window), 10);
}

#[test]
fn losing_focus_pauses_only_a_human_who_then_gets_a_countdown() {
    for (name, pauses) in [("human", true), ("scout", false)] {
        let mut window = Headless::new(launch(name, "60x20", 1));
        window.press(&[KeyCode::KeyD]);
        window.0.world_mut().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
        window.wait(1);
        let before = moves_made(&window);
        window.wait(64);
        assert_eq!(moves_made(&window) == before, pauses, "{name}");
        if pauses {
            window.ask(Action::TogglePause);
            window.wait(64);
            assert_eq!(moves_made(&window), before);
            window.wait(64);
            assert!(moves_made(&window) > before);
        }
    }
}

#[test]
fn a_death_can_be_rewound_escaped_and_brought_back() {
    let mut window = Headless::new(Launch { speed: Some(Speed::FlatOut), ..launch("bfs", "10x10", 2) });
    window.wait_until(is_over);
    let fatal = window.moves();
    window.ask(Intent::Seek(60));
    window.wait(10);
    assert_eq!(window.moves(), fatal, "looking back changes nothing");
    window.ask(choose("planner"));
    window.wait_until(is_over);
    assert_eq!((window.game().outcome(), &window.moves()[..60]), (Outcome::Won, &fatal[..60]));
    window.ask(Action::Undo);
    assert_eq!((window.game().outcome(), window.moves()), (Outcome::Died, fatal));
}

#[test]
fn a_saved_replay_opens_and_a_cut_off_one_leaves_the_game_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, cut) = (folder.path().join("whole"), folder.path().join("cut.json"));
    let mut window = Headless::new(launch("scout", "8x8", 1));
    window.wait(100);
    window.ask(Action::TogglePause);
    let saved = window.moves();
    window.ask(Intent::File(FileUse::SaveReplay, whole.clone()));
    std::fs::write(&cut, &std::fs::read(&whole).unwrap()[..90]).unwrap();
    window.ask(Intent::File(FileUse::Dropped, cut));
    assert!(window.notices().contains("cut off"), "{}", window.notices());
    assert_eq!(window.moves(), saved);

    window.ask(Action::NewSeed);
    window.ask(Intent::File(FileUse::Dropped, whole));
    window.wait(300);
    assert_eq!(window.moves(), saved, "a replay stops at its end");
}

#[test]
fn the_wave_finds_the_shortest_route_to_food_that_was_moved() {
    let mut window = Headless::new(launch("human", "10x10", 1));
    window.ask(Action::Wave);
    window.ask(Intent::MoveFood(Cell::new(2, 7)));
    window.ask(Action::ToEnd);
    let route = window.get::<SnakeMode>().wave.as_ref().unwrap().front().route;
    assert_eq!((route.len(), route.last(), moves_made(&window)), (5, Some(&Cell::new(2, 7)), 0));
}

#[test]
fn a_lessons_speed_and_an_export_range_end_with_their_game() {
    let mut window = Headless::new(launch("scout", "8x8", 1));
    let speed = |window: &Headless| window.get::<SnakeMode>().arena.clock.speed;
    let usual = speed(&window);
    window.ask(Intent::Lesson(0));
    window.ask(Intent::Cure);
    assert_ne!(speed(&window), usual);
    window.0.world_mut().resource_mut::<Clips>().choices.range = Some((10, 20));
    window.ask(Action::NewSeed);
    assert_eq!((speed(&window), window.get::<Clips>().choices.range), (usual, None));
}

#[test]
fn playing_by_hand_after_a_win_begins_a_game() {
    let mut window = Headless::new(launch("planner", "6x6", 1));
    window.ask(Intent::SetSpeed(Speed::FlatOut));
    window.wait_until(is_over);
    window.ask(Action::PlayByHand);
    assert!(window.get::<SnakeMode>().arena.waits_for_key());
    assert_eq!(moves_made(&window), 0);
}

#[test]
fn a_branch_begins_slowly_enough_to_be_seen() {
    let mut window = Headless::new(launch("bfs", "10x10", 2));
    window.ask(Intent::SetSpeed(Speed::FlatOut));
    window.wait_until(is_over);
    window.ask(Intent::Seek(60));
    window.ask(choose("scout"));
    window.wait(10);
    assert!((61..90).contains(&moves_made(&window)), "{}", moves_made(&window));
}
