//! The commands that a teacher uses: costs, answer keys, several solvers, and published scenarios.

use std::fs;

use serde_json::{Value, json};

use crate::commands::{maze, maze_in};

const WEIGHTS: &str = "1 1 8 1 1\n1 9 9 1 9\n1 1 1 1 1\n";

fn report(arguments: &str, input: &str) -> Value {
    serde_json::from_str(&maze(&format!("{arguments} --json"), input).1).unwrap()
}

#[test]
fn each_solver_gives_the_cost_of_its_path_and_owns_up_to_ignoring_costs() {
    let both = report("solve - --costs --solver dijkstra,greedy", WEIGHTS);
    assert_eq!((&both[0]["path_cost"], &both[0]["notes"]), (&json!(6), &Value::Null));
    assert_eq!(both[1]["path_cost"], 21);
    assert!(maze("solve - --costs --solver greedy", WEIGHTS).1.contains("\nnote: greedy ignores costs"));
    assert_eq!(report("solve - --moves octile --solver jump-point", "S..\n..E")["path_cost"], 2.41421356);
    assert!(maze("solve - --solver a-star --weight 1.5", "S.E").1.contains("overestimates with a weight of 1.5"));
    assert!(maze("solve - --solver wall-follower --moves 8", "S.E").1.contains("cannot move diagonally"));
}

#[test]
fn the_trace_as_a_table_has_the_numbers_and_the_frontier_of_each_step() {
    let csv = maze("solve - --solver a-star --trace=csv", "S.\n.E").1;
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!(rows[0], "step,action,cell,from,g,h,f,\"heap afterwards, lowest first\",sentence");
    assert!(rows[4].starts_with("4,push,\"(0, 1)\",\"(0, 0)\",1,1,2,\"(0, 1):2 (1, 0):2\",") && rows.len() == 8);
    let table = maze("solve - --trace=table", "S.\n.E").1;
    assert!(table.contains("| 2    | push   | (1, 0) | (0, 0) | 1        | (1, 0) (0, 0)"), "{table}");
}

#[test]
fn openings_and_terrain_change_no_inner_wall_and_open_again() {
    let generate = |more: &str| maze(&format!("generate --size 16x11 --seed 4 --loops 30{more}"), "");
    let inside = |drawing: &str| {
        let rows = drawing.lines().filter(|line| !line.contains("costs")).skip(1).take(9);
        rows.map(|row| row.replace(|letter| letter != '#', " ")).collect::<Vec<_>>()
    };
    let rich = generate(" --openings --terrain 40").1;
    assert_eq!(inside(&rich), inside(&generate("").1));
    let floor = rich.lines().skip(1).flat_map(str::chars).filter(|&letter| letter != '#');
    let costly = floor.clone().filter(char::is_ascii_digit).count() as f64 / floor.count() as f64;
    assert!((0.35..0.45).contains(&costly), "{costly}");
    for drawing in [rich, generate(" --openings --format csv").1] {
        let solved = report("solve - --solver dijkstra", &drawing);
        assert_eq!(
            (&solved["start"], &solved["goals"], &solved["found"]),
            (&json!([0, 1]), &json!([[10, 14]]), &json!(true))
        );
    }
    assert_eq!(
        generate(" --terrain 40 --format csv"),
        generate(" --format csv"),
        "a named format keeps just the walls"
    );
}

#[test]
fn bench_counts_the_costs_that_match_and_names_the_line_of_a_slip() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a b.map"), "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n").unwrap();
    let bench = |lines: &[&str]| {
        let lines = lines.iter().map(|line| format!("0\tmaps/a b.map\t{}\r\n", line.replace(' ', "\t")));
        fs::write(folder.path().join("a.scen"), format!("\u{feff}version 1\r\n{}", lines.collect::<String>())).unwrap();
        maze_in(folder.path(), "bench a.scen --json", "")
    };
    let (_, out, _) = bench(&["4 3 0 0 3 2 4.41421", "4 3 0 1 2 1 4", "4 3 3 0 2 1 1.41", "4 3 0 0 3 0 3.002"]);
    let reports: Vec<Value> = serde_json::from_str(&out).unwrap();
    let figures = |one: &Value| [&one["scenarios"], &one["matched"], &one["matched_when_rounded"]].map(Value::as_u64);
    assert_eq!(reports.iter().map(figures).collect::<Vec<_>>(), [[4, 2, 1].map(Some); 3]);
    let (status, out, warning) = bench(&["4 3 1 1 0 0 1"]);
    assert!(status == 0 && out.contains("\"scenarios\":1,\"matched\":0") && warning.contains("line 2 is not matched"));
    for (line, fault) in [
        ("4 3 4 1 0 0 1", "line 2: its start or its goal is off the map"),
        ("5 3 0 0 1 0 1", "line 2: it is for a map of 5x3"),
        ("4 3 0 0 1 x 1", "line 2: x is not a column or a row"),
        ("4 3 0", "line 2: a scenario has"),
    ] {
        let (status, _, error) = bench(&[line]);
        assert!(status == 2 && error.contains(fault), "{error}");
    }
}
