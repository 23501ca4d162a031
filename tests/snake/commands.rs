//! `run` and `bench`, as a script meets them.

use std::{fs, process::Stdio};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

pub fn stdout(arguments: &str) -> String {
    let output = cargo_bin_cmd!("tailchaser").args(arguments.split(' ')).assert().success().stderr("");
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

pub fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(arguments)).unwrap()
}

pub fn refusal(arguments: &str) -> String {
    let mut command = cargo_bin_cmd!("tailchaser");
    command.args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let message = String::from_utf8(command.assert().code(2).stdout("").get_output().stderr.clone()).unwrap();
    assert!(message.starts_with("error: ") && !message.contains("panicked"), "{arguments}: {message}");
    message
}

#[test]
fn run_prints_the_documented_fields() {
    let result = json("run --size 18X8 --strategy BFS --seed 7 --json");
    let (moves, length) = (result["moves"].as_u64().unwrap(), result["length"].as_u64().unwrap());
    let expected = json!({"strategy": "bfs", "width": 18, "height": 8, "wrap": false, "foods": 1, "seed": 7,
        "outcome": "died", "moves": moves, "length": length, "cells": 144});
    assert_eq!(result, expected);
}

#[test]
fn the_columns_are_the_same_for_every_strategy_and_the_classic_rules() {
    for (strategy, ending) in [("cycle", ",16,,false,1"), ("planner", ",16,5,false,1")] {
        let flags = format!("bench --size 4 --games 1 --strategy {strategy}");
        let table = stdout(&format!("{flags} --csv"));
        let (header, row) = table.trim_end().split_once('\n').unwrap();
        assert_eq!(header, "strategy,width,height,seed,outcome,moves,length,cells,effort,wrap,foods");
        assert!(row.ends_with(ending), "{row}");
        let report = &json(&format!("{flags} --json"))[0];
        assert_eq!((&report["wrap"], &report["foods"]), (&json!(false), &json!(1)));
    }
}

#[test]
fn other_rules_are_named_in_every_result() {
    let flags = "--size 6 --strategy shortcut --seed 3 --wrap --foods 4";
    let (run, bench) = (json(&format!("run {flags} --json")), json(&format!("bench {flags} --games 1 --json")));
    for result in [&run, &bench[0]] {
        assert_eq!((&result["wrap"], &result["foods"]), (&json!(true), &json!(4)));
    }
    let table = stdout(&format!("bench {flags} --games 1 --csv"));
    assert!(
        table.ends_with(&format!("cells,effort,wrap,foods\nshortcut,6,6,3,won,{},36,36,,true,4\n", run["moves"])),
        "{table}"
    );
    assert!(stdout(&format!("run {flags}")).starts_with("shortcut on 6x6 with wrap and 4 foods, seed 3"));
}

#[test]
fn a_random_seed_is_shown_and_plays_the_same_game_again() {
    let first = json("run --size 6 --strategy scout --json");
    assert!(first["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(json(&format!("run --size 6 --strategy scout --json --seed {}", first["seed"])), first);
}

#[test]
fn switches_are_recorded_in_order_of_move() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let arguments = "run --size 10 --seed 1 --strategy scout --switch 90:bfs --switch 40:tail-chase --replay";
    cargo_bin_cmd!("tailchaser").args(arguments.split(' ')).arg(&path).assert().success();
    let replay: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let expected = json!([{"from_move": 0, "name": "scout"}, {"from_move": 40, "name": "tail-chase"},
        {"from_move": 90, "name": "bfs"}]);
    assert_eq!((&replay["strategies"], &replay["outcome"]), (&expected, &json!("died")));
}

#[test]
fn the_result_names_everyone_who_played_with_their_own_effort() {
    for (flags, players) in [
        ("--strategy bfs --switch 5:shortcut", "bfs, then shortcut from move 5, on 6x6, seed 1: won"),
        ("--strategy scout --switch 5:planner", "scout, then planner (effort 5) from move 5, on 6x6, seed 1: won"),
        ("--switch 5:cycle --switch 9:cycle", "planner (effort 5), then cycle from move 5, on 6x6, seed 1: won"),
        ("--strategy bfs --switch 0:planner", "planner on 6x6, seed 1, effort 5: won"),
    ] {
        let line = stdout(&format!("run --size 6 --seed 1 {flags}"));
        assert!(line.starts_with(players), "{line}");
    }
    let result = json("run --size 6 --seed 1 --strategy scout --switch 5:planner --json");
    assert_eq!((&result["strategy"], &result["effort"], result.get("players")), (&json!("scout"), &json!(5), None));
}

#[test]
fn many_games_come_in_order_and_add_up() {
    let flags = "bench --size 3 --strategy bfs --games 20000 --threads 5";
    let seeds = stdout(&format!("{flags} --csv"));
    assert!(seeds.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().parse::<u64>().unwrap()).eq(1..=20_000));
    let won = seeds.matches(",won,").count();
    assert!(won > 0 && json(&format!("{flags} --json"))[0]["won"] == won);
}

#[test]
fn a_benchmark_plays_the_games_of_run_on_any_number_of_threads() {
    let table = stdout("bench --size 6 --strategy wander,scout --games 5 --seed 11 --csv --threads 1");
    assert_eq!(stdout("bench --size 6 --strategy wander,scout --games 5 --seed 11 --csv --threads 3"), table);
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 11);
    let mut run = json("run --size 6 --strategy scout --seed 13 --json");
    assert_eq!(run.as_object_mut().unwrap().insert("effort".to_owned(), json!("")), None);
    let fields: Vec<String> = rows[0].iter().map(|name| run[name].to_string().replace('"', "")).collect();
    assert_eq!(
        (fields.len(), &fields),
        (run.as_object().unwrap().len(), &rows[8].iter().map(|f| f.to_string()).collect())
    );
}

#[test]
fn bench_has_figures_for_moves_only_where_games_were_won() {
    let reports = json("bench --size 6 --strategy bfs,scout --games 30 --json");
    assert_eq!((&reports[0]["died"], &reports[0]["moves"]), (&json!(30), &Value::Null));
    let figure = |name: &str| reports[1]["moves"][name].as_f64().unwrap();
    assert!(figure("min") < figure("median") && figure("median") < figure("max") && figure("standard_error") > 0.0);
}

#[test]
fn one_move_is_singular() {
    let folder = tempfile::tempdir().unwrap();
    let race = |seed| {
        let picture = folder.path().join("race.png");
        stdout(&format!("race --size 3 --strategy bfs --goal 1 --seed {seed} --output {}", picture.display()))
    };
    assert!((0..50).map(race).any(|results| results.contains("after 1 move,")));
}

#[test]
fn completions_offer_the_flags_and_the_names_in_the_catalogs() {
    for shell in ["bash", "zsh", "FISH", "elvish", "powershell"] {
        let script = stdout(&format!("completions {shell}"));
        assert!(["generate", "bot-timeout", "cell-pixels"].iter().all(|word| script.contains(word)), "{shell}");
    }
    let bash = stdout("completions bash");
    for names in ["shortcut planner\"", "backtrack bfs a-star", "prim kruskal wilson"] {
        assert!(bash.contains(names), "{names}");
    }
    assert_eq!(bash.contains("shortcut planner human\""), cfg!(feature = "gui"));
}

#[test]
fn bad_arguments_get_their_cause_and_status_2() {
    for (arguments, cause) in [
        ("run --size 2", "3x3 to 256x256"),
        ("run --size 257x9", "3x3 to 256x256"),
        ("bench --size ten", "WIDTHxHEIGHT"),
        ("--size 99999999999999999999", "3x3 to 256x256"),
        ("run --strategy scuot", "bfs, wander, scout, tail-chase"),
        ("run --strategy human", "only in the window"),
        ("bench --strategy bfs,nope", "'nope'"),
        ("run --switch 5:nope", "'nope'"),
        ("run --switch scout", "MOVE:NAME"),
        ("run --seed -1", "--seed"),
        ("run --effort 0", "from 1 to"),
        ("bench --games 0", "--games"),
        ("bench --threads 0", "--threads"),
        ("bench --games 2 --seed 18446744073709551615", "seeds"),
        ("run --foods 0", "from 1 to 10"),
        ("bench --foods -1", "from 1 to 10"),
        ("--foods 11", "from 1 to 10"),
        ("bench --json --csv", "--csv"),
        ("completions dos", "bash, elvish, fish"),
        ("--speed 0", "from 1 up"),
        ("--speed NaN", "from 1 up"),
        ("run --size 4 --replay no/such/folder/game.json", "cannot write no/such/folder/game.json"),
        ("run --size 4 --replay .", "cannot write ."),
    ] {
        let lacks_window = arguments.starts_with("--") && !cfg!(feature = "gui");
        let (message, cause) = (refusal(arguments), if lacks_window { "unexpected argument" } else { cause });
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_window_without_a_display_says_so_in_one_line() {
    let message = refusal("");
    assert!(message.contains(if cfg!(feature = "gui") { "no display" } else { "no window" }), "{message}");
    assert_eq!(message.lines().count(), 1, "{message}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for format in ["--csv", "--json", "--threads=1"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tailchaser"));
        command.args(["bench", "--size", "4", "--strategy", "bfs", format]).stdout(writer).stderr(Stdio::piped());
        let output = command.output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{format}");
    }
}
