use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use proptest::prelude::*;
use tailchaser_common::seed::Seed;
use tailchaser_grid::Cell;
use tailchaser_maze::{
    Catalog, Cost, Event, Frontier, GeneratorOptions, Maze, Moves, Playback, SearchOptions, Solution, Solver,
    SolverStats,
};

use crate::{any_maze, any_options, any_order, any_terrain, open_around, seeded, steps_from};

fn matrix(solution: &Solution) -> String {
    let mut bytes = Vec::new();
    solution.write_matrix(&mut bytes, ' ').unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Dijkstra's search, as another program would write it.
fn added_dijkstra() -> Solver {
    Solver::new("mine", "", Frontier::Heap, |search| {
        let entrance = search.maze().entrance();
        let mut costs = HashMap::from([(entrance, Cost::ZERO)]);
        let mut heap = BinaryHeap::from([Reverse((Cost::ZERO, entrance))]);
        search.push_with_priority(entrance, None, 0);
        while let Some(Reverse((cost, cell))) = heap.pop() {
            if !search.is_waiting(cell) {
                continue;
            }
            search.visit(cell);
            if search.maze().is_exit(cell) {
                return Some(search.path_to(cell));
            }
            for next in search.open_around(cell) {
                let cost = cost + search.move_cost(cell, next);
                if costs.get(&next).is_none_or(|&known| cost < known) {
                    costs.insert(next, cost);
                    heap.push(Reverse((cost, next)));
                    search.push_with_priority(next, Some(cell), cost);
                }
            }
        }
        None
    })
}

/// The example in the documentation of 0.1.0, when an added solver had only four moves.
fn added_eager() -> Solver {
    Solver::new("eager", "Stacks every neighbour at once", Frontier::Stack, |search| {
        let mut stack = vec![search.maze().entrance()];
        search.push(stack[0], None);
        while let Some(cell) = stack.pop() {
            search.visit(cell);
            if search.maze().is_exit(cell) {
                return Some(search.path_to(cell));
            }
            for next in search.unmarked_around(cell) {
                search.push(next, Some(cell));
                stack.push(next);
            }
        }
        None
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn added_solvers_search_with_the_chosen_moves_and_costs(maze in any_terrain(), options in any_options()) {
        let least = Catalog::default().solver("dijkstra").unwrap().solve(&maze, options).path_cost();
        prop_assert_eq!(added_dijkstra().solve(&maze, options).path_cost(), least);
        for solver in [added_dijkstra(), added_eager()] {
            prop_assert_eq!(solver.caveats(&maze, options), [""; 0]);
            let mut playback = Playback::new(&maze, &solver, options);
            playback.seek(usize::MAX);
            let path = playback.path();
            prop_assert_eq!(path.is_empty(), least.is_none());
            prop_assert!(path.is_empty() || (path[0] == maze.entrance() && maze.is_exit(path[path.len() - 1])));
            let is_move = |pair: &[Cell]| steps_from(&maze, pair[0], options.moves).iter().any(|step| step.0 == pair[1]);
            prop_assert!(path.windows(2).all(is_move));
        }
    }

    #[test]
    fn paths_are_legal_and_agree_with_the_pathfinding_crate(maze in any_maze(), order in any_order()) {
        let shortest =
            pathfinding::prelude::bfs(&maze.entrance(), |&cell| open_around(&maze, cell), |&cell| maze.is_exit(cell));
        for solver in Catalog::default().solvers() {
            let solution = solver.solve(&maze, SearchOptions { order, ..SearchOptions::default() });
            let path = solution.path();
            if path.is_empty() && solver.name() == "wall-follower" {
                continue;
            }
            prop_assert_eq!(path.is_empty(), shortest.is_none(), "{}", solver.name());
            let Some(shortest) = &shortest else { continue };
            prop_assert!(path[0] == maze.entrance() && maze.is_exit(path[path.len() - 1]), "{}", solver.name());
            prop_assert!(path.windows(2).all(|pair| open_around(&maze, pair[0]).contains(&pair[1])));
            prop_assert_eq!(matrix(&solution).matches('2').count(), path.len(), "no cell comes twice");
            if !matches!(solver.name(), "backtrack" | "greedy" | "wall-follower") {
                prop_assert_eq!(path.len(), shortest.len(), "{}", solver.name());
            }
        }
    }

    #[test]
    fn watching_changes_nothing(maze in any_terrain(), options in any_options()) {
        for solver in Catalog::default().solvers() {
            let mut events = Vec::new();
            let quiet = solver.solve(&maze, options);
            let watched = solver.watch(&maze, options, |event| events.push(event));
            let figures = |solution: &Solution| (solution.path().to_vec(), solution.visited(), solution.largest_frontier());
            prop_assert_eq!(figures(&quiet), figures(&watched), "{}", solver.name());
            prop_assert_eq!(matrix(&quiet), matrix(&watched));
            let is_jumped = |&&cell: &&Cell| events.iter().all(|event| event.cell() != Some(cell));
            let jumped = quiet.path().iter().filter(is_jumped).count();
            prop_assert!(jumped == 0 || solver.name() == "jump-point");
            prop_assert_eq!(matrix(&quiet).matches(['2', '3']).count(), quiet.visited() + jumped);
            prop_assert_eq!(events.pop(), Some(quiet.path().last().map_or(Event::Exhausted, |&exit| Event::Found(exit))));
            prop_assert!(events.into_iter().all(Event::is_step));
        }
    }
}

#[test]
fn the_comparison_shows_what_each_solver_is_known_for() {
    let maze: Maze = ".........\n....###..\nS.....#.E\n..#####..\n.........".parse().unwrap();
    let catalog = Catalog::default();
    let table = Vec::from_iter(catalog.solvers().iter().map(|one| SolverStats::of(one, &maze, Default::default())));
    let names: Vec<&str> = catalog.solvers().iter().map(Solver::name).collect();
    assert_eq!(names[6..], ["dijkstra", "jump-point", "wall-follower"]);
    assert_eq!(names[..6], ["backtrack", "bfs", "a-star", "greedy", "bidirectional", "dead-end-fill"]);
    let [backtrack, bfs, a_star, greedy, ..] = &table[..] else { unreachable!() };
    assert_eq!((bfs.path_length, a_star.path_length), (Some(12), Some(12)));
    assert!(backtrack.path_length > bfs.path_length);
    assert!(greedy.visited < bfs.visited && a_star.visited < bfs.visited);
}

#[test]
fn an_added_solver_is_listed_and_cannot_break_playback() {
    let mut catalog = Catalog::default();
    catalog.add_solver(Solver::new("careless", "Breaks every rule", Frontier::Heap, |search| {
        let (first, second, outside) = (Cell::new(1, 1), Cell::new(2, 1), Cell::new(900, 900));
        search.pop(first);
        search.push(first, Some(outside));
        search.push(second, Some(first));
        search.push_with_priority(first, Some(second), 1);
        search.push(Cell::new(0, 0), None);
        search.visit(outside);
        search.visit(second);
        search.visit(second);
        Some([search.path_to(second), vec![outside]].concat())
    }));
    let mut playback = Playback::new(&Maze::classroom(), catalog.solver("Careless").unwrap(), SearchOptions::default());
    assert_eq!((playback.step_count(), playback.solution().path_length()), (3, Some(1)));
    playback.seek(2);
    assert_eq!(playback.sentence(), "down from (1, 1) is open and new: add (2, 1) to the heap");
    assert_eq!(playback.current_line(), None);
}

#[test]
fn an_added_solver_may_declare_its_limits_and_then_they_are_said() {
    let look_round =
        Solver::new("look", "", Frontier::Queue, |search| Some(search.open_around(Cell::new(1, 1)).collect()));
    let (mut maze, mut options): (Maze, _) = ("S..\n...\n..E".parse().unwrap(), SearchOptions::default());
    maze.set_cost(Cell::new(0, 1), 3);
    options.moves = Moves::Eight;
    assert_eq!(look_round.solve(&maze, options).path().len(), 8);
    let look_round = look_round.without_diagonals().ignoring_costs();
    assert_eq!(look_round.solve(&maze, options).path().len(), 4);
    let caveats = look_round.caveats(&maze, options).join("; ");
    assert!(caveats.contains("look cannot move diagonally") && caveats.contains("look ignores costs"), "{caveats}");
}

#[test]
fn an_added_solver_is_not_said_to_follow_rules_of_ours() {
    let mut maze: Maze = "S..\n...\n..E".parse().unwrap();
    maze.set_cost(Cell::new(1, 1), 9);
    let options = SearchOptions { moves: Moves::Octile, ..SearchOptions::default() };
    let mut playback = Playback::new(&maze, &added_dijkstra(), options);
    let sentences = Vec::from_iter((0..playback.step_count()).map(|step| {
        playback.seek(step);
        playback.sentence()
    }));
    assert!(sentences.contains(&"(1, 1) is now reached by way of (0, 1)".to_owned()), "{sentences:?}");

    // It pushes (0, 1) and then (1, 0), which tie, and takes the older.
    let options = SearchOptions { order: "RLDU".parse().unwrap(), ..options };
    let mut playback = Playback::new(&maze, &added_dijkstra(), options);
    playback.seek(5);
    assert_eq!(playback.guess(Cell::new(1, 0)).unwrap_err(), "(1, 0) is not the cell that it takes next");
}

#[test]
fn the_wall_follower_solves_any_maze_without_loops_and_circles_round_an_island() {
    let catalog = Catalog::default();
    let [follower, bfs] = ["wall-follower", "bfs"].map(|name| catalog.solver(name).unwrap());
    for (seed, generator) in (0..).zip(catalog.generators()) {
        let mut maze = generator.generate(GeneratorOptions::new("14x11".parse().unwrap(), Seed(seed))).unwrap();
        for entrance in maze.grid().floor().collect::<Vec<_>>() {
            maze.set_ends(entrance, maze.exits().to_vec()).unwrap();
            assert_eq!(
                follower.solve(&maze, SearchOptions::default()).path(),
                bfs.solve(&maze, SearchOptions::default()).path()
            );
        }
    }
    let mut island =
        Playback::new(&"S....\n.....\n..E..\n.....\n.....".parse().unwrap(), follower, SearchOptions::default());
    island.seek(usize::MAX);
    assert_eq!((island.step(), island.visited(), island.solution().path_length()), (17, 16, None));
    assert!(island.sentence().ends_with("it would only circle, so it gives up"));
    let from_the_open: Maze = ".....\n.....\n..S..\n.....\n....E".parse().unwrap();
    assert!(follower.solve(&from_the_open, SearchOptions::default()).path_length().is_some());
}
