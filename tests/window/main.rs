//! The real window. These tests need an X display to themselves, and xdotool:
//!
//! `xvfb-run -s "-screen 0 1600x1200x24 -noreset" cargo test --test window -- --ignored --test-threads 1`

#![allow(clippy::unwrap_used)]

mod driver;
mod picture;
mod sound;

use std::fs;

use driver::{Home, PROGRAM, Window, xdotool};
use picture::{Colour, Picture, Pixel};
use tailchaser::{
    game::{Game, Outcome, Seed},
    grid::Grid,
    maze::Maze,
    playthrough::Playthrough,
    strategy::Catalog,
};

/// Of the dark palette.
const EDGE: Colour = [0x2b, 0x36, 0x4b];
const FOOD: Colour = [0xff, 0x47, 0x57];
const PASSAGE: Colour = [0xf3, 0xd5, 0x6b];

#[test]
#[ignore = "needs a display"]
fn keys_steer_and_a_screenshot_and_the_settings_are_saved() {
    let mut window = Home::new().open("--size 20x20 --seed 1 --strategy cycle --speed 5");
    window.wait_for_title("cycle on 20x20");
    window.keys("3");
    window.wait_for_title("scout on 20x20");

    // Straight on, the edge is 10 moves away. Up, it is 11.
    window.keys("h r Up");
    window.wait_for_title("human on 20x20 (died after 11 moves)");

    fs::write(window.home.file("tailchaser-001.png"), "older").unwrap();
    let picture = window.screenshot();
    assert_eq!(picture.width, 1280);
    assert!(picture.patches(FOOD, 8).next().is_some(), "the food is on show");
    assert_eq!(fs::read_to_string(window.home.file("tailchaser-001.png")).unwrap(), "older");

    window.keys("ctrl+q");
    assert!(window.process.0.wait().unwrap().success());
    assert!(fs::read_to_string(window.home.settings()).unwrap().contains(r#"strategy = "scout""#));
}

#[test]
#[ignore = "needs a display"]
fn a_maze_is_stepped_exported_edited_recovered_and_saved_with_no_system_dialog() {
    let mut window = Home::new().open("");
    window.keys("m");
    window.wait_for_title("backtrack in classroom (step 0 of 15)");
    window.keys("End Left");
    window.wait_for_title("(step 14 of 15)");
    window.keys("x");
    let clip = window.wait_for("the clip", || fs::read(window.home.file("tailchaser-001.gif")).ok());
    assert!(clip.starts_with(b"GIF89a"));

    window.keys("Home");
    window.wait_for_title("(step 0 of 15)");
    let passage = window.screenshot().patches(PASSAGE, 60).next().unwrap();
    window.at(passage, "sleep 0.3 click 1");
    window.wait_for_title("classroom* (step 0 of");

    let copy = window.home.settings().with_file_name("recovery/maze-1.txt");
    window.wait_for("the recovery copy", || copy.exists().then_some(()));
    let home = std::mem::replace(&mut window.home, Home::new());
    // That kills it.
    drop(window);
    let window = home.open("");
    window.wait_for("the restored maze", || {
        window.keys("Return");
        window.title().contains("classroom*").then_some(())
    });
    window.keys("ctrl+s");
    let saved = window.wait_for("the maze's file", || {
        window.keys("Return");
        fs::read_to_string(window.home.file("classroom.txt")).ok()
    });
    assert_eq!(saved.lines().nth(1), Some("#S####"));
}

#[test]
#[ignore = "needs the libraries of X11"]
fn a_display_that_does_not_work_is_told_from_none() {
    let home = Home::new();
    fs::write(home.file("libXcursor.so.1"), "damaged").unwrap();
    for (variable, value, cause) in [
        ("WAYLAND_DISPLAY", home.file("stale"), "unset WAYLAND_DISPLAY"),
        ("DISPLAY", home.file("stale"), "no X server lets us in at DISPLAY="),
        ("LD_LIBRARY_PATH", home.file(""), "libXcursor.so.1"),
    ] {
        let output = home.command(PROGRAM, "").env(variable, value).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && message.lines().count() == 1 && message.contains(cause),
            "{message}"
        );
    }
}

/// The top left of the board in a picture, and its width, by the outside of its edge.
fn find_board(picture: &Picture) -> Option<(Pixel, u32)> {
    let (xs, ys): (Vec<u32>, Vec<u32>) = picture.patches(EDGE, 3).unzip();
    let (left, right) = (*xs.iter().min()? - 1, *xs.iter().max()? + 1);
    Some(((left, *ys.iter().min()? - 1), right + 1 - left))
}

/// The share of the board's pixels at which the window differs from an export of `game.json` after this many moves.
fn difference_from_export(window: &Window, side: u32, moves: u64, overlays: &str) -> Option<f64> {
    let shown = window.screenshot();
    let (shown_corner, width) = find_board(&shown)?;
    let cell = (1..256).find(|cell| side * cell + 2 * (cell / 4) == width)?;
    let flags = format!("--to {moves} --cell-size {cell} --overlays {overlays}");
    window.home.run(&format!("export game.json --output game.png {flags}"));
    let exported = Picture::open(&window.home.file("game.png")).unwrap();
    let (corner, _) = find_board(&exported).unwrap();
    let differs = |x: u32, y: u32| {
        let (one, other) =
            (shown.at((shown_corner.0 + x, shown_corner.1 + y)), exported.at((corner.0 + x, corner.1 + y)));
        (0..3).any(|channel| one[channel].abs_diff(other[channel]) > 6)
    };
    let differing = (0..width * width).filter(|pixel| differs(pixel % width, pixel / width)).count();
    Some(differing as f64 / f64::from(width * width))
}

#[test]
#[ignore = "needs a display"]
fn the_window_and_an_export_show_the_same_board_through_vulkan_and_opengl() {
    // A long snake among walls, and a short one that is shut in.
    let pillars: Maze = include_str!("../../assets/levels/pillars.txt").parse().unwrap();
    let games = [
        (pillars.grid().clone(), "scout", 1, 2600, "route,tail,distances,virtual-snake"),
        (Grid::open("10x10".parse().unwrap()), "wander", 24, 169, "tail,distances"),
    ];
    for (&(ref grid, strategy, seed, moves, overlays), has_vulkan) in
        games.iter().flat_map(|game| [(game, true), (game, false)])
    {
        let (home, side) = (Home::new(), grid.size().width().into());
        let strategy = Catalog::default().find(strategy).unwrap().clone();
        let mut game = Playthrough::recorded(Game::new(grid, Seed(seed)).unwrap(), strategy);
        // On to the next meal, so that both have a route that was played.
        game.play_until(moves).unwrap();
        let length = game.position().length();
        while game.position().length() == length && game.outcome() == Outcome::Unfinished {
            game.play_until(game.position().moves() + 1).unwrap();
        }
        game.replay().unwrap().save(&home.file("game.json")).unwrap();
        let setting = |name: &str| format!("{} = {}\n", name.replace('-', "_"), overlays.contains(name));
        let chosen = ["route", "why", "tail", "distances", "virtual-snake"].map(setting).concat();
        fs::write(home.settings(), format!("[overlays]\n{chosen}")).unwrap();
        let backend = if has_vulkan { ("WGPU_BACKEND", "vulkan") } else { ("VK_ICD_FILENAMES", "none") };
        let window = home.open_with(PROGRAM, "replay game.json --speed 1", &[backend]);
        window.wait_for_title("(replay)");
        window.keys("End");
        window.keys(&format!("--repeat {} comma", game.position().moves() - moves));
        window.wait_for_title(&format!("at move {moves}"));
        let difference = |moves| difference_from_export(&window, side, moves, overlays);
        window.wait_for("the same board", || difference(moves).filter(|&share| share < 0.0002));
        assert!(difference(moves - 1).unwrap() > 0.002, "one move is far more");
    }
}

#[test]
#[ignore = "needs a display"]
fn each_lane_has_its_colour_and_none_is_left_in_the_next_frame_of_another_mode() {
    /// The heads of the first three lanes, and of Snake mode.
    const HEADS: [Colour; 4] = [[160, 200, 250], [243, 207, 158], [156, 230, 185], [0xd2, 0xff, 0x8a]];
    let window = Home::new().open("--size 12 --seed 1 --speed 1");
    let heads = |picture: Picture| HEADS.map(|head| picture.patches(head, 2).next().is_some());
    window.keys("m m");
    window.wait_for_title("race");
    assert_eq!(heads(window.screenshot()), [true, true, true, false]);
    window.keys("--delay 0 m m p");
    let first_frame = window.wait_for("the screenshot", || Picture::open(&window.home.file("tailchaser-002.png")));
    assert_eq!(heads(first_frame), [false, false, false, true]);
}

#[test]
#[ignore = "needs a display"]
fn the_first_window_fits_a_small_monitor_and_the_first_releases_settings_hold() {
    let home = Home::new();
    let settings = include_str!("../fixtures/settings-v1.toml").replace("full_screen = true", "full_screen = false");
    fs::write(home.settings(), settings.replace(r#""max""#, "1.0")).unwrap();
    let mut window = home.open_with(PROGRAM, "", &[("WINIT_X11_SCALE_FACTOR", "2")]);
    window.wait_for_title("scout on 18x8");
    let numbers = |text: String| {
        text.split(|letter: char| !letter.is_ascii_digit() && letter != '-').flat_map(str::parse).collect::<Vec<i64>>()
    };
    let [screen_width, screen_height] = numbers(xdotool("getdisplaygeometry"))[..] else { panic!("no screen") };
    let [_, left, top, width, height, _] = numbers(xdotool(&format!("getwindowgeometry --shell {}", window.id)))[..]
    else {
        panic!("no window")
    };
    assert!(2 * 700 > screen_height, "the saved size is too large for this screen");
    assert!(left >= 0 && top >= 0 && left + width <= screen_width && top + height <= screen_height);
    assert!(width > screen_width * 9 / 10);
    window.keys("ctrl+q");
    assert!(window.process.0.wait().unwrap().success());
    assert!(fs::read_to_string(window.home.settings()).unwrap().contains("window_size = [1000, 700]"));
}

#[test]
#[ignore = "needs a display"]
fn without_a_gpu_there_is_one_message_and_status_2() {
    let home = Home::new();
    let output =
        home.command(PROGRAM, "").env("VK_ICD_FILENAMES", "none").env("WGPU_BACKEND", "vulkan").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
    assert!(message.contains("no GPU"), "{message}");
}
