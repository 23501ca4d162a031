use std::fs;

use tailchaser_grid::Cell;
use tailchaser_snake::replay::Replay;

use super::{launch, window::Window};
use crate::{
    app::{
        modes::snake::{self, wave::MoveFood},
        platform::window_info::WindowInfo,
        records::Records,
    },
    launch::Launch,
};

fn kept(window: &Window) -> Vec<String> {
    let records = window.resource::<Records>().all();
    records.map(|(category, kind, score, _)| format!("{category} - {kind}: {}", score.length())).collect()
}

fn saved(window: &mut Window) {
    for _ in 0..2 {
        window.wait(2);
        window.finish_jobs();
    }
}

#[test]
fn each_record_is_kept_with_its_replay_and_a_damaged_one_loses_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path(), launch("human", "8x8", 1));
    window.play_like("planner", 64);
    window.wait(64);
    assert!(window.shows("Record: 25 foods in") && window.shows("Record: 50 foods in"));
    let won = window.game().replay().unwrap().clone();
    window.click("Wrap");
    window.play_like("planner", 4);
    saved(&mut window);
    let all = [
        "8x8, speed 8 - length: 64",
        "8x8, speed 8 - 25 foods: 27",
        "8x8, speed 8 - 50 foods: 52",
        "8x8, wrap, speed 8 - length: 4",
    ];
    assert_eq!(kept(&window), all);
    assert_eq!(kept(&Window::in_folder(folder.path(), Launch::default())), all);
    let file = |name: &str| folder.path().join("records").join(name);
    assert_eq!(Replay::open(&file("8x8, speed 8 - length.json")).unwrap(), won);

    fs::write(file("8x8, speed 8 - 25 foods.json"), r#"{"format": "tailchaser-re"#).unwrap();
    fs::write(file("notes.txt"), "mine").unwrap();
    let mut window = Window::in_folder(folder.path(), launch("human", "8x8", 2));
    assert!(window.notices().contains("the record for 25 foods on 8x8, speed 8"), "{}", window.notices());
    assert!(file("8x8, speed 8 - 25 foods.damaged-1.json").exists());
    assert_eq!(kept(&window), [all[0], all[2], all[3]]);
    assert!(window.shows("best 64"));
    window.click("Records");
    window.click("Length 64");
    assert_eq!((window.mode(), &*window.snake().replay()), (snake::MODE, &won));
}

#[test]
fn fewer_moves_take_a_record_and_another_window_cannot_undo_that() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Window::in_folder(folder.path(), launch("human", "8x8", 1)));
    first.play_like("cycle", 28);
    first.press("r");
    first.play_like("planner", 27);
    saved(&mut first);
    second.play_like("cycle", 27);
    saved(&mut second);

    let reopened = Window::in_folder(folder.path(), Launch::default());
    let scores: Vec<_> =
        reopened.resource::<Records>().all().map(|(.., score, _)| (score.length(), score.moves())).collect();
    assert_eq!((scores[0].0, scores[1]), (28, (27, first.game().position().moves())));
}

#[test]
fn the_best_scores_of_the_first_release_are_still_there_to_beat() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), include_str!("../../../tests/fixtures/settings-v1.toml")).unwrap();
    let mut window = Window::in_folder(folder.path(), launch("human", "20x20", 1));
    assert!(window.shows("best 61"));
    window.play_like("planner", 4);
    window.crash();
    assert!(window.shows("Your best is 61") && !window.shows("New best"));
    window.click("Records");
    assert!(window.shows("Length 61, with no replay") && window.shows("Length 33, with no replay"));
}

#[test]
fn a_game_counts_at_its_slowest_speed() {
    let mut window = Window::new(launch("human", "20x20", 1));
    window.press("+ +");
    window.play_like("planner", 3);
    window.press("Space - - - - - -");
    window.press("+ +");
    window.play_like("planner", 4);
    window.press("+ + + +");
    window.play_like("planner", 5);
    assert_eq!(kept(&window), ["20x20, speed 12 - length: 3", "20x20, speed 5 - length: 5"]);
}

#[test]
fn no_takeover_and_no_game_with_hints_sets_a_record() {
    let mut window = Window::new(launch("planner", "20x20", 1));
    window.press("r Space");
    window.ask(MoveFood(Cell::new(10, 12)));
    window.press("h");
    window.play_like("planner", 5);
    assert_eq!((window.mode(), kept(&window).len()), (snake::MODE, 0));

    window.press("r h");
    window.press("Up");
    window.wait_until(|window| window.moves().len() == 1);
    window.press("h");
    window.play_like("planner", 5);
    assert!(kept(&window).is_empty() && window.shows("no record"));
    window.press("r");
    window.play_like("planner", 5);
    assert_eq!(kept(&window), ["20x20, speed 8 - length: 5"]);
}

#[test]
fn a_length_that_another_window_has_beaten_is_no_new_best() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [1, 2].map(|seed| Window::in_folder(folder.path(), launch("human", "20x20", seed)));
    first.play_like("planner", 9);
    saved(&mut first);
    second.play_like("planner", 4);
    saved(&mut second);
    second.crash();
    assert!(second.shows("Your best is 9") && !second.shows("ew best"));
}

#[test]
fn the_days_best_is_a_new_best_only_if_it_beats_every_other_day() {
    let mut window = Window::new(launch("human", "17x15", 1));
    window.play_like("planner", 20);
    window.press("j");
    for (length, is_new) in [(4, false), (21, true)] {
        window.play_like("planner", length);
        window.crash();
        assert_eq!([window.shows("New best!"), window.shows("new best"), !window.shows("Best today!")], [is_new; 3]);
        assert_eq!(window.resource::<WindowInfo>().sentence.contains("New best"), is_new);
        window.press("Space");
    }
}
