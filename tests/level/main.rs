//! `--level` and `--widen`, and play on levels that have no tour.
#![allow(clippy::unwrap_used)]

mod tourless;
mod tourless_level;

use std::{
    fs,
    process::{Command, Output},
};

use tailchaser::{
    game::{Outcome, Position},
    grid::Cell,
    replay::Replay,
};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    /// A folder that holds `level.txt`.
    fn with_level(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("level.txt"), text).unwrap();
        Self(folder)
    }

    fn output(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tailchaser"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace()).output().unwrap()
    }

    fn play(&self, flags: &str) -> Replay {
        let output = self.output(&format!("run --seed 1 --replay game.json {flags}"));
        assert!(output.status.success(), "{output:?}");
        Replay::open(&self.0.path().join("game.json")).unwrap()
    }
}

fn start(text: &str, flags: &str) -> Position {
    Folder::with_level(text).play(&format!("--strategy bfs --level level.txt {flags}")).position_at(0)
}

fn drawn(position: &Position) -> Vec<String> {
    let letter = |row, column| if position.grid().is_wall(Cell::new(row, column)) { '#' } else { '.' };
    let size = position.size();
    (0..size.height()).map(|row| (0..size.width()).map(|column| letter(row, column)).collect()).collect()
}

#[test]
fn every_kind_of_maze_file_gives_the_same_level() {
    let files = [
        "#...\n..#.\n....\n",
        "\u{feff}#S..\r\n..#.\r\n...E\r\n",
        "1,0,0,0\n0,0,1,0\n0,0,0,0\n",
        "type octile\nheight 3\nwidth 4\nmap\n@...\n..T.\n....\n",
    ];
    for text in files {
        assert_eq!(drawn(&start(text, "")), ["#...", "..#.", "...."], "{text}");
    }
}

#[test]
fn widening_doubles_each_cell() {
    assert_eq!(drawn(&start("1 0 0\n0 0 1\n", "--widen")), ["##....", "##....", "....##", "....##"]);
}

#[test]
fn a_pocket_at_the_centre_does_not_steal_the_start() {
    let level = [".........", ".#######.", ".##...##.", ".#######.", "........."];
    let position = start(&level.join("\n"), "");
    assert_eq!(drawn(&position), [".........", ".#######.", ".#######.", ".#######.", "........."]);
    assert_eq!(position.snake().collect::<Vec<_>>(), [Cell::new(0, 4), Cell::new(0, 3)]);
}

#[test]
fn bundled_levels_are_won_by_name() {
    let folder = Folder::with_level("");
    for name in ["pillars", "rooms", "arena", "spiral", "Heart"] {
        let replay = folder.play(&format!("--strategy shortcut --level {name}"));
        assert!(replay.outcome() == Outcome::Won && replay.grid().walls().count() > 0, "{name}");
    }
}

#[test]
fn a_file_comes_before_a_bundled_level_of_its_name() {
    let folder = Folder::with_level("#...\n....\n....\n");
    fs::rename(folder.0.path().join("level.txt"), folder.0.path().join("rooms")).unwrap();
    assert_eq!(folder.play("--strategy bfs --level rooms").grid().size().to_string(), "4x3");
}

#[test]
fn a_widened_maze_is_won_in_a_benchmark() {
    let folder = Folder::with_level("");
    assert!(folder.output("maze generate --size 11x9 --seed 1 --loops 20 --output maze.png").status.success());
    let output = folder.output("bench --level maze.png --widen --strategy cycle,shortcut,planner --games 3 --json");
    let reports: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(reports.iter().map(|report| &report["won"]).collect::<Vec<_>>(), [3, 3, 3]);
}

#[test]
fn run_and_bench_say_when_the_win_is_not_guaranteed() {
    let note = |level: &str, command: &str| {
        let output = Folder::with_level(level).output(&format!("{command} --level level.txt"));
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let (door, pillar) = ("..#..\n.....\n..#..\n", "....\n.#..\n....\n....\n");
    for command in ["run", "run --strategy bfs --switch 1:cycle", "bench --games 1 --json"] {
        assert!(note(door, command).contains("not guaranteed; with --widen"), "{command}");
        assert_eq!(note(pillar, command), "", "{command}");
    }
    assert_eq!([note(door, "run --widen"), note(door, "run --strategy scout")], ["", ""]);
    assert!(note(&format!("{0}\n{1}\n{1}\n", ".".repeat(129), "#".repeat(129)), "run").ends_with("not guaranteed\n"));
}

#[test]
fn a_level_that_cannot_be_played_is_explained() {
    let open = |width: usize| format!("{}\n", "0".repeat(width)).repeat(3);
    let cases = [
        ("####\n#..#\n####".to_owned(), "--level level.txt", "no room for the snake"),
        (open(2), "--level level.txt", "this one is 2x3"),
        (open(257), "--level level.txt", "too large: it is 257x3, and a level is at most 256x256"),
        (open(129), "--level level.txt --widen", "too large to widen: it is 129x3, and at most 128x128"),
        (String::new(), "--level level.txt", "empty"),
        (open(4), "--level pilars", "the bundled levels are pillars, rooms"),
        (open(4), "--level level.txt --size 9", "cannot be used with"),
        (open(4), "--widen", "--level"),
    ];
    for (text, flags, cause) in cases {
        let output = Folder::with_level(&text).output(&format!("run {flags}"));
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
    assert_eq!(start(&open(128), "--widen").size().to_string(), "256x6");
}

#[test]
fn the_snake_starts_on_any_mark_of_an_entrance() {
    let level = |mark: &str| {
        format!("name = Porch\n\nstart\n########\n#  {mark}   #\n#      #\n#      #\n#      #\n########\nend\n")
    };
    for (mark, flags, head) in [
        ("@", "", [1, 3]),
        ("@", "--widen", [2, 7]),
        ("r", "--entrance r", [1, 3]),
        ("S", "--entrance S", [1, 3]),
        ("S", "", [1, 3]),
        ("s", "--widen", [2, 7]),
        (" ", "", [3, 4]),
    ] {
        assert_eq!(start(&level(mark), flags).head(), Cell::from(head), "{mark} {flags}");
    }
    // In a corner and in a dead end, as well as in the open.
    for text in ["######\n#@   #\n#    #\n######", "######\n#@####\n#    #\n#    #\n######", &level("@")] {
        let folder = Folder::with_level(text);
        let snake: Vec<Cell> = folder.play("--strategy bfs --level level.txt").position_at(0).snake().collect();
        assert!(snake.iter().any(|cell| cell.row == 1), "{text}");
        assert!(text.contains("@#") || folder.play("--level level.txt").outcome() == Outcome::Won, "{text}");
    }
}

#[test]
fn a_generated_maze_starts_at_its_entrance_as_text_and_as_a_picture() {
    let folder = Folder::with_level("");
    for (openings, narrow, wide) in [("", [1, 1], [2, 3]), ("--openings", [0, 1], [0, 3])] {
        for file in ["maze.txt", "maze.png"] {
            assert!(folder.output(&format!("maze generate --size 9 --seed 1 {openings} -o {file}")).status.success());
            let position = folder.play(&format!("--strategy bfs --level {file}")).position_at(0);
            assert!(position.snake().any(|cell| cell == narrow.into()), "{file} {openings}");
            let replay = folder.play(&format!("--strategy shortcut --level {file} --widen"));
            assert_eq!((replay.position_at(0).head(), replay.outcome()), (wide.into(), Outcome::Won), "{file}");
        }
    }
}

#[test]
fn an_entrance_with_no_room_for_the_snake_is_passed_over() {
    for pocket in ["#S######", "#S.#####"] {
        let level = format!("########\n{pocket}\n########\n#......#\n#......#\n########\n");
        for flags in ["", "--widen"] {
            let snake = |level: &str| start(level, flags).snake().collect::<Vec<_>>();
            assert_eq!(snake(&level), snake(&level.replace('S', ".")), "{pocket} {flags}");
        }
    }
}

#[test]
fn a_level_and_a_replay_can_come_on_standard_input() {
    let folder = Folder::with_level("....\n.##.\n....\n");
    let piped = |arguments: &str, file: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tailchaser"));
        command.current_dir(folder.0.path()).args(arguments.split(' '));
        assert!(command.stdin(fs::File::open(folder.0.path().join(file)).unwrap()).output().unwrap().status.success());
    };
    piped("run --seed 1 --level - --replay piped.json", "level.txt");
    assert_eq!(Replay::open(&folder.0.path().join("piped.json")).unwrap(), folder.play("--level level.txt"));
    piped("export - --output game.png", "piped.json");
    assert!(fs::read(folder.0.path().join("game.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_level_is_asked_about_its_walls_but_not_its_ends() {
    let rat = "1 0 0 0\n1 0 0 0\n1 1 1 0\n1 1 1 1\n";
    let output = Folder::with_level(rat).output("run --level level.txt");
    let question = String::from_utf8(output.stderr).unwrap();
    let answers = Vec::from_iter(question.lines().skip(1).map(|line| line.rsplit_once(": ").unwrap().1));
    assert_eq!((output.status.code(), &answers[..]), (Some(2), &["--wall 1", "--wall 0"][..]));
    assert_eq!(drawn(&start(rat, answers[0])), ["#...", "#...", "###.", "####"]);
    assert_eq!(drawn(&start(rat, answers[1])), [".###", ".###", "...#", "...."]);
    for ends in ["1 1\n2 2", "7 8 9"] {
        assert_eq!(drawn(&start(&format!("3 4\n#...\n....\n....\n{ends}"), "")), ["#...", "....", "...."]);
    }
}
