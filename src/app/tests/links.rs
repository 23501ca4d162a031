use bevy::prelude::*;
use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use tailchaser_grid::Cell;
use tailchaser_snake::playthrough::Speed;

use super::{launch, maze_launch, window::Window};
use crate::{
    app::{
        files::links::{Copied, CopyLink},
        modes::{
            benchmark::{self, BenchmarkOptions},
            maze::{self, control::Edit},
            play, race, snake,
        },
        platform::{Arrival, window_info::WindowInfo},
    },
    launch::Launch,
};

#[derive(Resource, Default)]
struct Clipboard(String);

pub(super) fn keep_copied(app: &mut App) {
    let keep = |copied: On<Copied>, mut clipboard: ResMut<Clipboard>| clipboard.0.clone_from(&copied.fragment);
    app.init_resource::<Clipboard>().add_observer(keep);
}

fn window(launch: Launch) -> Window {
    Window::with(launch, None, keep_copied)
}

fn opening(link: &str) -> Window {
    window(Launch { link: Some(link.to_owned()), ..default() })
}

pub(super) fn copy(window: &mut Window) -> String {
    window.ask(CopyLink);
    std::mem::take(&mut window.world().resource_mut::<Clipboard>().0)
}

fn paste(window: &mut Window, text: &str) {
    window.world().write_message(Arrival::Pasted(text.to_owned()));
    window.step_and_finish_jobs();
}

#[test]
fn each_link_that_opens_is_copied_as_it_came_and_leaves_the_settings_alone() {
    for (link, mode) in [
        ("#v=1&size=12x8&seed=7&strategy=planner&effort=2&speed=5&overlays=route,tour", snake::MODE),
        ("#v=1&level=rooms&seed=7&strategy=human&speed=max&overlays=", play::MODE),
        ("#v=1&size=9x9&wrap=true&foods=4&seed=7&strategy=bfs&speed=5&overlays=", snake::MODE),
        (
            "#v=1&mode=race&goal=25&pace=100,60&size=9x9&wrap=true&seed=2&strategy=human,bfs&speed=4&overlays=",
            race::MODE,
        ),
        ("#v=1&mode=benchmark&games=12&size=5x5&foods=2&seed=40&strategy=bfs", benchmark::MODE),
        ("#v=1&lesson=trap", snake::MODE),
        ("#v=1&mode=race&size=9x9&seed=2&strategy=human,bfs&speed=4&overlays=tail", race::MODE),
        ("#v=1&mode=benchmark&games=12&size=5x5&seed=40&strategy=bfs,cycle", benchmark::MODE),
        ("#v=1&solver=bfs&order=RDLU&step=9&speed=3", maze::MODE),
        ("#v=1&lesson=a-star", maze::MODE),
        (
            "#v=1&solver=a-star,bfs&moves=octile&heuristic=euclidean&weight=1.5&view=presenter&step=4&speed=3",
            maze::MODE,
        ),
        ("#v=1&solver=bfs&view=no-pseudocode,no-numbers,predict&step=3&speed=3", maze::MODE),
        ("#v=1&solver=bfs&step=3&speed=3&generator=prim&size=9x9&loops=0&terrain=30&openings=true&seed=5", maze::MODE),
        ("#v=1&solver=bfs&view=making&step=9&speed=3&generator=wilson&size=9x9&loops=0&seed=5", maze::MODE),
        ("#v=1&solver=greedy&step=30&speed=60&generator=prim&size=31x11&loops=20&seed=5", maze::MODE),
    ] {
        let mut window = opening(link);
        window.wait(2);
        if mode == maze::MODE {
            window.finish_jobs();
            window.wait_until(|window| window.maze_session().searches.animation().is_some());
        }
        assert_eq!((window.notices(), window.mode()), (String::new(), mode), "{link}");
        assert_eq!(copy(&mut window), link);
        assert!(window.has_usual_settings());
    }
}

#[test]
fn a_game_that_stands_still_is_linked_at_its_move() {
    let mut teacher = window(launch("wander", "8x8", 3));
    teacher.wait(200);
    teacher.press("3");
    teacher.wait(50);
    teacher.press(", , ,");
    let mut pupil = window(maze_launch());
    paste(&mut pupil, &format!("https://example.org/play/{}\n", copy(&mut teacher)));
    pupil.wait(20);
    assert_eq!((pupil.mode(), pupil.snake().board.position()), (snake::MODE, teacher.snake().board.position()));
    assert_eq!(pupil.snake().replay(), teacher.snake().replay());
}

#[test]
fn a_game_under_way_is_linked_whole_once_it_has_changed_hands() {
    let mut window = window(launch("scout", "20x20", 1));
    window.wait(30);
    assert!(copy(&mut window).contains("strategy=scout"));
    window.press("7");
    window.wait(30);
    assert!(copy(&mut window).contains("&replay="));
}

#[test]
fn a_paste_into_a_field_opens_nothing() {
    let mut window = window(launch("scout", "20x20", 1));
    window.get_by_role_and_label(Role::TextInput, "Seed").focus();
    window.settle();
    paste(&mut window, "0011");
    assert_eq!((window.mode(), window.notices()), (snake::MODE, String::new()));
}

#[test]
fn an_edited_maze_is_linked_whole_and_is_asked_about_before_a_link_replaces_it() {
    let mut teacher = opening("#generator=prim&size=9&seed=1");
    teacher.wait(2);
    teacher.search();
    [Edit::Press(Cell::new(2, 2)), Edit::Release].into_iter().for_each(|edit| teacher.ask(edit));
    teacher.press("2 End");
    let (maze, step) = (teacher.search().maze().clone(), teacher.search().step());
    let mut pupil = opening(&copy(&mut teacher));
    assert_eq!((pupil.search().maze().clone(), pupil.search().step()), (maze, step));

    paste(&mut teacher, "#solver=greedy&step=2");
    teacher.click("Cancel");
    assert_eq!((teacher.maze_session().solver().name().to_owned(), teacher.search().step()), ("bfs".to_owned(), step));
}

#[test]
fn a_wrong_link_gets_a_message_and_changes_nothing() {
    for link in ["#size=9&seed=x", "#mode=race&size=9&strategy=bfs", "#mode=benchmark&size=9&strategy=human"] {
        let mut window = opening(link);
        window.settle();
        assert!(window.resource::<WindowInfo>().notice.starts_with("Cannot open that link"), "{link}");
        assert_eq!(window.resource::<WindowInfo>().title, "Tailchaser: planner on 20x20");
        assert_eq!(window.resource::<BenchmarkOptions>().setup.start.grid.size().to_string(), "10x10");
    }
}

#[test]
fn a_game_too_long_for_a_link_offers_its_start() {
    let mut window = window(Launch { speed: Some(Speed::Max), ..launch("cycle", "50x50", 1) });
    window.wait_until(|window| window.game().position().moves() > 1 << 20);
    window.press("Space");
    assert_eq!(copy(&mut window), "");
    assert!(window.shows("too large for a link"));
    window.click("Copy a link to its start");
    assert!(window.resource::<Clipboard>().0.starts_with("#v=1&size=50x50&seed=1&strategy=cycle"));
}
