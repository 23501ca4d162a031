use proptest::prelude::*;
use tailchaser_grid::Cell;
use tailchaser_maze::{Format, Maze, ParsedMaze, ReadOptions, ReadPurpose, SymbolGrid};

use crate::{any_maze, seeded};

const ROWS: [&str; 6] = ["111111", "101011", "101001", "100011", "101001", "111111"];
const DRAWN: &str = "######\n#S# ##\n# #  #\n#   ##\n# # E#\n######\n";
const ODD_ROWS: [&str; 8] = ["XXXXX", "xxxxx", "XX.XX", "XEXEX", "XXX##", "*****", "|---|", "11111"];
const MOUSE: &str = "o---o---o\n| G   G |\no   o---o\n| S     |\no---o---o\n";

/// The classroom maze, with `cell` and `row` as patterns in which `_` stands for the contents.
fn typed(cell: &str, between_cells: &str, row: &str, between_rows: &str) -> String {
    let cells = |digits: &str| digits.chars().map(|digit| cell.replace('_', &digit.to_string())).collect::<Vec<_>>();
    ROWS.map(|digits| row.replace('_', &cells(digits).join(between_cells))).join(between_rows)
}

fn drawn(text: String) -> String {
    text.replace('1', "#").replace('0', ".")
}

fn refusal(text: &str) -> String {
    text.parse::<Maze>().expect_err(text).to_string()
}

#[test]
fn the_classroom_maze_reads_the_same_however_it_is_typed() {
    let spaced = typed("_", " ", "_", "\n");
    let numbered =
        (0..).zip(typed("_", ",", "_", "\n").lines()).map(|(n, row)| format!("{n},{row}\n")).collect::<String>();
    let forms = [
        typed("_", "", "_", "\n"),
        typed("_", "\t", "\t_\t", "\n\n"),
        typed("_", "\u{a0}", "  _ ", "\n"),
        typed("\"_\"", ",", "_", "\n"),
        typed("_.000000000000000000e+00", " ", "_", "\n"),
        typed("_E+00", ";", "_", "\n"),
        typed("[_]", "", "_", "\n"),
        typed("_", ", ", "{_},", "\n"),
        typed("_", " & ", "_ \\\\", "\n"),
        typed("_", " ", "row: _ // note 1", "\n"),
        format!("Week 3 maze;;\n;;\n{}\n;;\n", typed("_", ";", "_", "\n")),
        format!("sep=;\n{}", typed("_", ";", ";_", "\n")),
        format!("Maze 1 (6x6)\n======\n0 = path, 1 = wall\nstart: (1, 1)\n{spaced}\nDue on 1 May\n"),
        format!("##########\n# Maze 1\n##########\n{spaced}"),
        format!("6 6\n{spaced}"),
        format!("6\n{spaced}"),
        format!("6x6\n{spaced}"),
        format!("6 x 6\n{spaced}"),
        format!("25/12/2026\n{spaced}"),
        format!("迷宫\n{}", typed("_", "，", "_", "\n").replace('1', "１").replace('0', "０")),
        format!(",A,B,C,D,E,F\n{numbered}"),
        (1..).zip(spaced.lines()).map(|(number, row)| format!("{number}. {row}\n")).collect(),
        format!("Maze 10\n{}", typed("_", ",", "_", "\n").replace('0', "")),
        typed("_", "\t", "_", "\n").replace('0', ""),
        format!("```\n{spaced}\n```"),
        format!("0 1 2 3 4 5\n{spaced}"),
        format!(",0,1,2,3,4,5\n{numbered}"),
        format!("|A|B|C|D|E|F|\n|---|:-:|---|---|---|---|\n{}", typed("_", " | ", "| _ |", "\n")),
        format!("+---+---+\n{}\n+---+---+", typed("_", " | ", "| _ |", "\n")),
        format!("[{}]", typed("_", ",", "[_]", ",")),
        format!("{{\"size\": 6, \"maze\": [\n{}\n]}}", typed("  _", ",\n", "[\n_\n]", ",\n")),
        format!("int m[6][6] = {{ /* 1 is\n a wall */\n{}\n}};\nint x = 1;", typed("_", ", ", "  {_}", ",\n")),
        format!("int[][] m = new int[][] {{{}}};", typed("_", ",", "{_}", ",")),
        format!("let m = vec![{}];", typed("_", ", ", "vec![_]", ",\n")),
        format!("m = np.array([{}], dtype=int)", typed("_.", " ", "[_]", "\n ")),
        format!("m = ({})", typed("_", ", ", "(_)", ", ")).replace('1', "True").replace('0', "False"),
        format!("m = [{}];", typed("_", " ", "_", "; ")),
        format!("m = [{}];", typed("_", ", ", "_", ";\n")),
        format!("[{}]", typed("_", "", "\"_\"", ",")),
        format!("m = [\n{}\n]", typed("_", "", "  '_',", "\n")),
        spaced.replacen('0', "S", 1),
        DRAWN.into(),
        DRAWN.to_lowercase(),
        DRAWN.replace('#', "█").replace('E', "G"),
        DRAWN.replace('\n', "  \n    ").replacen('#', "    #", 1),
        format!("Bob's maze, week 10\n\n6 6\n{DRAWN}\n# S is the start\n"),
        format!("Maze 1\n{DRAWN}Week 2"),
        format!("Maze 1\n======\n{DRAWN}"),
        format!("012345\n{DRAWN}"),
        format!("6 by 6\n\n{DRAWN}\n------"),
        format!("maze = \"\"\"\n{DRAWN}\"\"\""),
        format!("maze = '''{}'''", DRAWN.trim()),
        drawn(typed("_", " ", "_", "\n")),
        drawn(typed("_", ",", "_", "\n")).replace('.', ""),
        drawn(format!("maze = [\n{}\n]", typed("_", "", "    \"_\",", "\n"))),
        drawn(format!("[{}]", typed("'_'", ", ", "[_]", ", "))),
        format!(
            "type octile\nheight 6\nwidth 6\nmap\n{}",
            typed("_", "", "_", "\n").replace('1', "T").replace('0', "G")
        ),
        format!("Width 6\nHeight 6\nMap\n{}", typed("_", "", "_", "\n").replace('1', "@").replace('0', "S")),
    ];
    for text in forms {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [text.clone(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")), text.replace('\n', "\r")];
        for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
            let read = Maze::read(&bytes[..], &ReadOptions::default()).map_err(|error| error.to_string());
            assert_eq!(read, Ok(Maze::classroom()), "{text}");
        }
    }
}

#[test]
fn a_size_may_have_a_line_for_each_side() {
    for (width, height) in [(6, 6), (10, 10), (11, 10), (10, 13), (12, 15), (101, 100)] {
        for gap in ["", " ", ","] {
            let cell = |row, column| if row % 2 == 1 && column % 2 == 1 { "1" } else { "0" };
            let row = |row| (0..width).map(|column| cell(row, column)).collect::<Vec<_>>().join(gap) + "\n";
            let matrix: String = (0..height).map(row).collect();
            for size in [format!("{height}\n{width}"), format!("{width}\n{height}")] {
                let read = format!("{size}\n{matrix}").parse::<Maze>().map_err(|error| error.to_string());
                assert_eq!(read, Ok(matrix.parse().unwrap()), "{size} with {gap:?}");
            }
        }
    }
    let narrow: Maze = "10\n10\n00\n01".parse().unwrap();
    assert_eq!(narrow, "1 0\n1 0\n0 0\n0 1".parse().unwrap());
    assert!(format!("10\n10\n{}", "0 0 0 0 0 0 0 0 0 1\n".repeat(9)).parse::<Maze>().is_err(), "a row is missing");
}

#[test]
fn micromouse_squares_walls_and_posts_each_become_a_cell() {
    let expected: Maze = "#####\n#E.E#\n#.###\n#S..#\n#####".parse().unwrap();
    let narrow = "+--+--+\n|g  g |\n+  +--+\n|s    |\n+--+--+";
    for text in [MOUSE, narrow, &format!("Final 2010\n\n{MOUSE}\nBest run: 9 s"), &MOUSE.replace('\n', "\n\n")] {
        assert_eq!(text.parse::<Maze>().unwrap(), expected, "{text}");
    }
}

#[test]
fn unmarked_ends_are_the_two_openings_or_the_first_and_last_open_cell() {
    for (text, entrance, exit) in [
        ("1111\n1001\n0000\n1001\n1111", [2, 0], [2, 3]),
        ("1111\n1001\n0001\n1001\n1111", [1, 1], [3, 2]),
        ("0010\n1010\n0000\n0110", [0, 0], [3, 3]),
        ("#####\n#   S\n    #\n#####", [1, 4], [2, 0]),
        ("#####\n    #\n#\n#   #\n#####", [1, 0], [2, 4]),
    ] {
        let maze: Maze = text.parse().unwrap();
        assert_eq!((maze.entrance(), maze.exits()), (entrance.into(), &[Cell::from(exit)][..]), "{text}");
    }
}

#[test]
fn a_refusal_names_the_cause_and_the_place() {
    for (text, message) in [
        (" \n\n", "it is empty"),
        ("Dear diary", "it holds no maze"),
        ("PK\0", "it is neither text, nor a PNG"),
        ("111\n111", "every cell is a wall"),
        ("1 1 1\n\n1 0\n1 1 1", "line 3: this row has 2 cells, but the row on line 1 has 3"),
        ("[[1,1],\n[0]]", "line 2: this row has 1 cell,"),
        ("1 1 1 1\n1 0 O 1\n1 1 1 1", "line 2: \"O\" at character 5 is not a cell"),
        ("1 l 1 1\n1 0 0 1\n1 1 1 1", "line 1: \"l\" at character 3"),
        ("1 1 1 1\n1 0 0 1\n1 NaN 1 1", "line 3: \"NaN\" at character 3"),
        ("#DIV/0!,1,1\n1,0,1\n1,1,1", "line 1: \"#DIV"),
        ("NaN n/a 1 1\n1 0 0 1\n1 1 1 1", "line 1: \"NaN\" at character 1"),
        ("1,1,1\n1,0,1\n#REF!,#REF!,#REF!", "line 3: this is as wide as the rows beside it"),
        ("l l l l\n1 0 0 1\n1 1 1 1", "line 1: \"l\" at character 1"),
        ("1111\n1001\n1OOO", "line 3: \"O\" at character 2"),
        ("1,,0,1\n1,0,,1", "line 1: the blank at character 3"),
        ("#####\n#S.E#\n#xyz#", "line 3: this is as wide as the rows beside it"),
        ("1111\n1001\n1l11", "line 3: \"l\" at character 2"),
        ("1 1 1\n1 5 1\n1 0 1", "line 2: \"5\" at character 3"),
        ("1 1 1\n1 0.5 1\n1 0 1", "line 2: \"0.5\""),
        ("1 1 1\n10 1\n1 0 1", "line 2: \"10\" at character 1"),
        ("1 1\n1 0\nSecond maze\n0 1", "line 3: a second maze begins here, or a note parts two rows"),
        ("1,0;0,0\n0,0;1,0", "line 1: \";\" at character 4"),
        ("4 4\n1 0 0 1\n1 0 0 1", "line 1: this size does not fit"),
        ("a = [[1,0]]\nb = [[0,1]]", "line 2: a second maze"),
        ("[[1,0]],\n[0,1]]", "line 2: a second maze"),
        ("\n[[1,0],\n[0,1]", "line 2: the bracket that opens here is never closed"),
        ("#####\n#S S#\n#  E#\n#####", "line 2: a second entrance"),
        ("#####\n#S?E#\n#####", "line 2: \"?\" at character 3"),
        ("##x##\n#S.E#\n#####", "line 1: \"x\" at character 3"),
        ("#####\n#S #\n#  E#\n#####", "line 2: this row has 4 cells"),
        ("#####\n#S   #\n#  E#\n#####", "line 2: this row has 6 cells"),
        ("S #\n\n  E", "line 2: this blank line may be a row"),
        ("height 2\nwidth 3\nmap\n...\n..", "line 5: this row has 2 cells, but the header says 3"),
        ("height 2\nwidth 3\nmap\n...", "line 1: the height is given as 2, but the map has 1 row"),
        ("height 2\nwidth 99999999999\nmap\n", "line 2: the width is 99999999999, but a maze is at most 8192x8192"),
        (&MOUSE.replace('S', "?"), "line 4: \"?\" at character 3"),
        (&MOUSE.replace("o   o", "o  o "), "line 3: a wall or a post here is out of line"),
        (&format!("{MOUSE}\n{MOUSE}"), "line 7: a second drawing"),
        ("2 5\n0 0 0 0 0\n0 0 0 1 0\n0 0 1 0 0", "line 1: this size does not fit"),
        (&MOUSE[..40], "line 4: the maze ends here"),
        (&"0".repeat(8193), "line 1: there are more than 8192 cells in this row"),
        (&"0\n".repeat(8193), "line 8193: there are more than 8192 rows"),
        (&"#.\n".repeat(8193), "line 8193: there are more than 8192 rows"),
    ] {
        assert!(refusal(text).starts_with(message), "{:?} should begin {message:?}", refusal(text));
    }
    assert_eq!("0 ".repeat(8192).parse::<Maze>().unwrap().size().width(), 8192);
}

#[test]
fn a_first_or_last_row_in_other_characters_does_not_pass_as_a_title() {
    let layouts: [fn(&str) -> String; 6] = [
        |row| format!("{row}\n"),
        |row| format!("{row}\n\n"),
        |row| format!("    {row}\n"),
        |row| format!("  \"{row}\",\n"),
        |row| row.chars().map(|cell| format!("{cell} ")).collect::<String>() + "\n",
        |row| row.chars().map(String::from).collect::<Vec<_>>().join(",") + "\n",
    ];
    for (layout, odd) in layouts.iter().flat_map(|layout| ODD_ROWS.map(|odd| (layout, odd))) {
        let drawing = ["#S.E#", "#...#", "#####"].map(layout).concat();
        let (above, below) = (layout(odd) + &drawing, drawing.clone() + &layout(odd));
        assert_eq!(above.parse::<Maze>().expect_err(&above).line(), Some(1), "{above}");
        assert_eq!(below.parse::<Maze>().expect_err(&below).line(), Some(drawing.lines().count() + 1), "{below}");
    }
    for (text, message) in [
        ("XXXXX\n#S.E#\n#####", "line 1: \"X\" at character 1 is not a cell: the legend is wall #"),
        ("My maze\n-----\n#S.E#\n#####", "line 2: \"-\" at character 1"),
        ("XXXXX\n10001\n11111", "line 1: \"X\" at character 1"),
        ("Infinity,1,1,1\n1,0,0,1\n1,1,1,1", "line 1: this is as wide as the rows beside it"),
        ("about 1,1,1,1\n1,0,0,1\n1,1,1,1", "line 1: this is as wide as the rows beside it"),
        ("1 1 1\n1 0 1\nX X X", "line 3: \"X\" at character 1"),
        (&MOUSE.replacen('o', "*", 3), "line 2: these rooms have no wall above them"),
    ] {
        assert!(refusal(text).starts_with(message), "{:?} should begin {message:?}", refusal(text));
    }
    for text in ["```\nS#E\n...\n```", "3x2\nS#E\n...", "m = '''\nS#E\n...\n'''"] {
        assert_eq!(text.parse::<Maze>().expect(text), "S#E\n...".parse().unwrap());
    }
}

#[test]
fn a_large_file_that_is_no_maze_is_refused_within_its_first_megabyte() {
    const MEGABYTE: usize = 1 << 20;
    for start in ["", "1 0 1\n", "[[1, 0]]\n", "#S.E#\n"] {
        for junk in ["Dear diary, (nothing) happened.\n", "one endless line ", "{\"key\": [7]},\n"] {
            let text = start.to_owned() + &junk.repeat(3 * MEGABYTE / junk.len());
            let error = text.parse::<Maze>().expect_err(junk);
            assert!(error.line().is_some_and(|line| line <= MEGABYTE / junk.len() + 3), "{start}{junk}: {error}");
        }
    }
    assert!(refusal(&"Dear diary\n".repeat(MEGABYTE)).ends_with("over 1 MB of text up to here is no part of a maze"));
    assert!(refusal(&"1 0 7\n".repeat(MEGABYTE)).starts_with("line 8193: there are more than 8192 rows"));
}

#[test]
fn a_maze_of_several_megabytes_may_stand_on_one_line() {
    let row = "0 1 ".repeat(500);
    let rows = |row: String, between: &str| format!("maze = [{}]", vec![row; 1100].join(between));
    for text in [rows(row.clone(), ";"), rows(format!("[{row}]"), ","), rows(format!("'{}'", ".#".repeat(500)), ",")] {
        assert_eq!(text.parse::<Maze>().unwrap().size().to_string(), "1000x1100");
    }
    let mistyped = rows(row, ";").replace(" ]", " x]");
    assert!(mistyped.parse::<Maze>().unwrap_err().to_string().starts_with("line 1: this row has 1,001 cells"));
}

/// What comes out of a reader, if anything does, holds together.
fn check(bytes: &[u8]) {
    let grid = SymbolGrid::read(bytes, &ReadOptions::default(), ReadPurpose::Maze);
    if let Ok(ParsedMaze { maze, .. }) = grid.and_then(|grid| grid.parse()) {
        assert_eq!(Maze::new(maze.grid().clone(), maze.entrance(), maze.exits().to_vec()), Ok(maze));
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn no_bytes_make_a_reader_panic(bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        check(&bytes);
    }

    #[test]
    fn no_jumble_of_maze_text_makes_a_reader_panic(
        text in "(0|1|10|2|3|#|█|é|S|G|X|%|P|_|┌─|┐|│|└|start|=|o---o|\\+|\\||-|\\.| | |\n|\n|\t|,|;|:|\\[|\\]|\\(|'|\"|/\\*|map\n|height 1\n|width 2\n){0,30}",
    ) {
        check(text.as_bytes());
    }

    #[test]
    fn no_damage_to_a_file_makes_a_reader_panic(
        maze in any_maze(),
        format in prop::option::of(prop::sample::select(Format::ALL)),
        damage in prop::collection::vec(any::<(prop::sample::Index, Option<u8>)>(), 1..4),
    ) {
        let mut bytes = Vec::new();
        match format {
            Some(format) => maze.write(&mut bytes, format).unwrap(),
            None => bytes.extend(MOUSE.bytes()),
        }
        for (place, byte) in damage {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + 1), byte);
        }
        check(&bytes);
    }
}
