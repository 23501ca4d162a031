//! Ways back to a game or a maze that another has replaced.

use bevy_egui::egui::Pos2;
use egui_kittest::kittest::Queryable;
use tailchaser_maze::Maze;
use tailchaser_snake::{game::Seed, replay::Replay};

use super::{
    launch, maze_launch,
    window::{Window, left_button},
};
use crate::{
    app::{
        core::{clock::Transport, course::OpenLesson, quit::Quit},
        modes::{
            benchmark::{
                self,
                control::{Review, SetGames},
            },
            play, race,
            snake::{self, lessons::LessonAction, wave::MoveFood},
        },
        platform::Arrival,
        records::Records,
    },
    lesson::{LESSONS, LessonId, MAZE_LESSONS},
};

impl Window {
    /// With only the frames between that a quick hand leaves.
    pub fn double_click_at(&mut self, pos: Pos2) {
        self.hover_at(pos);
        self.settle();
        let now = self.ctx.input(|input| input.time);
        for (step, pressed) in [true, false, false, true, false].into_iter().enumerate() {
            self.input_mut().events.extend((step != 2).then_some(left_button(pos, pressed)));
            self.input_mut().time = Some(now + 0.05 * step as f64);
            self.step();
            self.wait(1);
        }
        self.settle();
    }

    pub fn double_click(&mut self, label: &str) {
        self.settle();
        self.double_click_at(self.get_by_label(label).rect().center());
    }

    fn paused_after(&mut self, moves: usize) -> Replay {
        self.wait_until(|window| window.moves().len() >= moves);
        self.press("Space");
        self.game().replay().unwrap().clone()
    }

    fn pick_from_history(&mut self, text: &str) {
        self.press("F4");
        self.settle();
        self.get_by_label_contains(text).click();
        self.settle();
    }
}

#[test]
fn moving_the_food_to_where_the_tail_has_been_keeps_the_recording() {
    let mut window = Window::new(launch("cycle", "20x20", 1));
    let game = window.paused_after(30);
    window.ask(MoveFood(game.position_at(game.move_count() - 5).tail()));
    assert_eq!(window.moves(), "");
    assert!(window.notices().contains("The game of 30 moves went into History"), "{}", window.notices());
    window.press("Ctrl+z");
    assert_eq!(window.game().replay(), Some(&game));
}

#[test]
fn a_game_that_an_option_ended_is_told_of_and_goes_on_for_its_record() {
    let mut window = Window::new(launch("human", "17x15", 1));
    window.play_like("planner", 6);
    let game = window.paused_after(21);
    window.click("17x15");
    assert_eq!(window.game().replay(), Some(&game), "the size that it has changes nothing");
    window.click("24x21");
    assert!(window.shows("went into History") && window.moves().is_empty());
    window.crash();
    window.show(snake::MODE);
    window.pick_from_history("You: 4 foods");
    assert_eq!((window.mode(), window.game().replay()), (play::MODE, Some(&game)));
    window.play_like("planner", 7);
    let mut records = window.resource::<Records>().all();
    assert!(records.any(|(category, _, score, _)| category.to_string() == "17x15, speed 8" && score.length() == 7));
}

#[test]
fn a_finished_game_comes_back_with_its_card() {
    let mut window = Window::new(launch("human", "17x15", 1));
    window.play_like("planner", 6);
    window.crash();
    let moves = window.moves();
    window.press("Space Escape");
    window.pick_from_history("died");
    assert!(window.moves() == moves && window.shows("Where did I go wrong?"));
}

#[test]
fn games_opened_from_a_benchmark_leave_the_users_own_in_reach() {
    let mut window = Window::new(launch("scout", "8x8", 77));
    let own = window.paused_after(25);
    window.show(benchmark::MODE);
    window.ask(SetGames(2));
    window.press("Space");
    window.finish_jobs();
    for seed in [1, 2] {
        window.show(benchmark::MODE);
        window.ask(Review { strategy: 0, seed: Seed(seed) });
        window.wait_until(|window| window.mode() == snake::MODE);
    }
    let seeds = ["Ctrl+z", "Ctrl+z", "Ctrl+y", "Ctrl+y", "Ctrl+z Ctrl+z"].map(|keys| {
        window.press(keys);
        window.game().seed().0
    });
    assert_eq!((seeds, window.game().replay()), ([1, 77, 1, 2, 77], Some(&own)));
}

#[test]
fn the_games_of_a_race_outlast_it() {
    let mut window = Window::in_mode(race::MODE, launch("planner", "8x8", 4));
    window.wait(64);
    window.press("n");
    assert!(window.notices().starts_with("3 games went into History"), "{}", window.notices());
    window.pick_from_history("wander:");
    assert_eq!((window.mode(), window.game().seed(), window.game().player().name()), (snake::MODE, Seed(4), "wander"));
}

#[test]
fn closing_a_maze_lesson_brings_back_the_users_maze_with_its_name_history_and_solver() {
    for key in ["Escape", "q Escape Escape"] {
        let mut window = Window::new(maze_launch());
        window.drag([0, 2], [0, 3]);
        window.press("2");
        window.ask(Transport::Seek(3));
        let own = window.search().maze().clone();
        for lesson in &MAZE_LESSONS[1..3] {
            window.ask(OpenLesson(LessonId::Maze(lesson)));
            assert_eq!(window.search().maze(), &lesson.maze());
        }
        window.ask(Quit::NOW);
        assert!(window.shows("A lesson has put it aside"));
        window.click("Cancel");
        window.press(key);
        let search = window.search();
        assert_eq!((search.maze(), search.solver().name(), search.step()), (&own, "bfs", 3));
        assert!(window.maze_session().name() == "classroom" && window.has_unsaved_maze());
        window.press("Ctrl+z");
        assert_eq!(window.search().maze(), &Maze::classroom());
    }
}

#[test]
fn undo_brings_a_replaced_maze_back_under_its_own_name() {
    let mut window = Window::new(maze_launch());
    window.press("Ctrl+g");
    window.search();
    for (key, name) in [("Ctrl+z", "classroom"), ("Ctrl+y", "backtracker-21x21-seed-1")] {
        window.press(key);
        assert_eq!((window.maze_session().name(), window.has_unsaved_maze()), (name, false));
    }
    assert!(window.maze_session().origin().is_some());
}

#[test]
fn nothing_but_a_new_address_replaces_the_maze_of_the_presenter_view() {
    let mut window = Window::new(maze_launch());
    window.press("v g");
    for pasted in ["S.\n.E", "#generator=prim&size=9&seed=1"] {
        window.world().write_message(Arrival::Pasted(pasted.to_owned()));
        window.wait(3);
        assert_eq!(window.search().maze(), &Maze::classroom());
        assert!(window.notices().contains("locked"));
    }
    window.world().write_message(Arrival::Link("#generator=prim&size=9&seed=1&view=presenter".to_owned()));
    window.wait(3);
    let generated = window.search().maze().clone();
    window.press("g");
    assert!(window.maze_session().is_generation() && *window.maze() == generated && generated != Maze::classroom());
}

#[test]
fn the_second_click_on_a_lessons_answer_does_not_move_the_food() {
    let mut window = Window::new(launch("scout", "14x12", 1));
    window.ask(LessonAction::Start(&LESSONS[2]));
    let position = window.game().position().clone();
    for cell in position.turns().filter_map(|way| position.neighbour(position.head(), way)) {
        if window.snake().open_question().is_some() {
            let pos = window.centre_of(cell);
            window.double_click_at(pos);
        }
    }
    assert!(window.snake().open_question().is_none() && !window.shows("your own experiment"));
    assert_eq!(window.game().position(), &position);
}

#[test]
fn a_button_that_stays_takes_both_clicks_and_a_cell_only_the_first() {
    let mut window = Window::new(maze_launch());
    window.search();
    window.double_click("Step forward");
    assert_eq!(window.search().step(), 2);
    let wall = window.point_at([0, 2]);
    window.double_click_at(wall);
    assert!(!window.search().maze().grid().is_wall([0, 2].into()));
}
