use proptest::prelude::*;
use tailchaser_common::seed::Seed;
use tailchaser_grid::Cell;
use tailchaser_maze::{Catalog, Event, Frontier, Maze, Moves, Order, Playback, SearchOptions, Solution, Solver};

use crate::{any_maze, any_options, any_order, any_terrain, open_around, seeded};

fn matrix(solution: &Solution) -> String {
    let mut bytes = Vec::new();
    solution.write_matrix(&mut bytes, ' ').unwrap();
    String::from_utf8(bytes).unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn paths_are_legal_and_agree_with_the_pathfinding_crate(maze in any_maze(), order in any_order()) {
        let shortest =
            pathfinding::prelude::bfs(&maze.entrance(), |&cell| open_around(&maze, cell), |&cell| maze.is_exit(cell));
        for solver in Catalog::default().solvers() {
            let solution = solver.solve(&maze, order);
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
            let quiet = solver.solve_with(&maze, options);
            let watched = solver.watch_with(&maze, options, |event| events.push(event));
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
    let table = Catalog::default().compare(&maze, Order::default());
    let names: Vec<&str> = table.iter().map(|row| row.solver.as_str()).collect();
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
    let mut playback = Playback::new(&Maze::classroom(), catalog.solver("Careless").unwrap(), Order::default());
    assert_eq!((playback.step_count(), playback.solution().path_length()), (3, Some(1)));
    playback.seek(2);
    assert_eq!(playback.sentence(), "down from (1, 1) is open and new: add (2, 1) to the heap");
    assert_eq!(playback.lit_line(), None);
}

#[test]
fn an_added_solver_keeps_to_four_moves_and_that_is_said() {
    let look_round =
        Solver::new("look", "", Frontier::Queue, |search| Some(search.open_around(Cell::new(1, 1)).collect()));
    let (mut maze, mut options): (Maze, _) = ("S..\n...\n..E".parse().unwrap(), SearchOptions::default());
    maze.set_cost(Cell::new(0, 1), 3);
    options.moves = Moves::Eight;
    assert_eq!(look_round.solve_with(&maze, options).path().len(), 4);
    let caveats = look_round.caveats(&maze, options).join("; ");
    assert!(caveats.contains("look cannot move diagonally") && caveats.contains("look ignores costs"), "{caveats}");
}

#[test]
fn the_wall_follower_solves_any_maze_without_loops_and_circles_round_an_island() {
    let catalog = Catalog::default();
    let [follower, bfs] = ["wall-follower", "bfs"].map(|name| catalog.solver(name).unwrap());
    for (seed, generator) in (0..).zip(catalog.generators()) {
        let mut maze = generator.generate("14x11".parse().unwrap(), Seed(seed), 0).unwrap();
        for entrance in maze.grid().floor().collect::<Vec<_>>() {
            maze.set_ends(entrance, maze.exits().to_vec()).unwrap();
            assert_eq!(follower.solve(&maze, Order::default()).path(), bfs.solve(&maze, Order::default()).path());
        }
    }
    let mut island = Playback::new(&"S....\n.....\n..E..\n.....\n.....".parse().unwrap(), follower, Order::default());
    island.seek(usize::MAX);
    assert_eq!((island.step(), island.visited(), island.solution().path_length()), (17, 16, None));
    assert!(island.sentence().ends_with("it would only circle, so it gives up"));
    let from_the_open: Maze = ".....\n.....\n..S..\n.....\n....E".parse().unwrap();
    assert!(follower.solve(&from_the_open, Order::default()).path_length().is_some());
}
