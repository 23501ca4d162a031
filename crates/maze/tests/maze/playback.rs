use proptest::prelude::*;
use tailchaser_grid::Cell;
use tailchaser_maze::{Catalog, Compass, Event, Mark, Maze, Playback, Score, SearchOptions};

use crate::{any_options, any_terrain, seeded};

/// All that the window can show of a step.
#[derive(Debug, PartialEq)]
struct Shown {
    cells: Vec<(Mark, Vec<Compass>)>,
    parents: Vec<Option<Cell>>,
    path: Vec<Cell>,
    frontier: Vec<Cell>,
    scores: Vec<Option<Score>>,
    event: Option<Event>,
    words: (String, Option<usize>),
}

fn shown(playback: &Playback) -> Shown {
    let cell = |cell| (playback.mark(cell), playback.path_directions(cell).collect());
    Shown {
        cells: playback.maze().size().cells().map(cell).collect(),
        parents: playback.maze().size().cells().map(|cell| playback.parent(cell)).collect(),
        path: playback.path().to_vec(),
        frontier: playback.frontier(0..usize::MAX),
        scores: playback.maze().size().cells().map(|cell| playback.score(cell)).collect(),
        event: playback.event(),
        words: (playback.sentence(), playback.current_line()),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_step_looks_the_same_however_it_is_reached(
        maze in any_terrain(),
        options in any_options(),
        hops in prop::collection::vec(any::<prop::sample::Index>(), 12),
    ) {
        for solver in Catalog::default().solvers() {
            let mut playback = Playback::new(&maze, solver, options);
            let last = playback.step_count();
            let forwards: Vec<Shown> = (0..=last).map(|step| { playback.seek(step); shown(&playback) }).collect();
            for step in (0..=last).rev().chain(hops.iter().map(|hop| hop.index(last + 1))).chain([last, 0]) {
                playback.seek(step);
                prop_assert_eq!(&shown(&playback), &forwards[step], "{} at {}", solver.name(), step);
            }
        }
    }

    #[test]
    fn each_step_shows_what_the_solver_did(maze in any_terrain(), options in any_options()) {
        for solver in Catalog::default().solvers() {
            let mut events = Vec::new();
            let solution = solver.watch(&maze, options, |event| events.push(event));
            let mut playback = Playback::new(&maze, solver, options);
            let mut largest = 0;
            for event in events.into_iter().filter(|event| event.is_step()) {
                if let Event::Visit(cell) | Event::Pop(cell) = event {
                    prop_assert_eq!(playback.frontier(0..1)[0], cell, "{} lists its next cell first", solver.name());
                }
                playback.seek(playback.step() + 1);
                let Shown { cells, path, frontier, words, .. } = shown(&playback);
                prop_assert_eq!(playback.event(), Some(event));
                prop_assert!(words.1.is_some_and(|line| line < solver.pseudocode().len()));
                prop_assert_eq!(playback.frontier(2..5), frontier.iter().copied().skip(2).take(3).collect::<Vec<_>>());

                let count = |marks: &[Mark]| cells.iter().filter(|(mark, _)| marks.contains(mark)).count();
                let links = cells.iter().flat_map(|(_, directions)| directions).count();
                prop_assert_eq!((count(&[Mark::Path]), links), (path.len(), 2 * path.windows(2).len()));
                let is_jumped = |&&cell: &&Cell| solver.name() == "jump-point" && playback.parent(cell).is_none();
                let jumped = path.iter().skip(1).filter(is_jumped).count();
                prop_assert_eq!(cells.len() - count(&[Mark::Wall, Mark::Passage]), playback.visited() + jumped);
                if let Event::Push { cell, from, .. } = event {
                    prop_assert_eq!(playback.parent(cell), from);
                    prop_assert_eq!(playback.frontier_position(cell), frontier.iter().position(|&one| one == cell));
                }
                if solver.name() == "backtrack" {
                    prop_assert!(frontier.iter().rev().copied().eq(path), "the stack is the path");
                }
                largest = largest.max(frontier.len());
            }
            prop_assert!(playback.is_finished());
            prop_assert_eq!((playback.path(), largest), (solution.path(), solution.largest_frontier()));
        }
    }
}

#[test]
fn the_classroom_search_is_told_step_by_step_on_any_thread() {
    let solver = Catalog::default().solver("backtrack").unwrap().clone();
    let record = move || Playback::new(&Maze::classroom(), &solver, SearchOptions::default());
    let mut playback = std::thread::spawn(record).join().unwrap();
    assert_eq!(playback.step_count(), 15);
    for (step, line, sentence) in [
        (1, "push the entrance, mark it 2", "push the entrance (1, 1)"),
        (2, "push the first one, mark it 2", "up is a wall, down is open: push (2, 1)"),
        (
            5,
            "mark the top 3, pop it",
            "up is visited, down is a wall, left is a wall, right is a wall: dead end, pop (4, 1)",
        ),
        (
            99,
            "if the top is an exit: done",
            "up is visited, down is a wall, left is a wall, right is open: push (4, 4); found the exit (4, 4) in 6 moves",
        ),
    ] {
        playback.seek(step);
        assert_eq!(playback.sentence(), sentence);
        assert_eq!(playback.solver().pseudocode()[playback.current_line().unwrap()].trim(), line);
    }
}

#[test]
fn a_heap_gives_its_sum_and_says_how_a_tie_is_broken() {
    let maze: Maze = "S..\n...\n..E".parse().unwrap();
    let mut playback = Playback::new(&maze, Catalog::default().solver("a-star").unwrap(), SearchOptions::default());
    for (step, sentence) in [
        (2, "take (0, 0) from the heap: its f = 0 + 4 = 4 is the lowest"),
        (4, "right from (0, 0) is open and new: add (0, 1) to the heap, with f = 1 + 3 = 4"),
        (5, "take (0, 1) from the heap: 2 cells tie for the lowest f, 4, and it is the newest"),
    ] {
        playback.seek(step);
        assert_eq!(playback.sentence(), sentence);
    }
}
