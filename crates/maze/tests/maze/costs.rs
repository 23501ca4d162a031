//! Costs, diagonal moves and heuristics.

use std::f64::consts::SQRT_2;

use proptest::prelude::*;
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_maze::{Catalog, Format, Heuristic, Maze, Moves, ReadOptions, SearchOptions, Weight};

use crate::{any_maze, any_options, any_terrain, seeded, steps_from, writing::read_back};

/// By the `pathfinding` crate, in billionths. With `counts_moves`, every move costs 1.
fn least_cost(maze: &Maze, moves: Moves, counts_moves: bool) -> Option<f64> {
    let billionths = |(next, cost): (Cell, f64)| (next, (if counts_moves { 1.0 } else { cost } * 1e9) as u64);
    let successors = |&cell: &Cell| steps_from(maze, cell, moves).into_iter().map(billionths);
    let found = pathfinding::prelude::dijkstra(&maze.entrance(), successors, |&cell| maze.is_exit(cell));
    found.map(|(_, cost)| cost as f64 / 1e9)
}

fn with_moves(moves: Moves) -> SearchOptions {
    SearchOptions { moves, ..SearchOptions::default() }
}

fn check_every_solver(maze: &Maze, options: SearchOptions) -> Result<(), TestCaseError> {
    for solver in Catalog::default().solvers() {
        let (name, solution, caveats) = (solver.name(), solver.solve(maze, options), solver.caveats(maze, options));
        let says = |words: &str| caveats.iter().any(|caveat| caveat.contains(words));
        let moves = if says("cannot move diagonally") { Moves::Four } else { options.moves };
        let (path, least) = (solution.path(), least_cost(maze, moves, false));
        let Some(cost) = solution.path_cost().map(|cost| cost.to_f64()) else {
            prop_assert!(least.is_none() || says("can miss a path"), "{name}");
            continue;
        };
        let step = |pair: &[Cell]| steps_from(maze, pair[0], moves).into_iter().find(|&(next, _)| next == pair[1]);
        let walked: Option<f64> = path.windows(2).map(|pair| Some(step(pair)?.1)).sum();
        prop_assert!(walked.is_some_and(|walked| (walked - cost).abs() < 1e-6), "{name}: {walked:?} for {cost}");
        prop_assert!(path[0] == maze.entrance() && maze.is_exit(path[path.len() - 1]), "{name}");

        let least = least.unwrap();
        if !matches!(name, "backtrack" | "greedy" | "wall-follower") && !says("may not be the cheapest") {
            prop_assert!((cost - least).abs() < 1e-6, "{name}: {cost} for {least}");
        }
        match name {
            "dijkstra" => prop_assert_eq!(&caveats, &[""; 0]),
            "a-star" if options.heuristic.is_none() => {
                prop_assert_eq!(says("overestimates"), options.weight > Weight::default());
                prop_assert!(cost <= least * options.weight.to_f64().max(1.0) + 1e-6);
            }
            "bfs" | "bidirectional" | "dead-end-fill" => {
                prop_assert_eq!(solution.path_length().map(|moves| moves as f64), least_cost(maze, moves, true));
            }
            "jump-point" => prop_assert_eq!(caveats.is_empty(), !maze.has_costs()),
            _ => {}
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(700))]

    #[test]
    fn on_weighted_mazes_a_solver_matches_the_pathfinding_crate_or_says_why_not(maze in any_terrain(), options in any_options()) {
        check_every_solver(&maze, options)?;
    }

    #[test]
    fn on_plain_mazes_a_solver_matches_the_pathfinding_crate_or_says_why_not(maze in any_maze(), options in any_options()) {
        check_every_solver(&maze, options)?;
    }

    #[test]
    fn a_weighted_maze_opens_again_from_text_and_png_and_any_other_format_says_what_is_lost(maze in any_terrain()) {
        for &format in Format::ALL.iter().filter(|_| maze.has_costs()) {
            let mut bytes = Vec::new();
            maze.write(&mut bytes, format).unwrap();
            let read = read_back(&bytes, &maze);
            let is_whole = matches!(format, Format::Drawn | Format::Png);
            prop_assert_eq!((read == maze, maze.lost_in(format).is_none()), (is_whole, is_whole));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// A jump reads up to 64 cells at a time.
    #[test]
    fn long_jumps_find_the_cheapest_path(
        is_wide: bool,
        cells in prop::collection::vec((0..200_u16, 0..6_u16), 2..40),
        moves in prop::sample::select(&[Moves::Four, Moves::Eight, Moves::Octile]),
    ) {
        let cell = |&(along, across): &(u16, u16)| if is_wide { Cell::new(across, along) } else { Cell::new(along, across) };
        let mut grid = Grid::open(if is_wide { Size::new(200, 6) } else { Size::new(6, 200) }.unwrap());
        cells[2..].iter().filter(|wall| !cells[..2].contains(wall)).for_each(|wall| grid.set_wall(cell(wall), true));
        let maze = Maze::new(grid, cell(&cells[0]), [cell(&cells[1])]).unwrap();
        let cost = |name| Catalog::default().solver(name).unwrap().solve(&maze, with_moves(moves)).path_cost();
        prop_assert_eq!(cost("jump-point"), cost("dijkstra"));
    }
}

#[test]
fn eight_moves_squeeze_between_walls_and_octile_ones_cut_no_corner() {
    let cost = |drawing: &str, moves| {
        let solution = Catalog::default().solver("a-star").unwrap().solve(&drawing.parse().unwrap(), with_moves(moves));
        solution.path_cost().map(|cost| (cost.to_f64() * 1e6).round() / 1e6)
    };
    let all = |drawing| [Moves::Four, Moves::Eight, Moves::Octile].map(|moves| cost(drawing, moves));
    assert_eq!(all("S#\n#E"), [None, Some(1.0), None]);
    assert_eq!(all("S#\n.E"), [Some(2.0), Some(1.0), Some(2.0)]);
    assert_eq!(all("S.\n.E"), [Some(2.0), Some(1.0), Some((SQRT_2 * 1e6).round() / 1e6)]);
}

#[test]
fn a_star_says_exactly_when_its_heuristic_can_be_too_high() {
    use Heuristic::{Chebyshev, Euclidean, Manhattan, Octile, Zero};
    let a_star = Catalog::default().solver("a-star").unwrap().clone();
    for (moves, too_high) in
        [(Moves::Four, &[][..]), (Moves::Eight, &[Manhattan, Octile, Euclidean]), (Moves::Octile, &[Manhattan])]
    {
        for heuristic in [Manhattan, Octile, Euclidean, Chebyshev, Zero] {
            let mut options = with_moves(moves);
            options.heuristic = Some(heuristic);
            assert_eq!(a_star.caveats(&Maze::classroom(), options).len(), usize::from(too_high.contains(&heuristic)));
        }
    }
}

#[test]
fn costs_are_read_however_they_are_typed_and_only_when_asked_for() {
    let mut options = ReadOptions::default();
    options.costs = true;
    let read = |text: &str| Maze::read(text.as_bytes(), &options).map_err(|error| error.to_string());
    let maze: Maze = "# digits are costs\nS.8\n.#E".parse().unwrap();
    assert_eq!(maze.size().cells().map(|cell| maze.cost(cell)).collect::<Vec<_>>(), [1, 1, 8, 1, 1, 1]);
    for text in [
        "1 1 8\n1 0 1",
        "\u{feff}My terrain\r\n1,1,8\r\n\r\n1,#,1\r\nThe end\r\n",
        "118\n101",
        "  S  1  8\n  1  #  E",
        "1\t1\t8\n1\t0\t1\n",
        "grid = [[1, 1, 8], [1, 0, 1]]",
        "int grid[2][3] = {\n  {1, 1, 8}, // the top\n  {1, 0, 1}\n};",
        "\"1\";\"1\";\"8\"\n\"1\";\"0\";\"1\"",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&maze), "{text}");
    }
    for (text, fault) in [
        ("1 1 8\n1 12 1", "line 2: \"12\" at character 3"),
        ("1 1.5\n1 1", "line 1"),
        ("1 1 8\n1 1", "line 2: this row has 2 cells"),
        ("1 1\n1 -1", "line 2"),
        ("# digits are costs; exit 9,9\n1 1", "off the grid"),
    ] {
        assert!(read(text).is_err_and(|error| error.contains(fault)), "{text}: {:?}", read(text));
    }
    assert_eq!("2 2 3\n0 1 0".parse::<Maze>().unwrap(), "S..\n.#E".parse().unwrap());
    assert!("1 1 8\n1 9 1\n1 1 1".parse::<Maze>().unwrap_err().to_string().contains("--costs"));
}
