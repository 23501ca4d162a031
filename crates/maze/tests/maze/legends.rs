//! Mazes in other people's symbols and lines.

use proptest::prelude::*;
use tailchaser_common::seed::Seed;
use tailchaser_grid::{Cell, Direction, Size};
use tailchaser_maze::{Catalog, GeneratorOptions, Maze, ParsedMaze, ReadOptions, ReadPurpose, SymbolGrid};

use crate::{questions::readings, seeded};

/// Wall, passage, entrance and exit.
const CONVENTIONS: [&str; 12] =
    ["# SE", "#.AB", "█ SF", "% P.", "X.se", "x SG", "* SG", "#-SE", "+.SE", "0 SE", "XOAB", "⬛⬜🐭🧀"];

fn reading(text: &str, options: &ReadOptions) -> Result<ParsedMaze, String> {
    let grid = SymbolGrid::read(text.as_bytes(), options, ReadPurpose::Maze);
    grid.and_then(|grid| grid.parse()).map_err(|error| format!("{error}\n{text}"))
}

fn usually(text: &str) -> ParsedMaze {
    reading(text, &ReadOptions::default()).unwrap()
}

/// A maze of rooms, with its ends in two of them.
fn rooms() -> impl Strategy<Value = Maze> {
    (3..9_usize, 3..9_usize, any::<u64>()).prop_map(|(across, down, seed)| {
        let size = Size::new(2 * across + 1, 2 * down + 1).unwrap();
        let mut maze =
            Catalog::default().generator("prim").unwrap().generate(GeneratorOptions::new(size, Seed(seed))).unwrap();
        maze.set_ends(Cell::new(size.height() - 2, 1), [Cell::new(1, size.width() - 2)]).unwrap();
        maze
    })
}

/// In one of the ways in which a table of symbols is written.
fn tabled(maze: &Maze, legend: &[char], form: usize) -> String {
    let symbol = |cell| match (cell == maze.entrance(), maze.is_exit(cell)) {
        (true, _) => legend[2],
        (_, true) => legend[3],
        _ => legend[usize::from(!maze.grid().is_wall(cell))],
    };
    let (cell, between, row, whole) = [
        ("{}", "", "{}", "{}"),
        ("{}", " ", "{}", "Week 3 maze\n\n{}\n"),
        ("{}", ",", "{}", "{}"),
        ("{}", "\t", "{}", "{}\n\n"),
        ("{}", "", "    \"{}\",", "maze = [\n{}\n]"),
        ("'{}'", ", ", "  {{}},", "char maze[][] = {\n{}\n};"),
    ][form];
    let line = |number| {
        let cells =
            (0..maze.size().width()).map(|column| cell.replace("{}", &symbol(Cell::new(number, column)).to_string()));
        row.replace("{}", &cells.collect::<Vec<_>>().join(between))
    };
    whole.replace("{}", &(0..maze.size().height()).map(line).collect::<Vec<_>>().join("\n"))
}

/// With rooms of this many characters across and lines down. Box characters need no line for a room.
fn lined(maze: &Maze, style: &str, across: usize, down: usize) -> String {
    let is_wall = |cell: Option<Cell>| cell.is_some_and(|cell| maze.grid().is_wall(cell));
    let mut text = String::new();
    for row in 0..maze.size().height() {
        let (has_posts, mut line) = (row % 2 == 0, String::new());
        for cell in (0..maze.size().width()).map(|column| Cell::new(row, column)) {
            let arm = |way| is_wall(maze.size().neighbour(cell, way));
            let arms = Direction::ALL.into_iter().rev().fold(0, |arms, way| 2 * arms + usize::from(arm(way)));
            let drawn = match (style, has_posts, cell.column % 2 == 0) {
                ("_", true, true) => {
                    if arm(Direction::Up) {
                        '|'
                    } else {
                        ' '
                    }
                }
                ("box", true, true) => "·╵╷│╴┘┐┤╶└┌├─┴┬┼".chars().nth(arms).unwrap(),
                (_, true, true) => style.chars().next().unwrap(),
                _ if !is_wall(Some(cell)) => ' ',
                ("box", ..) => {
                    if has_posts {
                        '─'
                    } else {
                        '│'
                    }
                }
                (_, false, _) => '|',
                _ => {
                    if style == "_" {
                        '_'
                    } else {
                        '-'
                    }
                }
            };
            line.extend(std::iter::repeat_n(drawn, if cell.column % 2 == 0 { 1 } else { across }));
        }
        text += &format!("{}\n", line.trim_end()).repeat(if has_posts { 1 } else { down });
    }
    text
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_maze_in_any_convention_reads_back_without_a_question(maze in rooms(), legend in prop::sample::select(&CONVENTIONS[..]), form in 0..6_usize) {
        let text = tabled(&maze, &Vec::from_iter(legend.chars()), form);
        prop_assert_eq!(reading(&text, &ReadOptions::default()).map(|read| read.maze), Ok(maze), "{}", text);
    }

    #[test]
    fn a_maze_in_any_symbols_reads_back_once_they_are_named(
        maze in rooms(),
        legend in prop::sample::subsequence(Vec::from_iter("#X*+@$~^!?.-_01245SE█▒●".chars()), 4).prop_shuffle(),
        form in 0..6_usize,
    ) {
        let (text, mut options) = (tabled(&maze, &legend, form), ReadOptions::default());
        [options.wall, options.entrance_mark, options.exit_marks] = [0, 2, 3].map(|index| Some(legend[index].to_string()));
        prop_assert_eq!(reading(&text, &options).map(|read| read.maze), Ok(maze), "{}", text);
    }

    #[test]
    fn a_line_drawing_with_rooms_of_any_size_reads_back(
        maze in rooms(),
        style in prop::sample::select(&["+", "o", "_", "box"][..]),
        across in 1..5_usize,
        down in 0..3_usize,
    ) {
        let text = lined(&maze, style, across, down + usize::from(style.len() == 1 && style != "_"));
        let read = reading(&format!("My maze\n\n{text}"), &ReadOptions::default());
        prop_assert_eq!(read.map(|read| read.maze.grid().clone()), Ok(maze.grid().clone()), "{}", text);
    }
}

#[test]
fn a_contest_maze_runs_from_the_bottom_left_to_the_middle_in_each_of_its_files() {
    let maze = Catalog::default()
        .generator("prim")
        .unwrap()
        .generate(GeneratorOptions::new("33".parse().unwrap(), Seed(1)))
        .unwrap();
    let walls = |x: u16, y: u16| {
        [Direction::Up, Direction::Right, Direction::Down, Direction::Left].map(|side| {
            u8::from(maze.grid().is_wall(maze.size().neighbour(Cell::new(31 - 2 * y, 2 * x + 1), side).unwrap()))
        })
    };
    let rooms = || (0..16).flat_map(|x| (0..16).map(move |y| (x, y, walls(x, y))));
    let bits = rooms().map(|(.., [north, east, south, west])| north | east << 1 | south << 2 | west << 3).collect();
    let numbers: String = rooms()
        .map(|(x, y, [north, east, south, west])| format!("{x} {y} {north} {east} {south} {west}\r\n"))
        .collect();
    let centre = [[15, 15], [15, 17], [17, 15], [17, 17]].map(Cell::from);
    let expected = Maze::new(maze.grid().clone(), Cell::new(31, 1), centre).unwrap();
    for bytes in [bits, numbers.into_bytes(), lined(&maze, "o", 3, 1).into_bytes()] {
        assert_eq!(Maze::read(&bytes[..], &ReadOptions::default()).unwrap(), expected);
    }
}

#[test]
fn cells_pasted_from_a_spreadsheet_keep_their_empty_ones() {
    let read = usually("S\t\t\tX\t\n\tX\t\tX\t\n\tX\t\t\t\n\tX\tX\tX\t\n\t\t\t\tE\n");
    assert_eq!(read.maze, "S..#.\n.#.#.\n.#...\n.###.\n....E".parse().unwrap());
    assert_eq!(
        read.description,
        "a matrix of 5x5 cells, with wall X, passage blank, entrance S, exit E; from 0,0 to 4,4"
    );
}

#[test]
fn a_row_with_the_only_mark_is_no_title() {
    assert_eq!(usually(" # #B\n #   ##\nA  # ##").maze, ".#.#E..\n.#...##\nS..#.##".parse().unwrap());
}

#[test]
fn a_symbol_that_no_legend_knows_is_refused_with_the_flags_that_name_it() {
    let (text, mut options) = ("#####\n#r.c#\n#####", ReadOptions::default());
    assert!(reading(text, &options).unwrap_err().contains("--wall, --entrance and --exit"));
    (options.entrance_mark, options.exit_marks) = (Some("c".into()), Some("r".into()));
    assert_eq!(reading(text, &options).unwrap().maze, "#####\n#E.S#\n#####".parse().unwrap());
    options.wall = Some("X".into());
    assert!(reading(text, &options).unwrap_err().starts_with("it has no \"X\""));
    let other_encoding = Maze::read(&b"1\xa3\xac1\n1\xa3\xac0"[..], &ReadOptions::default());
    assert_eq!(other_encoding.unwrap_err().to_string(), "line 1: it is not UTF-8 text; save it as UTF-8");
}

#[test]
fn walls_of_x_may_be_in_either_case() {
    assert_eq!("xxxx\nXS.X\nX.EX".parse::<Maze>().unwrap(), "####\n#S.#\n#.E#".parse().unwrap());
}

#[test]
fn what_only_looks_like_ends_headings_or_a_contest_is_not_taken_for_them() {
    let read = |text: &str| text.parse::<Maze>().unwrap();
    let square = "1 1 1 1\n1 0 0 1\n1 0 0 1\n1 1 1 1";
    assert_eq!(read(&format!("Assignment (source: 2.1), due at the end 1/2\n{square}")), read(square));
    assert_eq!(readings(b"0 0 0\n0 1 0\n1 2 3")[0], read("...\n.#.\n#SE"));
    assert_eq!(read("# digits are costs\nE87S").size().to_string(), "4x1");
    assert_eq!(read("S E"), read("S.E"));
    assert_eq!(read("E### \n  S  "), read("E###\n..S."));
    let hall = format!("+-+-+-+-+\n{}|       |\n+-+-+-+-+", "|       |\n+ + + + +\n".repeat(3));
    assert_eq!(read(&hall).entrance(), [1, 1].into());
}
