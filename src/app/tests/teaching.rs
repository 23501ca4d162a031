//! Maze mode in a classroom: numbers, costs, solvers side by side, presenting, predicting, and its lessons.

use bevy_egui::egui::Pos2;
use egui_kittest::kittest::Queryable;
use tailchaser_grid::Cell;
use tailchaser_maze::{Animation, Catalog, Lane, Maze};

use super::{
    maze_launch,
    window::{Window, left_button},
};
use crate::{
    app::{
        core::{clock::Transport, course::OpenLesson, settings::Settings},
        files::links,
        modes::{maze, snake},
    },
    lesson::{LessonId, MAZE_LESSONS},
};

fn opening(link: &str) -> Window {
    let mut window = Window::new(maze_launch());
    window.ask(links::OpenLink(link.to_owned()));
    window.ready();
    window
}

impl Window {
    fn ready(&mut self) -> &Animation {
        self.wait(2);
        self.finish_jobs();
        self.wait_until(|window| window.maze_session().searches.animation().is_some());
        self.settle();
        self.maze_session().searches.animation().unwrap()
    }

    /// In the first lane.
    pub fn point_at(&mut self, cell: [u16; 2]) -> Pos2 {
        self.ready();
        let middle = self.maze_session().layout().centre(cell.into()) + self.maze_session().room.corners()[0];
        let pos = Pos2::new(middle.x, middle.y) / self.ctx.pixels_per_point();
        self.hover_at(pos);
        self.settle();
        pos
    }

    fn click_cell(&mut self, cell: [u16; 2]) {
        let pos = self.point_at(cell);
        for pressed in [true, false] {
            self.event(left_button(pos, pressed));
            self.settle();
        }
    }
}

#[test]
fn the_heap_shows_its_sums_and_pointing_at_a_cell_tells_its_way_and_its_place() {
    let mut window = opening("#solver=a-star&step=8");
    assert!(window.shows("(4, 1) 3 + 3 = 6") && window.shows("(3, 2) 3 + 3 = 6"));
    window.point_at([4, 1]);
    assert!(window.shows("by way of (3, 1): 3 moves") && window.shows("number 2 of 2 in the heap"));
}

#[test]
fn painted_costs_change_the_search_and_a_solver_that_ignores_them_says_so() {
    let mut window = opening("#solver=bfs");
    assert!(!window.shows("ignores costs"));
    window.click("Draw ground that costs 7");
    window.click_cell([3, 2]);
    assert_eq!(window.search().solution().path_cost().unwrap().to_whole(), Some(12));
    assert!(window.shows("bfs ignores costs"));
    window.click("a-star");
    window.click("Octile");
    assert!(!window.shows("may not be the cheapest"));
    window.click("h");
    window.click("manhattan");
    assert!(window.shows("overestimates diagonal moves"));
    window.click_cell([3, 2]);
    assert_eq!(window.search().maze(), &Maze::classroom());
}

#[test]
fn up_to_four_solvers_step_together_each_in_a_room_of_its_own() {
    let mut window = opening("#solver=backtrack");
    for name in ["bfs", "a-star", "dijkstra", "greedy"] {
        window.click(&format!("Compare {name}"));
    }
    window.ask(Transport::Seek(16));
    let steps: Vec<_> = window.ready().lanes.iter().map(|lane| (lane.name(), lane.step())).collect();
    assert_eq!(steps, [("backtrack", 15), ("bfs", 16), ("a-star", 16), ("dijkstra", 16)]);
    let boards: Vec<_> = window.maze_session().layouts().map(|layout| layout.board()).collect();
    assert!(boards.iter().all(|one| boards.iter().filter(|other| !one.intersection(**other).is_empty()).count() == 1));
    window.press("End");
    assert!(window.shows("each found a path that costs 6; a-star visited only 9 cells"));
    window.press("2");
    assert_eq!(window.ready().single_lane().map(Lane::name), Some("bfs"));
}

#[test]
fn the_presenter_view_has_large_type_and_no_controls_and_nothing_edits_its_maze() {
    for (size, least_row) in [([1024, 768], 19.0), ([1920, 1080], 30.0)] {
        let mut window = Window::new(maze_launch());
        window.resize(size, 1.0);
        window.press("v PageDown PageDown PageDown PageUp");
        assert_eq!(window.ready().step(), 2);
        assert!(!window.shows("Generate") && !window.shows("Capture") && window.shows("STACK: 2"));
        assert!(window.get_by_label("push the first one, mark it 2").rect().height() >= least_row, "{size:?}");
        window.click_cell([1, 3]);
        window.press("n Ctrl+g Ctrl+z");
        assert_eq!((window.search().step(), window.search().maze()), (2, &Maze::classroom()));
        window.press("Escape");
        assert!(window.shows("Generate"));
    }
}

#[test]
fn a_guess_is_told_why_and_only_the_first_at_each_question_counts() {
    let mut window = opening("#solver=a-star&step=7&view=predict");
    assert!(window.shows("Which cell comes out of the heap next?") && !window.shows(" of 18"));
    for (cell, why) in [
        ([0, 0], "No: (0, 0) is a wall"),
        ([2, 1], "has come out of the heap already"),
        ([4, 4], "is not in the heap"),
        ([4, 1], "of equals the newest comes out first"),
        ([3, 2], "Yes: take (3, 2) from the heap: 2 cells tie"),
    ] {
        window.click_cell(cell);
        assert!(window.shows(why) && window.shows("0 of 1 right"), "{why}");
    }
    window.click_cell([3, 3]);
    assert!(window.shows("1 of 2 right"));
    window.press("Left");
    window.click_cell([3, 3]);
    assert!(window.shows("Yes: take (3, 3)") && window.shows("1 of 2 right"));
    window.press("PageDown");
    assert!(window.shows("The answer: take (") && window.shows("1 of 2 right"));
    assert!(!window.has_unsaved_maze());
}

#[test]
fn every_solver_can_be_predicted_to_its_end_with_one_right_cell_at_a_time() {
    for solver in Catalog::default().solvers() {
        let mut search = tailchaser_maze::Playback::new(&MAZE_LESSONS[1].maze(), solver, Default::default());
        let cells: Vec<Cell> = search.maze().size().cells().collect();
        loop {
            let step = search.question_from(search.step());
            search.seek(step);
            let Some(question) = search.question() else { break };
            let mut is_right = |&&cell: &&Cell| (search.guess(cell).is_ok(), search.seek(step)).0;
            let right = cells.iter().filter(|cell| is_right(cell)).count();
            search.seek(step + 1);
            let is_pop = solver.name() == "backtrack" && search.sentence().contains("pop");
            assert_eq!(right, 1 + usize::from(is_pop), "{}: {question}", solver.name());
        }
        assert!(search.is_finished());
    }
}

#[test]
fn a_maze_is_watched_being_made_and_then_solved() {
    let mut window = Window::new(maze_launch());
    window.press("g");
    assert_eq!(window.ready().single_lane().map(Lane::name), Some("backtracker"));
    assert!(!window.maze_session().clock.paused && window.shows("dig to a random one, push it"));
    window.press("End");
    assert!(window.shows("the maze is made"));
    window.click("Solve it");
    assert_eq!((window.search().step(), &*window.search().maze().size().to_string()), (0, "21x21"));
}

#[test]
fn the_maze_lessons_follow_snakes_and_can_be_taken_to_the_end() {
    let mut window = Window::new(maze_launch());
    window.show(snake::MODE);
    window.click("Learn");
    window.click(MAZE_LESSONS[0].title);
    assert_eq!(window.mode(), maze::MODE);
    for (lesson, answer) in MAZE_LESSONS.iter().zip([[2, 3], [1, 3], [3, 3], [2, 0], [4, 6], [2, 5]]) {
        window.click_cell([0, 0]);
        assert!(window.shows(lesson.question) && window.shows("No: (0, 0)"), "{}", lesson.name);
        window.click_cell(answer);
        assert!(window.shows(lesson.because), "{}", lesson.name);
        window.click(lesson.trial.button);
        window.ready();
        assert!(window.shows(lesson.trial.during) && !window.maze_session().clock.paused);
        assert!(!window.resource::<Settings>().lessons_done.contains_key(lesson.name));
        window.wait_until(|window| window.maze_session().clock.paused);
        assert!(window.shows(lesson.trial.after) && window.resource::<Settings>().lessons_done[lesson.name]);
        window.click(if LessonId::Maze(lesson).next().is_some() { "Next lesson" } else { "Close" });
    }
    window.ask(OpenLesson(LessonId::Maze(&MAZE_LESSONS[3])));
    window.click("8 ways");
    assert!(window.shows("your own experiment") && !window.shows(MAZE_LESSONS[3].question));
    window.click("Learn");
    window.click("What is BFS?");
    assert_eq!(window.mode(), snake::MODE);
}
