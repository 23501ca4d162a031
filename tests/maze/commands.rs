use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};
use tailchaser::maze::{Maze, ReadOptions};

const CLASSROOM: &str = include_str!("../../assets/mazes/classroom.txt");
const MARKED: &str = "1 1 1 1 1 1\n1 2 1 3 1 1\n1 2 1 3 3 1\n1 2 2 2 1 1\n1 3 1 2 2 1\n1 1 1 1 1 1\n";

/// The exit status, standard output and standard error of `tailchaser maze`, run in `folder`.
pub fn maze_in(folder: &std::path::Path, arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tailchaser"));
    let output =
        command.current_dir(folder).arg("maze").args(arguments.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn maze(arguments: &str, input: &str) -> (i32, String, String) {
    maze_in(tempfile::tempdir().unwrap().path(), arguments, input)
}

#[test]
fn the_classroom_trace_has_fifteen_steps_and_reads_back_as_the_maze() {
    let steps = "push 1,1; push 2,1; push 3,1; push 4,1; pop 4,1; push 3,2; push 3,3; push 2,3; push 1,3; pop 1,3; \
                 push 2,4; pop 2,4; pop 2,3; push 4,3; push 4,4";
    let trace: String = (1..).zip(steps.split("; ")).map(|(number, step)| format!("{number} {step}\n")).collect();
    let figures = "backtrack: path length 6 from 1,1 to 4,4; cells visited 11; largest stack 7\n";
    let expected = (0, format!("{trace}found 4,4\n{MARKED}{figures}"), String::new());
    assert_eq!(maze("solve - --trace", CLASSROOM), expected);
    assert_eq!(maze("solve - --trace", &expected.1), expected);

    let narrow = maze("solve - --trace", "1 0 1\n1 0 1");
    assert_eq!(maze("solve - --trace", &narrow.1), narrow);
}

#[test]
fn json_follows_the_flags() {
    let report = |arguments, input| {
        let (status, out, _) = maze(arguments, input);
        (status, serde_json::from_str::<Value>(&out).unwrap())
    };
    let found = json!({"solver": "backtrack", "start": [1, 1], "goals": [[2, 1]], "found": true,
                       "path": [[1, 1], [2, 1]], "path_length": 1, "path_cost": 1, "visited": 2, "largest_frontier": 2,
                       "read_as": "a matrix of 6x6 cells, with wall 1, passage 0; from 1,1 (not marked) to 2,1"});
    assert_eq!(report("solve - --goal 2,1 --json", CLASSROOM), (0, found));
    assert_eq!(report("solve - --order rdlu --json", CLASSROOM).1["visited"], 7);
    let (status, none) = report("solve - --solver BFS --json --trace", "S#E");
    assert_eq!((status, &none["found"], &none["path"]), (1, &json!(false), &json!([])));
    assert_eq!([none.get("path_length"), none.get("path_cost")], [Some(&Value::Null); 2]);
    let (_, at_the_goal) = report("solve - --goal 1,1 --start 1,1 --json", CLASSROOM);
    assert_eq!([&at_the_goal["path_length"], &at_the_goal["path_cost"]], [0, 0]);
    assert_eq!(none["trace"], json!(["push 0,0", "visit 0,0", "exhausted"]));
}

#[test]
fn bad_input_gets_status_2_and_its_cause() {
    for (arguments, message) in [
        ("solve - --start 0,0", "the entrance 0,0 is in a wall"),
        ("solve - --goal 4,6", "the exit 4,6 is off the grid: rows go from 0 to 5"),
        ("solve - --start -1,0", "a cell is ROW,COLUMN"),
        ("solve - --order UDLL", "each of the letters U, D, L and R once"),
        ("solve - --solver dfs", "choose from backtrack, bfs, a-star"),
        ("solve - --moves 6", "4, 8 or octile"),
        ("solve - --weight -1", "from 0 to 10"),
        ("solve - --solver bfs,a-star,greedy,dijkstra,backtrack", "at most 4 solvers"),
        ("solve - --trace=table --json", "only a plain --trace"),
        ("solve - --pace 0 --output a.gif", "from 0.01 to 60"),
        ("generate --size 503 --output a.gif", "at most 501x501"),
        ("bench missing.scen", "missing.scen: "),
        ("solve missing.txt", "missing.txt: "),
        ("solve - --output missing/out.txt", "cannot write missing/out.txt"),
        ("view missing.txt", "missing.txt: "),
        ("view - --start 0,0", "the entrance 0,0 is in a wall"),
        ("view - --cell-pixels 0", "--cell-pixels"),
        ("view --goal 1,1", "<FILE>"),
        ("view --solver dfs", "choose from backtrack, bfs, a-star"),
        ("view --speed 0", "from 1 up"),
        ("generate --format jpeg", "drawn, png, matrix, csv, tsv, json, map"),
        ("generate --size 2x9", "at least 3x3"),
        ("generate --size 8193", "from 1 to 8192"),
        ("generate --loops 101", "from 0 to 100"),
        ("generate --output maze.jpg", "the name must end in"),
    ] {
        let (status, out, error) = maze(arguments, CLASSROOM);
        let message = if is_built(arguments) { message } else { "unrecognized subcommand" };
        assert!(status == 2 && out.is_empty() && error.contains(message), "{arguments}: {error}");
    }
    for arguments in ["solve -", "view -"].into_iter().filter(|arguments| is_built(arguments)) {
        assert!(maze(arguments, "1 1\n1").2.starts_with("error: standard input: line 2: this row has 1 cell"));
    }
}

/// A build with no window has no `view`.
fn is_built(arguments: &str) -> bool {
    cfg!(feature = "gui") || !arguments.starts_with("view")
}

#[test]
fn a_dash_for_the_output_is_standard_output() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["solve -", "generate --seed 1 --format CSV"] {
        let dashed = maze_in(folder.path(), &format!("{arguments} -o -"), CLASSROOM);
        assert_eq!((dashed.0, &dashed), (0, &maze(arguments, CLASSROOM)));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_generated_maze_is_solved_alike_from_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| maze_in(folder.path(), arguments, input);
    let generate = "generate --size 30x12 --generator kruskal --loops 20%";
    let (_, drawing, seed) = run(generate, "");
    let solved = run("solve -", &drawing);
    assert!(solved.0 == 0 && solved.1.contains("from 1,1 to 10,28"));
    for name in ["a.txt", "a.png", "a.csv", "a.map"] {
        assert_eq!(
            run(&format!("{generate} --{} --output {name}", seed.trim()), ""),
            (0, String::new(), String::new())
        );
        assert!(run(&format!("solve {name} --output ./{name}"), "").2.contains("it holds the maze"));
        assert_eq!(run(&format!("solve {name}"), ""), solved);
    }
    run("solve - --output marked.csv", CLASSROOM);
    assert_eq!(fs::read_to_string(folder.path().join("marked.csv")).unwrap(), MARKED.replace(' ', ","));
}

#[test]
fn the_picture_of_a_result_does_not_open_as_a_maze() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |arguments: &str| {
        let (status, out, error) = maze_in(folder.path(), arguments, "");
        assert!(status == 2 && out.is_empty(), "{arguments}");
        error
    };
    assert_eq!(maze_in(folder.path(), "solve - --output result.png", CLASSROOM).0, 0);
    let readers = ["solve result.png", "solve result.png --cell-pixels 2", "view result.png"];
    for arguments in readers.into_iter().filter(|arguments| is_built(arguments)) {
        assert!(refusal(arguments).starts_with("error: result.png: it is an illustration"), "{arguments}");
    }

    // An editor or a chat program drops the text chunk that marks it.
    let mut bytes = fs::read(folder.path().join("result.png")).unwrap();
    let chunk = bytes.windows(4).position(|kind| kind == b"tEXt").unwrap() - 4;
    let length = u32::from_be_bytes(bytes[chunk..chunk + 4].try_into().unwrap()) as usize;
    bytes.drain(chunk..chunk + length + 12);
    fs::write(folder.path().join("copy.png"), bytes).unwrap();
    assert!(refusal("solve copy.png").contains("soft edges or shading"));
}

#[test]
fn the_output_says_how_a_maze_was_read_and_flags_read_it_otherwise() {
    let (_, _, said) = maze("solve -", "XXXXX\nXA.BX\nXXXXX");
    assert_eq!(said, "read as a drawing of 5x3 cells, with wall X, passage ., entrance A, exit B; from 1,1 to 1,3\n");
    let rat = "1 0 0\n1 1 0\n0 1 1";
    assert!(maze("solve - --wall 0", rat).1.contains("path length 4 from 0,0 to 2,2"));
    assert!(
        maze("solve - --wall - --entrance r --exit cd", "-----\n-c?r-\n--d--").1.contains("path length 2 from 1,3")
    );
}

#[test]
fn a_closed_pipe_ends_the_output_quietly_and_keeps_the_status() {
    let folder = tempfile::tempdir().unwrap();
    for (middle, flag, status) in [("#", "--trace", 1), ("#", "--json", 1), ("#", "--numbers", 1), (".", "--trace", 0)]
    {
        fs::write(folder.path().join("maze.txt"), format!("S.{middle}.E\n")).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tailchaser"));
        command.current_dir(folder.path()).args(["maze", "solve", "maze.txt", flag]).stdout(writer);
        let output = command.output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(status), &[][..]), "{middle} {flag}");
    }
}

#[test]
fn a_command_loses_costs_only_in_a_format_that_it_was_given() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |flags: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tailchaser"));
        command.current_dir(folder.path()).args("maze generate --seed 1 --terrain 30".split(' '));
        command.args(flags.split(' ')).output().unwrap()
    };
    let refused = generate("-o m.csv");
    let message = String::from_utf8_lossy(&refused.stderr);
    assert!(["its costs", ".txt and .png", "--format csv"].iter().all(|part| message.contains(part)), "{message}");
    assert_eq!((refused.status.code(), folder.path().read_dir().unwrap().count()), (Some(2), 0));

    for flags in ["-o m.csv --format csv", "-o m.png", "-o m.txt"] {
        let output = generate(flags);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    let [walls, picture, text] =
        ["m.csv", "m.png", "m.txt"].map(|name| Maze::open(&folder.path().join(name), &ReadOptions::default()).unwrap());
    assert!(text.has_costs() && picture == text && walls.grid() == text.grid());
}

#[test]
fn a_command_exits_with_2_and_takes_each_listed_answer() {
    const OPEN: &str = "0 0 0 0\n1 1 0 1\n0 0 0 0";
    fn listed(message: &str) -> Vec<&str> {
        message.lines().skip(1).map(|line| line.rsplit_once(": ").unwrap().1).collect()
    }
    for (flags, text, results) in [
        ("", "1 0 0\n1 1 0\n0 1 1", [(1, "no path from 0,1 to 2,0"), (0, "length 4 from 0,0 to 2,2")]),
        (" --start 0,0", &format!("{OPEN}\n2 0\n0 2"), [(0, "from 0,0 to 0,2"), (0, "from 0,0 to 2,0")]),
        ("", "S.#\n..#\n#.E\n\nS##\n...\n#E#", [(0, "from 0,0 to 2,2"), (0, "from 0,0 to 2,1")]),
    ] {
        let (status, out, error) = maze(&format!("solve -{flags}"), text);
        assert_eq!((status, &*out, listed(&error).len()), (2, "", 2), "{error}");
        for (answer, (status, result)) in listed(&error).into_iter().zip(results) {
            let answered = maze(&format!("solve -{flags} {answer}"), text);
            assert!(answered.0 == status && answered.1.contains(result), "{answer}: {answered:?}");
        }
    }
    assert!(maze("solve - --grid 2", OPEN).2.contains("it holds 1 grid"));
}
