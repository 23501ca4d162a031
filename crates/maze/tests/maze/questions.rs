//! A file is read in the one way that fits it, or the user is asked, and the flags of each answer settle it.

use std::collections::BTreeSet;

use pathfinding::prelude::bfs_reach;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tailchaser_common::seed::Seed;
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_maze::{Catalog, GeneratorOptions, Maze, ReadOptions};

use crate::open_around;

const OPEN: &str = "0 0 0 0\n1 1 0 1\n0 0 0 0";

fn with_flags(mut options: ReadOptions, flags: &str) -> ReadOptions {
    for pair in Vec::from_iter(flags.split_whitespace()).chunks(2) {
        match *pair {
            ["--grid", number] => options.grid = Some(number.parse().unwrap()),
            ["--wall", symbols] => options.wall = Some(symbols.into()),
            ["--start", cell] => assert_eq!(options.entrance.replace(cell.parse().unwrap()), None),
            ["--goal", cell] => options.exits.push(cell.parse().unwrap()),
            _ => panic!("{flags}"),
        }
    }
    options
}

/// The flags that a question lists.
pub fn listed(message: &str) -> Vec<&str> {
    message.lines().skip(1).map(|line| line.rsplit_once(": ").unwrap().1).collect()
}

/// The maze, or the maze that each listed set of flags gives with no further question.
pub fn readings(bytes: &[u8]) -> Vec<Maze> {
    let text = String::from_utf8_lossy(bytes);
    let error = match Maze::read(bytes, &ReadOptions::default()) {
        Ok(maze) => return vec![maze],
        Err(error) => error,
    };
    assert!(error.is_question(), "{error}\n{text}");
    let answered = |line: &str| {
        let options = with_flags(ReadOptions::default(), line.rsplit_once(": ").unwrap().1);
        let maze = Maze::read(bytes, &options).unwrap_or_else(|again| panic!("{error}\n{again}\n{text}"));
        assert!(line.contains(&format!("{} cells", maze.size())), "{line}");
        assert!(line.contains(&format!("from {}", maze.entrance())), "{line}");
        maze
    };
    error.to_string().lines().skip(1).map(answered).collect()
}

pub fn has_path(maze: &Maze) -> bool {
    bfs_reach(maze.entrance(), |&cell| open_around(maze, cell)).any(|cell| maze.is_exit(cell))
}

/// A maze of rooms or of scattered walls, with a path between two cells anywhere in it.
fn random_maze(random: &mut StdRng) -> Maze {
    loop {
        let (width, height) = (random.random_range(4..14), random.random_range(4..14));
        let height = if random.random_bool(0.3) { width } else { height };
        let mut grid = Grid::open(Size::new(width, height).unwrap());
        grid.size().cells().for_each(|cell| grid.set_wall(cell, random.random_bool(0.3)));
        if random.random_bool(0.5) {
            let (size, seed) = (Size::new(width | 1, height | 1).unwrap(), Seed(random.random()));
            grid = Catalog::default()
                .generator("prim")
                .unwrap()
                .generate(GeneratorOptions { loop_percent: 10, ..GeneratorOptions::new(size, seed) })
                .unwrap()
                .grid()
                .clone();
        }
        let floor = Vec::from_iter(grid.floor());
        let [entrance, exit] = [(); 2].map(|()| *floor.choose(random).unwrap());
        let maze = Maze::new(grid, entrance, [exit]).unwrap();
        if entrance != exit && has_path(&maze) && maze.grid().walls().count() > 1 {
            return maze;
        }
    }
}

fn rows(maze: &Maze, between: &str, symbol: impl Fn(Cell, bool) -> &'static str) -> String {
    let cells = Vec::from_iter(maze.size().cells().map(|cell| symbol(cell, maze.grid().is_wall(cell))));
    cells.chunks(maze.size().width().into()).map(|row| row.join(between) + "\n").collect()
}

fn saved(text: &str, random: &mut StdRng) -> Vec<u8> {
    let forms = [text.into(), text.trim_end().into(), format!("\u{feff}{}", text.replace('\n', "\r\n"))];
    forms.choose(random).unwrap().clone().into_bytes()
}

#[test]
fn ends_beside_a_grid_are_read_under_the_one_convention_that_fits_or_asked_about() {
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..1500 {
        let maze = random_maze(&mut random);
        let is_closed = maze.grid().floor().all(|cell| cell.column > 0 && cell.column + 1 < maze.size().width());
        let legends =
            [("1", "0", " "), ("1", "0", ""), ("1", "0", ","), ("#", ".", ""), ("#", ".", " "), ("*", " ", "")];
        let &(wall, open, between) = legends[..5 + usize::from(is_closed)].choose(&mut random).unwrap();
        let grid = rows(&maze, between, |_, is_wall| if is_wall { wall } else { open });
        let (base, row_first) = (random.random_range(0..2), random.random_bool(0.5));
        let ordered = |[row, column]: [u16; 2]| if row_first { [row, column] } else { [column, row] };
        let pairs = [maze.entrance(), maze.exits()[0]].map(|end| ordered([end.row + base, end.column + base]));
        let [start, goal] = pairs.map(|[one, other]| format!("{one} {other}"));
        let [one, other] = ordered([maze.size().height(), maze.size().width()]);
        let size = if one == other && random.random_bool(0.5) { one.to_string() } else { format!("{one} {other}") };
        let layouts = [
            format!("{size}\n{start}\n{goal}\n{grid}"),
            format!("{size}\n{start} {goal}\n{grid}"),
            format!("{size}\n{grid}{start} {goal}\n"),
            format!("{size}\n\n{grid}\n{start}\n{goal}\n"),
            format!("1\n{size}\n{grid}{start} {goal}\n"),
            format!("{grid}start = ({start})\ngoal = ({goal})\n"),
        ];
        let text = layouts.choose(&mut random).unwrap();

        let under = |(base, first): (u16, usize)| {
            let cell = |pair: [u16; 2]| Cell::new(pair[first].wrapping_sub(base), pair[1 - first].wrapping_sub(base));
            Some(pairs.map(cell)).filter(|ends| ends.iter().all(|&end| !maze.grid().is_wall(end)))
        };
        let fitting = BTreeSet::from_iter([(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter_map(under));
        let read = readings(&saved(text, &mut random));
        assert!(read.contains(&maze) && (fitting.len() > 1 || read.len() == 1), "{text}");
    }
}

#[test]
fn a_grid_in_which_1_is_open_is_never_read_with_1_as_the_wall() {
    let mut random = StdRng::seed_from_u64(2);
    for _ in 0..1500 {
        let mut maze = random_maze(&mut random);
        let (width, height) = (maze.size().width(), maze.size().height());
        let is_closed = maze.grid().floor().all(|cell| cell.column > 0 && cell.row > 0);
        let (first, last) = (maze.grid().floor().next().unwrap(), maze.grid().floor().last().unwrap());
        let ends = if is_closed { [first, last] } else { [Cell::new(0, 0), Cell::new(height - 1, width - 1)] };
        if maze.set_ends(ends[0], [ends[1]]).is_err() || !has_path(&maze) {
            continue;
        }
        let is_edge = |cell: &Cell| cell.row.is_multiple_of(height - 1) || cell.column.is_multiple_of(width - 1);
        // A ring of 1 with few gaps is an outer wall, as far as anyone can tell.
        if maze.grid().walls().filter(is_edge).count() > 2 {
            let grid =
                rows(&maze, ["", " "].choose(&mut random).unwrap(), |_, is_wall| if is_wall { "0" } else { "1" });
            let text = format!("{height} {width}\n{grid}");
            assert!(readings(&saved(&text, &mut random)).contains(&maze), "{text}");
        }
    }
}

#[test]
fn marks_are_read_in_each_convention_and_each_of_several_mazes_is_offered() {
    let mut random = StdRng::seed_from_u64(3);
    let marked = |maze: &Maze, [wall, open, entrance, exit]: [&'static str; 4], between| {
        let grid = rows(maze, between, |cell, is_wall| match is_wall {
            true => wall,
            _ if cell == maze.entrance() => entrance,
            _ if maze.is_exit(cell) => exit,
            _ => open,
        });
        format!("{} {}\n{grid}", maze.size().height(), maze.size().width())
    };
    for _ in 0..200 {
        let mazes = [(); 3].map(|()| random_maze(&mut random));
        let between = ["", " "].choose(&mut random).unwrap();
        for legend in [["#", ".", "S", "T"], ["H", "F", "S", "G"]] {
            let text = marked(&mazes[0], legend, between);
            assert_eq!(readings(&saved(&text, &mut random)), mazes[..1], "{text}");
        }
        let text = marked(&mazes[0], ["1", "0", "2", "3"], between);
        assert!(readings(text.as_bytes()).contains(&mazes[0]), "{text}");
        let legend = *[["#", ".", "S", "E"], ["1", "0", "S", "E"]].choose(&mut random).unwrap();
        let cases = mazes.each_ref().map(|maze| marked(maze, legend, between));
        let text = format!("3\n{}", cases.join(["", "\n", "Next case\n"].choose(&mut random).unwrap()));
        let read = readings(&saved(&text, &mut random));
        assert!(mazes.iter().all(|maze| read.contains(maze)), "{text}");
    }
}

#[test]
fn a_question_lists_each_reading_with_its_flags() {
    for (text, flags) in [
        ("1 0 0\n1 1 0\n0 1 1", &["--wall 1", "--wall 0"][..]),
        ("1 1 1 1 1\n1 0 0 1 0\n1 0 0 1 1\n1 1 1 1 1", &["--wall 1", "--wall 0"]),
        ("0000000\n0111110\n0100010\n0111010\n0000000", &["--wall 1", "--wall 0"]),
        (&format!("{OPEN}\nstart = [2, 0], goal = [0, 2]"), &["--start 2,0 --goal 0,2", "--start 0,2 --goal 2,0"]),
        (&format!("{OPEN}\nstart: 9,9"), &["--start 0,0 --goal 2,3"]),
        (&format!("3 4\n1 1\n{OPEN}"), &["--start 0,0 --goal 2,3"]),
        (&format!("{OPEN}\n7 0"), &["--start 0,0 --goal 2,3"]),
        ("[[0,0,0],\n[0,1,0],\n[0,0,0]]\nstart_row = 2\nstart_col = 0", &["--start 0,0 --goal 2,2"]),
        ("   Exit\n### ###\n#     #\n### ###\n  Start", &["--start 0,3 --goal 2,3"]),
        ("1 1 1 1 1\n1 0 0 2 1\n1 0 0 0 1\n1 1 1 1 1", &["--start 1,3 --goal 2,3", "--start 1,1 --goal 1,3"]),
        ("1 1 1 1 1\n1 0 0 2 1\n1 2 0 0 1\n1 1 1 1 1", &["--start 1,3 --goal 2,1", "--start 2,1 --goal 1,3"]),
        ("## ##\n#   #\n# S #\n## ##", &["--start 2,2 --goal 0,2", "--start 2,2 --goal 3,2"]),
        ("S,,X,E\n,,X,\n,,,\n", &["--grid 1", "--grid 2"]),
        (",,,,\n,S,,X,\n,,,X,\n,X,,,E\n", &["--grid 1", "--grid 2"]),
        ("S.#\n..#\n#.E\n\nS##\n...\n##E", &["--grid 1", "--grid 2"]),
    ] {
        assert_eq!(listed(&text.parse::<Maze>().expect_err(text).to_string()), flags, "{text}");
        assert_eq!(readings(text.as_bytes()).len(), flags.len());
    }
    assert_eq!(readings(b"S,,X,E\n,,X,\n,,,\n")[1], "S.#E\n..#.\n....".parse().unwrap());
}

#[test]
fn what_fits_one_reading_is_not_asked_about() {
    for (text, meant) in [
        (&*format!("Maze 1\n3 4\n{OPEN}\nDue on 1 May"), "S...\n##.#\n...E"),
        (&format!("{OPEN}\nstart = [2, 0], goal = [0, 3]"), "...E\n##.#\nS..."),
        (&format!("{OPEN}\n3 3 1 4"), "...E\n##.#\n..S."),
        ("0 1 0 0\n1 0 0 0\n0 0 0 0", "S#..\n#...\n...E"),
        ("1 0 1 1 1\n1 0 1 0 1\n1 0 1 0 1\n1 1 1 0 1", "#S###\n#.#.#\n#.#.#\n###E#"),
        ("1 1 1 1 1\n1 0 0 0 0\n1 0 1 0 1\n1 1 1 1 1", "#####\n#S...\n#.#E#\n#####"),
        ("#####\n#..F#\n#.#.#\n....#\n#####", "#####\n#..E#\n#.#.#\nS...#\n#####"),
        ("SFFF\nFHFH\nFFFH\nHFFG", "S...\n.#.#\n...#\n#..E"),
        (" 00000\n   0 0\n0    0\n0000  ", "S#####\n...#.#\n#....#\n####.E"),
        ("0 0\n0 0\n2 2", "S.\n..\n.E"),
        ("1\n2\n2", "#\nS\nE"),
        ("2 2 0\n2 0 0\n0 0 1\n0 0 0", "S..\n...\n..#\n..E"),
        ("[[0,0,0,0],\n[1,1,0,1],\n[0,0,0,0]]\n2,0\n0,3", "...E\n##.#\nS..."),
        (&format!("{OPEN}\nGo from (2, 0) to (0, 3)."), "...E\n##.#\nS..."),
        ("2\n2\n0\n1", "S\n.\nE\n#"),
        ("2 3 9\nS.#\n..E", "S.#\n..E"),
    ] {
        assert_eq!(text.parse::<Maze>().expect(text), meant.parse().unwrap(), "{text}");
    }
}

#[test]
fn no_row_is_dropped_for_looking_like_a_word() {
    for (text, wall) in [("SFFF\nFHFH\nFFFH\nHFFG", "H"), ("SOOO\nOWOW\nOOOW\nWOOE", "W")] {
        let read = Maze::read(text.as_bytes(), &with_flags(ReadOptions::default(), &format!("--wall {wall}")));
        assert_eq!(read.unwrap(), "S...\n.#.#\n...#\n#..E".parse().unwrap());
    }
}

#[test]
fn a_maze_of_over_a_million_cells_is_asked_about_too() {
    let text = format!("1{}\n", "0".repeat(1099)).repeat(999) + &"1".repeat(1100);
    assert_eq!(listed(&text.parse::<Maze>().unwrap_err().to_string()), ["--wall 1", "--wall 0"]);
}

#[test]
fn ends_under_names_that_we_do_not_know_are_asked_about() {
    let grid = "....\n.#.#\n....\n";
    let sides =
        ["A = (0, 3)\nB = (1, 0)", "rat: 0 3\ncheese: 1 0", "start, end = (0, 3), (1, 0)", "0 3 start\n1 0 end"];
    for side in sides.into_iter().chain(["start (0,3)\ngoals (1,0) (2,3)", "init = [0, 3]\ngoal = [1, 0]"]) {
        let error = format!("{grid}{side}").parse::<Maze>().unwrap_err();
        assert!(error.is_question() && error.to_string().contains("may give ends"), "{side}: {error}");
    }
    for side in ["rows and columns: 3, 4", "bfs: path length 4 from 0,3 to 1,0; cells visited 7; largest queue 2"] {
        assert_eq!(format!("{grid}{side}").parse::<Maze>().unwrap(), grid.parse().unwrap());
    }
}

#[test]
fn one_side_and_both_ends_may_share_a_line() {
    let maze: Maze = "4 0 3 3 1\n....\n.#.#\n....\n....".parse().unwrap();
    assert_eq!(maze, "...S\n.#.#\n....\n.E..".parse().unwrap());
}

#[test]
fn a_small_matrix_that_is_blocked_unless_1_is_open_is_asked_about() {
    let error = "1 1 1 E\n1 0 1 1\n1 S 1 0\n0 1 1 0".parse::<Maze>().unwrap_err();
    assert!(error.is_question() && error.to_string().contains("--wall 0"), "{error}");
}

#[test]
fn an_empty_row_among_empty_cells_is_asked_about() {
    let error = "#,#,#,#\n#,S,,#\n,,,\n#,,E,#\n#,#,#,#".parse::<Maze>().unwrap_err();
    assert!(error.is_question() && error.to_string().contains("line 3"), "{error}");
}

#[test]
fn a_lake_needs_only_one_frozen_cell() {
    assert_eq!("SF\nHG".parse::<Maze>().unwrap(), "S.\n#E".parse().unwrap());
}
