use std::{fs, path::Path};

use bevy::prelude::*;
use tailchaser_grid::Cell;
use tailchaser_maze::{CellKind, Format, Maze};

use super::{maze_launch, window::Window};
use crate::{
    app::{
        core::{course::OpenLesson, question::OpenQuestion, quit::Quit},
        modes::maze::{MODE, session::MazeSession},
    },
    launch::{Launch, MazeDisplay, MazeOpening, Opening},
    lesson::{LessonId, MAZE_LESSONS},
};

const QUESTION: &str = "Restore your unsaved maze?";

fn copies(folder: &Path) -> usize {
    let names = fs::read_dir(folder.join("recovery")).unwrap().map(|entry| entry.unwrap().path());
    names.filter(|path| path.extension().is_some_and(|extension| extension == "txt")).count()
}

/// With no frame passing.
fn edit(window: &mut Window, column: u16) -> Maze {
    let world = window.world();
    let mut session = world.query::<&mut MazeSession>().single_mut(world).unwrap();
    session.editor.erase(Cell::new(0, column), Cell::new(0, column), CellKind::Wall);
    session.editor.end_stroke();
    session.editor.maze().clone()
}

fn edited(folder: &Path, column: u16) -> (Window, Maze) {
    let mut window = Window::in_folder(folder, maze_launch());
    let maze = edit(&mut window, column);
    window.step_and_finish_jobs();
    (window, maze)
}

#[test]
fn an_edited_maze_outlives_its_window_until_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (killed, maze) = edited(folder.path(), 2);
    drop(killed);
    let mut undecided = Window::in_folder(folder.path(), Launch::default());
    undecided.click("Later");
    undecided.ask(Quit::NOW);
    drop(undecided);
    for _ in 0..2 {
        let mut window = Window::in_folder(folder.path(), Launch::default());
        window.click("Restore");
        window.press("Ctrl+z");
        window.finish_jobs();
        assert_eq!(window.maze_session().name(), "classroom");
        assert!(window.mode() == MODE && *window.maze() == maze);
        assert!(window.has_unsaved_maze() && copies(folder.path()) == 1);
    }
    let mut window = Window::in_folder(folder.path(), Launch::default());
    window.click("Restore");
    window.press("Ctrl+s");
    window.name_file(&folder.path().join("mine.txt"));
    window.finish_jobs();
    assert_eq!(copies(folder.path()), 0);
}

#[test]
fn a_maze_that_is_undone_given_up_or_discarded_leaves_no_copy() {
    let folder = tempfile::tempdir().unwrap();
    let endings: [fn(Window, &Path) -> Window; 3] = [
        |mut window, _| {
            window.press("Ctrl+z");
            window
        },
        |mut window, _| {
            window.ask(Quit::NOW);
            window.click("Don't save");
            window
        },
        |window, folder| {
            drop(window);
            let mut next = Window::in_folder(folder, Launch::default());
            next.click("Discard");
            next
        },
    ];
    for end in endings {
        let (window, _) = edited(folder.path(), 2);
        assert_eq!(copies(folder.path()), 1);
        end(window, folder.path()).finish_jobs();
        assert_eq!(copies(folder.path()), 0);
    }
}

#[test]
fn a_signal_keeps_the_very_last_stroke() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path(), maze_launch());
    let maze = edit(&mut window, 3);
    window.world().write_message(AppExit::from_code(130));
    window.wait(1);
    assert_eq!(fs::read_to_string(folder.path().join("recovery/maze-1.txt")).unwrap().parse::<Maze>().unwrap(), maze);
}

#[test]
fn the_copy_holds_even_an_entrance_that_is_an_exit() {
    let (end, mut text) = (Cell::new(1, 1), Vec::new());
    let maze = Maze::new(Maze::classroom().grid().clone(), end, [end]).unwrap();
    maze.write(&mut text, Format::Drawn).unwrap();
    assert_eq!(String::from_utf8(text).unwrap().parse::<Maze>().unwrap(), maze);
}

#[test]
fn a_copy_in_the_released_form_opens() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("recovery")).unwrap();
    fs::write(folder.path().join("recovery/maze-7.txt"), "#####\n#S E#\n#####\n\n// week 3").unwrap();
    let mut window = Window::in_folder(folder.path(), Launch::default());
    window.click("Restore");
    assert_eq!((window.maze_session().name(), window.maze().exits()), ("week 3", &[Cell::new(1, 3)][..]));
}

#[test]
fn two_windows_leave_each_others_copies_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (_first, _) = edited(folder.path(), 2);
    let (second, maze) = edited(folder.path(), 3);
    assert!(second.resource::<OpenQuestion>().is_none() && copies(folder.path()) == 2);
    drop(second);
    let mut third = Window::in_folder(folder.path(), Launch::default());
    third.click("Restore");
    assert_eq!(*third.maze(), maze);
}

#[test]
fn each_copy_is_offered_in_turn_but_not_to_a_class() {
    let folder = tempfile::tempdir().unwrap();
    let [.., last] = [2, 3, 4].map(|column| edited(folder.path(), column)).map(|(_, maze)| maze);
    let look = MazeDisplay { presents: true, ..default() };
    let presenting = Launch { opening: Opening::Maze(MazeOpening { look, ..default() }), ..default() };
    assert!(!Window::in_folder(folder.path(), presenting).shows(QUESTION));
    let mut window = Window::in_folder(folder.path(), Launch::default());
    assert!(!window.shows("Play Snake"));
    ["Later", "Discard", "Restore"].into_iter().for_each(|reply| window.click(reply));
    window.finish_jobs();
    assert!(*window.maze() == last && copies(folder.path()) == 2);
}

#[test]
fn a_damaged_copy_is_set_aside_once_and_a_failed_write_told_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("recovery")).unwrap();
    fs::write(folder.path().join("recovery/maze-1.txt"), [0, 159, 146]).unwrap();
    let mut window = Window::in_folder(folder.path(), Launch::default());
    assert!(window.notices().contains("maze-1.damaged-1.txt") && !window.shows(QUESTION));
    drop(window);

    let mut window = Window::in_folder(folder.path(), maze_launch());
    assert_eq!(window.notices(), "");
    fs::create_dir(folder.path().join("recovery/maze-1.txt")).unwrap();
    for (column, is_told) in [(2, true), (3, false)] {
        window.press("Escape");
        edit(&mut window, column);
        window.step_and_finish_jobs();
        assert_eq!(window.notices().contains("save it yourself"), is_told);
    }
}

#[test]
fn a_double_click_discards_one_copy() {
    let folder = tempfile::tempdir().unwrap();
    drop([2, 3].map(|column| edited(folder.path(), column)));
    let mut window = Window::in_folder(folder.path(), Launch::default());
    window.double_click("Discard");
    assert!(window.shows(QUESTION));
    window.click("Later");
    window.finish_jobs();
    assert_eq!(copies(folder.path()), 1);
}

#[test]
fn a_maze_that_a_lesson_put_aside_and_one_drawn_in_the_lesson_each_have_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, own) = edited(folder.path(), 2);
    window.ask(OpenLesson(LessonId::Maze(&MAZE_LESSONS[0])));
    let drawn = edit(&mut window, 3);
    window.step_and_finish_jobs();
    let copy =
        |name: &str| fs::read_to_string(folder.path().join("recovery").join(name)).unwrap().parse::<Maze>().unwrap();
    assert_eq!([copy("maze-1.txt"), copy("maze-2.txt")], [own, drawn]);
}
