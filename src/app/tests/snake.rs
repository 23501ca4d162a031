use bevy::{prelude::*, window::WindowFocused};
use tailchaser_grid::{Cell, Direction, Grid};
use tailchaser_maze::Mark;
use tailchaser_snake::{
    game::{Game, Outcome, Rules, Seed},
    playthrough::{Playthrough, Speed},
};

use super::{Heard, choose, launch, listen, player, window::Window};
use crate::{
    app::{
        board::{
            game::{GameEvent, GameEventKind},
            overlays::OverlayData,
        },
        capture::capturable::Capturable,
        core::{
            activity::Activity,
            clock::{ChangeSpeed, Transport},
        },
        modes::snake::{lessons::LessonAction, session::SnakeSession, wave::MoveFood},
    },
    launch::Launch,
    lesson::LESSONS,
};

fn moves_made(window: &Window) -> u64 {
    window.game().position().moves()
}

fn is_over(window: &Window) -> bool {
    window.game().outcome() != Outcome::Unfinished
}

#[test]
fn the_window_plays_the_game_of_run_at_any_speed() {
    for speed in [Speed::PerSecond(20.0), Speed::PerSecond(777.0), Speed::Max] {
        let mut window = Window::new(Launch { speed: Some(speed), ..launch("scout", "14x12", 3) });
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
    let mut window = Window::new(launch("human", "20x20", 1));
    window.wait(100);
    assert_eq!(window.moves(), "");
    window.press("Up a");
    window.wait_until(|window| moves_made(window) == 3);
    window.press("Right");
    window.wait_until(|window| moves_made(window) == 4);
    assert_eq!(window.moves(), "ULLL");
}

#[test]
fn a_human_who_takes_over_is_waited_for() {
    let mut window = Window::new(launch("scout", "20x20", 1));
    window.wait_until(|window| moves_made(window) == 10);
    window.press("h");
    window.steer(window.game().position().heading().opposite());
    window.wait(200);
    assert_eq!(moves_made(&window), 10, "a press against the heading starts nothing");
}

#[test]
fn losing_focus_pauses_only_a_human_who_then_gets_a_countdown() {
    for (name, pauses) in [("human", true), ("scout", false)] {
        let mut window = Window::new(launch(name, "60x20", 1));
        window.press("d");
        window.world().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
        window.wait(1);
        let before = moves_made(&window);
        window.wait(64);
        assert_eq!(moves_made(&window) == before, pauses, "{name}");
        if pauses {
            window.press("Space");
            window.wait(64);
            assert_eq!(moves_made(&window), before);
            window.wait(64);
            assert!(moves_made(&window) > before);
        }
    }
}

#[test]
fn a_humans_game_waits_behind_another_mode_a_dialog_or_a_file_prompt() {
    for (away, back) in [("m", "m m m"), ("F1", "F1"), ("Ctrl+s", "F9")] {
        for (name, start, back) in [("cycle", "h d", back), ("human", "d", if away == "m" { "Enter" } else { back })] {
            let mut window = Window::new(launch(name, "60x20", 1));
            window.press(start);
            window.wait_until(|window| moves_made(window) == 2);
            window.press(away);
            window.press(back);
            window.wait(100);
            assert_eq!((moves_made(&window), window.game().player().name()), (2, "human"), "{away}");
        }
    }
}

#[test]
fn a_death_can_be_rewound_escaped_and_brought_back() {
    let mut window = Window::new(Launch { speed: Some(Speed::Max), ..launch("bfs", "10x10", 2) });
    window.wait_until(is_over);
    let fatal = window.moves();
    window.ask(Transport::Seek(60));
    window.wait(10);
    assert_eq!(window.moves(), fatal, "looking back changes nothing");
    window.ask(choose("planner"));
    window.wait_until(is_over);
    assert_eq!((window.game().outcome(), &window.moves()[..60]), (Outcome::Won, &fatal[..60]));
    window.press("Ctrl+z");
    assert_eq!((window.game().outcome(), window.moves()), (Outcome::Died, fatal));
}

#[test]
fn the_wave_finds_the_shortest_route_to_food_that_was_moved() {
    let mut window = Window::new(launch("bfs", "10x10", 1));
    window.press("l");
    window.ask(MoveFood(Cell::new(2, 7)));
    window.press("End");
    let route = &window.of_snake::<OverlayData>().route;
    assert_eq!((route.len(), route.last(), moves_made(&window)), (5, Some(&Cell::new(2, 7)), 0));
}

#[test]
fn the_wave_spreads_from_every_food_and_across_the_edges() {
    let rules = Rules::CLASSIC.with_wrap(true).with_foods("3".parse().unwrap());
    for seed in 1..8 {
        let mut window = Window::new(Launch { rules: Some(rules), ..launch("bfs", "30x3", seed) });
        window.press("l End");
        let position = window.game().position();
        let (field, playback) = (position.distances_to_food(), &window.snake().session.wave.as_ref().unwrap().playback);
        let moves = field.path_from(position.head()).len();
        let is_near = |cell| field.distance(cell).is_some_and(|distance| (distance as usize) < moves);
        assert!(position.size().cells().filter(|&cell| is_near(cell)).all(|cell| playback.mark(cell) != Mark::Passage));
        assert!(window.shows(&format!("the food is {moves} move")), "{seed}");
    }
}

#[test]
fn a_lessons_speed_and_an_export_range_end_with_their_game() {
    let mut window = Window::new(launch("scout", "8x8", 1));
    let speed = |window: &Window| window.snake().clock.speed;
    let usual = speed(&window);
    window.ask(LessonAction::Start(&LESSONS[1]));
    window.ask(LessonAction::Try(1));
    assert_ne!(speed(&window), usual);
    let snake = window.all::<SnakeSession>().next().unwrap().0.id();
    window.world().get_mut::<Capturable>(snake).unwrap().range = Some((10, 20));
    window.press("n");
    assert_eq!((speed(&window), window.world().get::<Capturable>(snake).unwrap().range), (usual, None));
}

#[test]
fn playing_by_hand_after_a_win_begins_a_game() {
    let mut window = Window::new(launch("planner", "6x6", 1));
    window.ask(ChangeSpeed::To(Speed::Max));
    window.wait_until(is_over);
    window.press("h");
    assert!(window.shows("Press any arrow key") && window.game().position().size().to_string() == "6x6");
    assert_eq!(moves_made(&window), 0);
}

#[test]
fn a_branch_begins_slowly_enough_to_be_seen() {
    let mut window = Window::new(launch("bfs", "10x10", 2));
    window.ask(ChangeSpeed::To(Speed::Max));
    window.wait_until(is_over);
    window.ask(Transport::Seek(60));
    window.ask(choose("scout"));
    window.wait(10);
    assert!((61..90).contains(&moves_made(&window)), "{}", moves_made(&window));
}

#[test]
fn each_meal_switch_and_ending_is_announced_once_at_any_speed() {
    for (name, ending) in [
        ("planner", GameEventKind::Won),
        ("bfs", GameEventKind::Crashed(Direction::Right)),
        ("scout", GameEventKind::Stalled),
    ] {
        let mut window = Window::with(launch("cycle", "10x10", 5), None, listen::<GameEvent>);
        window.ask(choose(name));
        window.ask(ChangeSpeed::To(Speed::Max));
        window.wait_until(is_over);
        window.wait(5);
        let meals = (3..=window.game().position().length()).map(GameEventKind::Ate);
        let heard: Vec<_> = window.resource::<Heard<GameEvent>>().0.iter().map(|event| event.what).collect();
        assert_eq!(heard, [GameEventKind::Switched].into_iter().chain(meals).chain([ending]).collect::<Vec<_>>());
    }
}

#[test]
fn the_window_may_sleep_whenever_nothing_moves() {
    let mut window = Window::new(launch("planner", "20x20", 1));
    let steps = [
        ("+", true),
        ("Space", false),
        (",", false),
        ("l", false),
        ("m", false),
        ("m", true),
        ("Space", false),
        ("m", false),
    ];
    for (key, moves) in steps {
        window.press(key);
        window.settle();
        window.wait_until(|window| (*window.resource::<Activity>() == Activity::Still) != moves);
        window.wait(40);
        assert_eq!(*window.resource::<Activity>() == Activity::Still, !moves, "{key}");
    }
}
