use std::collections::HashSet;

use bevy::{input::keyboard::Key, prelude::KeyCode};
use tailchaser_snake::playthrough::Speed;

use super::{launch, maze_launch, window::Window};
use crate::app::{
    core::{
        keys::Keymap,
        mode::{Mode, Modes},
    },
    modes::{benchmark, maze, race, snake},
};

fn keys_of(window: &Window, mode: Mode) -> Vec<&'static str> {
    window.resource::<Keymap>().in_mode(mode).flat_map(|binding| binding.bound_keys()).collect()
}

#[test]
fn no_key_is_taken_twice_in_a_mode_or_steers() {
    let window = Window::new(launch("bfs", "8x8", 1));
    for &mode in window.resource::<Modes>().iter() {
        let mut taken = HashSet::from(["W", "A", "S", "D"]);
        keys_of(&window, mode).into_iter().for_each(|key| assert!(taken.insert(key), "{key} in {mode:?}"));
    }
}

#[test]
fn every_key_of_the_first_release_is_still_bound_where_it_worked() {
    let window = Window::new(launch("bfs", "8x8", 1));
    let everywhere = "Space R N Ctrl+O Ctrl+S P C X Ctrl+E M F1 ? F2 F11 Escape Ctrl+Q";
    for (mode, own) in [
        (snake::MODE, ". , Left Right Home End + = - H B G T F V U L Ctrl+Z"),
        (maze::MODE, ". , Left Right Home End + = - Ctrl+G Ctrl+V I O 0 K Ctrl+Z Ctrl+Y"),
        (race::MODE, ". + = - G T F V U"),
        (benchmark::MODE, ""),
    ] {
        let bound = keys_of(&window, mode);
        for key in everywhere.split(' ').chain(own.split_whitespace()) {
            assert!(bound.contains(&key), "{key} in {mode:?}");
        }
    }
}

#[test]
fn keys_in_one_frame_each_go_to_the_mode_and_view_that_the_last_one_left() {
    let mut window = Window::new(launch("scout", "20x20", 1));
    window.press("r h Up");
    window.wait_until(|window| window.moves().len() == 2);
    assert_eq!(window.moves(), "UU");
    window.press(", , m 2 Right Right");
    assert_eq!((window.snake().board.position().moves(), window.mode()), (0, maze::MODE));
    assert_eq!((window.search().step(), window.maze_session().solver().name()), (2, "bfs"));
}

#[test]
fn digits_go_by_place_and_letters_by_print_on_other_layouts() {
    let mut window = Window::new(launch("planner", "20x20", 1));
    let mut press = |shifted: bool, code, printed: &str| {
        let keys = [(KeyCode::ShiftLeft, Key::Shift), (code, Key::Character(printed.into()))];
        window.hold(&keys[usize::from(!shifted)..]);
        window.wait(1);
        (window.game().player().name().to_owned(), window.snake().clock.speed, window.snake().clock.paused)
    };
    let at = |name: &str, rate| (name.to_owned(), Speed::PerSecond(rate), false);
    // AZERTY
    assert_eq!(press(false, KeyCode::Digit2, "é"), at("wander", 20.0));
    assert_eq!(press(false, KeyCode::Digit6, "-"), at("shortcut", 20.0));
    assert_eq!(press(true, KeyCode::Digit3, "3"), at("scout", 20.0));
    assert_eq!(press(false, KeyCode::Minus, ")"), at("scout", 15.0));
    // Swiss, the number pad, and Russian
    assert_eq!(press(true, KeyCode::Digit1, "+"), at("scout", 20.0));
    assert_eq!(press(false, KeyCode::Numpad5, "5"), at("cycle", 20.0));
    assert_eq!(press(false, KeyCode::KeyH, "р"), at("human", 8.0));

    // Colemak has R in the place of S.
    window.press("r");
    window.hold(&[(KeyCode::KeyS, Key::Character("r".into()))]);
    window.wait_until(|window| window.game().position().is_over());
    assert!(window.moves().starts_with("DDD"));
    window.hold(&[(KeyCode::KeyS, Key::Character("r".into()))]);
    window.wait(1);
    assert_eq!(window.moves(), "");
}

#[test]
fn ctrl_shift_z_redoes() {
    let mut window = Window::new(maze_launch());
    window.enter("Resize", "9x9");
    let mut width_after = |keys| {
        window.finish_jobs();
        window.press(keys);
        window.maze().size().width()
    };
    assert_eq!(["Ctrl+Shift+Z", "Ctrl+z", "Ctrl+Shift+Z", "Ctrl+z", "Ctrl+y"].map(&mut width_after), [9, 6, 9, 6, 9]);

    let mut window = Window::new(launch("scout", "8x8", 1));
    let mut seeds = Vec::new();
    window.wait(20);
    window.press("n");
    window.wait(20);
    for keys in ["Ctrl+Shift+Z", "Ctrl+z", "Ctrl+Shift+Z", "Ctrl+Shift+Z"] {
        window.press(keys);
        seeds.push(window.game().seed().0 == 1);
    }
    assert_eq!(seeds, [false, true, false, false]);
}
