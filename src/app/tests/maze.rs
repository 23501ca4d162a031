use bevy::prelude::*;

use super::Headless;
use crate::{
    app::{
        action::Action,
        intent::{FileUse, Intent, Intents},
        maze::{MazeIntent, MazeMode},
        mode::Mode,
        sheets::{Reply, Sheets},
    },
    grid::Cell,
    launch::{Launch, MazeOpening, Opening},
    maze::{Mark, Maze, Playback},
};

impl Headless {
    fn in_maze_mode() -> Self {
        let mut window = Self::new(Launch { opening: Opening::Maze(MazeOpening::default()), ..Launch::default() });
        window.search();
        window
    }

    fn maze(&self) -> &Maze {
        self.get::<MazeMode>().editor.maze()
    }

    fn search(&mut self) -> &Playback {
        let is_ready = |maze: &MazeMode| !maze.is_loading() && maze.searches.playback().is_some();
        self.wait_until(|window| is_ready(window.get()));
        self.get::<MazeMode>().searches.playback().unwrap()
    }

    fn drag(&mut self, from: [u16; 2], to: [u16; 2]) {
        for intent in [MazeIntent::Press(from.into()), MazeIntent::DragTo(to.into()), MazeIntent::Release] {
            self.ask(Intent::Maze(intent));
        }
    }
}

#[test]
fn the_arrow_keys_step_the_classroom_maze_through_fifteen_steps() {
    let mut window = Headless::in_maze_mode();
    window.press(&[KeyCode::ArrowRight; 6]);
    window.press(&[KeyCode::ArrowLeft]);
    let sentence = "up is visited, down is a wall, left is a wall, right is a wall: dead end, pop (4, 1)";
    assert_eq!(window.search().sentence(), sentence);
    window.press(&[KeyCode::ArrowRight; 20]);
    assert_eq!(window.search().step(), 15);
}

#[test]
fn an_edit_or_another_solver_in_mid_search_leaves_no_marks() {
    let changes =
        [Intent::Choose(1), Intent::Maze(MazeIntent::Press(Cell::new(0, 3))), Intent::SetSize("9x9".parse().unwrap())];
    for change in changes {
        let mut window = Headless::in_maze_mode();
        window.ask(Action::TogglePause);
        window.wait(200);
        assert!(window.search().step() > 3);
        window.ask(change);
        window.wait(100);
        let maze = window.maze().clone();
        let search = window.search();
        assert_eq!((search.step(), search.maze()), (0, &maze));
        assert!(maze.grid().floor().all(|cell| search.mark(cell) == Mark::Passage));
    }
}

#[test]
fn each_mode_keeps_its_state_and_stands_still_while_hidden() {
    let mut window = Headless::in_maze_mode();
    window.ask(Intent::Seek(7));
    window.wait(100);
    assert_eq!(window.moves(), "");
    window.ask(Intent::SetMode(Mode::Snake));
    window.wait_until(|window| window.moves().len() > 5);
    window.ask(Intent::SetMode(Mode::Maze));
    assert_eq!(window.search().step(), 7);
}

#[test]
fn a_drawn_maze_is_asked_about_saved_and_opened_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Headless::in_maze_mode();
    window.ask(Intent::Maze(MazeIntent::Blank));
    window.drag([5, 1], [5, 12]);
    window.drag([1, 1], [3, 4]);
    let drawn = window.maze().clone();
    assert!((1..=12).all(|column| drawn.grid().is_wall(Cell::new(5, column))));
    assert_eq!(drawn.entrance(), Cell::new(3, 4));

    for loss in [Action::Quit.into(), Action::Generate.into(), Intent::Maze(MazeIntent::Classroom)] {
        window.ask(loss);
        assert!(window.get::<Sheets>().question.is_some());
        window.ask(Intent::Reply(Reply::Cancel));
        assert_eq!((window.maze(), window.0.should_exit()), (&drawn, None));
    }

    // A matrix cannot hold the entrance, so the question still stands after it.
    window.ask(Intent::File(FileUse::SaveMaze, folder.path().join("maze.csv")));
    assert!(window.notices().contains("only the walls"));
    window.ask(Intent::Maze(MazeIntent::Classroom));
    window.ask(Intent::Reply(Reply::Save));
    window.ask(Intent::File(FileUse::SaveMaze, folder.path().join("maze.txt")));
    assert_eq!(window.maze(), &Maze::classroom());
    window.ask(Intent::File(FileUse::Dropped, folder.path().join("maze.txt")));
    assert_eq!(window.search().maze(), &drawn);
}

#[test]
fn snake_is_played_in_the_maze_with_each_cell_doubled() {
    let mut window = Headless::in_maze_mode();
    let open_cells = window.maze().grid().floor().count();
    window.ask(Intent::Maze(MazeIntent::PlaySnake));
    assert_eq!((*window.get::<Mode>(), window.game().position().floor_cells()), (Mode::Snake, 4 * open_cells));
}

#[test]
fn a_dropped_file_is_known_by_what_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    let (matrix, cut_replay) = (folder.path().join("maze.json"), folder.path().join("game"));
    std::fs::write(&matrix, "[[0, 0, 1], [1, 0, 0]]").unwrap();
    std::fs::write(&cut_replay, r#"{"format": "tailchaser-replay", "ver"#).unwrap();
    let mut window = Headless::new(Launch::default());
    window.ask(Intent::File(FileUse::Dropped, matrix));
    assert_eq!(window.search().maze().size(), "3x2".parse().unwrap());
    window.ask(Intent::File(FileUse::Dropped, cut_replay));
    assert!(window.notices().contains("cut off"), "{}", window.notices());
}

#[test]
fn the_last_seed_asked_for_is_the_one_generated() {
    let mut window = Headless::in_maze_mode();
    let mut intents = window.0.world_mut().resource_mut::<Intents>();
    (0..3).for_each(|_| intents.push(Action::NewSeed));
    window.wait(1);
    window.search();
    let maze = window.get::<MazeMode>();
    assert!(maze.name.ends_with(&format!("seed-{}", maze.recipe.seed)), "{}", maze.name);
}
