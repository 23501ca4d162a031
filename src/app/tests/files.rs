use std::fs;

use bevy::prelude::AppExit;
use bevy_egui::egui;
use tailchaser_maze::Maze;
use tailchaser_snake::replay::Replay;

use super::{launch, maze_launch, window::Window};
use crate::{
    app::{
        capture::exports::Exporting,
        core::settings::Settings,
        modes::{maze, snake},
        platform::Arrival,
    },
    launch::Launch,
};

#[test]
fn a_saved_replay_opens_and_a_cut_off_one_leaves_the_game_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, cut) = (folder.path().join("whole.json"), folder.path().join("cut.json"));
    let mut window = Window::new(launch("scout", "8x8", 1));
    window.wait(100);
    window.press("Space Ctrl+s");
    let saved = window.moves();
    window.name_file(&whole.with_extension(""));
    fs::write(&cut, &fs::read(&whole).unwrap()[..90]).unwrap();
    window.drop_file(&cut);
    assert!(window.notices().contains("cut off"), "{}", window.notices());
    assert_eq!(window.moves(), saved);

    window.press("n m Ctrl+o");
    window.name_file(&whole);
    window.wait(300);
    assert_eq!((window.mode(), window.moves()), (snake::MODE, saved), "a replay stops at its end");
}

#[test]
fn a_dropped_file_is_known_by_what_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dropped.json");
    for (text, size) in [("[[0, 0, 1], [1, 0, 0]]", "3x2"), ("{{1,0},\n{0,0},\n{0,1}}", "2x3")] {
        let mut window = Window::new(Launch::default());
        fs::write(&path, text).unwrap();
        window.drop_file(&path);
        assert_eq!(window.mode(), maze::MODE);
        assert!(window.notices().starts_with(&format!("Read as a matrix of {size} cells")));
        assert_eq!(window.search().maze().size().to_string(), size);
    }
}

#[cfg(unix)]
#[test]
fn frames_go_on_while_a_file_is_slow_to_read_or_to_write() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut window = Window::new(launch("cycle", "20x20", 1));

    window.click("Level");
    window.click("Open and widen…");
    window.enter("Name", pipe.to_str().unwrap());
    window.wait_to_show("Opening pipe…");
    let before = window.moves().len();
    window.wait(64);
    assert!(window.moves().len() > before);
    fs::write(&pipe, "0 0 0\n0 1 0\n").unwrap();
    window.finish_jobs();
    assert_eq!(window.game().position().size().to_string(), "6x4");

    window.press("m Ctrl+s");
    window.name_file(&pipe);
    window.click("Replace it");
    window.wait_to_show("Saving pipe…");
    assert!(fs::read_to_string(&pipe).unwrap().starts_with("######"));
}

#[test]
fn the_prompt_lists_only_what_fits_asks_before_replacing_and_closes_on_one_escape() {
    let folder = tempfile::tempdir().unwrap();
    ["old.json", "song.mp3"].into_iter().for_each(|name| fs::write(folder.path().join(name), "older").unwrap());
    let mut window = Window::new(launch("scout", "8x8", 1));
    window.press("Space Ctrl+s");
    window.enter("Name", folder.path().to_str().unwrap());
    window.wait_to_show("old.json");
    assert!(!window.shows("song.mp3"));
    window.key_press(egui::Key::Escape);
    assert!(!window.shows("old.json"));

    let old = folder.path().join("old.json");
    for (reply, is_replaced) in [("Keep it", false), ("Replace it", true)] {
        window.press("Ctrl+s");
        window.name_file(&old);
        window.click(reply);
        window.finish_jobs();
        assert_eq!(Replay::open(&old).is_ok(), is_replaced);
    }
}

#[test]
fn captures_go_to_the_chosen_folder_and_an_unfinished_one_is_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(maze_launch());
    window.press("F2");
    window.click("Choose a folder…");
    window.enter("Name", folder.path().to_str().unwrap());
    window.wait_to_show(folder.path().file_name().unwrap().to_str().unwrap());
    window.click("Choose");
    let chosen = folder.path().canonicalize().unwrap();
    assert_eq!(window.resource::<Settings>().preferences.capture_folder.as_deref(), chosen.to_str());

    window.search();
    window.press("Escape x c");
    window.wait_until(|window| window.all::<Exporting>().next().is_none());
    window.press("Ctrl+q");
    window.click("Stay");
    window.click("Stop recording");
    window.finish_jobs();
    for name in ["tailchaser-001.gif", "tailchaser-002.gif"] {
        assert!(fs::read(chosen.join(name)).unwrap().starts_with(b"GIF89a"));
    }
    assert_eq!(window.state().should_exit(), None);
    window.press("Ctrl+q");
    assert_eq!(window.state().should_exit(), Some(AppExit::Success));
}

#[test]
fn a_level_with_no_guarantee_says_so_and_can_be_widened() {
    let maze: tailchaser_maze::Maze = "...#...\n.......\n...#...".parse().unwrap();
    let mut window = Window::new(Launch { grid: Some((maze.grid().clone(), "door".to_owned())), ..Launch::default() });
    window.wait_to_show("no win is guaranteed");
    window.click("Widen it, to be sure of one");
    window.finish_jobs();
    assert_eq!(window.game().position().size().to_string(), "14x6");
    assert!(!window.shows("no win is guaranteed"));
}

#[test]
fn a_doubtful_file_replaces_nothing_until_its_preview_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let drop = |window: &mut Window, text: &str| {
        fs::write(folder.path().join("mine.txt"), text).unwrap();
        window.drop_file(&folder.path().join("mine.txt"));
    };

    for size in [[1280, 900], [400, 300]] {
        let mut window = Window::new(maze_launch());
        window.resize(size, 1.0);
        drop(&mut window, "1 0 0\n1 1 0\n0 1 1");
        window.wait_to_show("CAN BE READ IN 2 WAYS");
        window.press("n");
        window.click("Cancel");
        assert!(*window.maze() == Maze::classroom() && !window.shows("Is this how"));

        drop(&mut window, "1 0 0\n1 1 0\n0 1 1");
        window.wait_to_show("Is this how to read mine?");
        window.click("3x3 cells with wall 0, from 0,0 to 2,2, as no ends are marked");
        window.wait_to_show("with wall 0, passage 1");
        window.click("Open it so");
        assert_eq!(*window.maze(), "S##\n..#\n#.E".parse().unwrap());

        drop(&mut window, "#####\n#c.r#\n#####");
        window.wait_to_show("No legend knows c");
        window.click("r is Entrance");
        window.wait_to_show("entrance r");
        window.click("Open it so");
        assert_eq!(*window.maze(), "#####\n#E.S#\n#####".parse().unwrap());

        drop(&mut window, "XXXXX\nXA.BX\nXXXXX");
        assert!(window.notices().starts_with("Read as a drawing") && !window.shows("Is this how"));
    }
}

#[test]
fn a_maze_that_opened_without_a_doubt_can_be_inverted_and_have_its_ends_swapped() {
    let mut window = Window::new(maze_launch());
    window.world().write_message(Arrival::Pasted("#####\n#   #\n# # #\n#####".to_owned()));
    window.wait_to_show("Misread?");
    let walled = window.search().maze().clone();
    window.press("Ctrl+g");
    window.search();
    assert!(!window.shows("Misread?"));
    window.press("Ctrl+z");

    window.click("File");
    window.click("Read it differently…");
    window.wait_to_show("Is this how to read pasted?");
    window.click("Invert");
    window.wait_to_show("with wall blank");
    window.click("Swap ends");
    window.wait_to_show("from 3,4 to 0,0");
    window.click("Open it so");
    assert_eq!(window.search().maze(), &"E....\n.###.\n.#.#.\n....S".parse().unwrap());
    window.press("Ctrl+z");
    assert_eq!(window.search().maze(), &walled);
}

#[test]
fn a_level_can_be_read_differently_too() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("hall.txt"), "#####\n#...#\n#...#\n#####").unwrap();
    let mut window = Window::new(launch("cycle", "20x20", 1));
    window.click("Level");
    window.click("Open a maze file…");
    window.name_file(&folder.path().join("hall.txt"));
    assert_eq!(window.game().position().floor_cells(), 6);
    window.click("File");
    window.click("Read the level differently…");
    window.wait_to_show("Is this how to read hall?");
    window.click("Invert");
    window.wait_to_show("with wall .");
    window.click("Open it so");
    assert_eq!(window.game().position().floor_cells(), 14);
}
