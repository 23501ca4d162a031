//! A program that goes wrong costs only its own game.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{Folder, assert_holds, signals};

/// Does `fault` on line 7, at the third move of its first game only.
fn faulty(fault: &str) -> Folder {
    Folder::with(&format!(
        "import os, sys, time, pathlib, subprocess\nflag = pathlib.Path(__file__).parent / 'flag'\n\n\
        def move(game):\n    if game.move == 2 and not flag.exists():\n        flag.touch()\n        {fault}\n    return tour(game)"
    ))
}

#[test]
#[ignore = "needs python3"]
fn each_kind_of_fault_is_named_and_loses_one_game() {
    for (fault, flags, cause) in [
        ("{}[3, 4]", "", "line 7 of mine.py: KeyError: (3, 4)"),
        ("return", "", "move returned None"),
        ("return (0, 1)", "", "move returned (0, 1)"),
        ("return 'north'", "", r#"it answered "north""#),
        ("return {'move': 'up', 'path': (1, 2)}", "", "1 is no such pair"),
        ("input('Which way? ')", "", "line 7 of mine.py: it asks for input()"),
        ("return sys.stdin.read()", "", r#"it answered """#),
        ("exit()", "", "line 7 of mine.py: it called exit()"),
        ("os._exit(3)", "", "it exited (exit status: 3)"),
        ("(f := lambda: f())()", "", "line 7 of mine.py: RecursionError"),
        ("open('mine.py')", "", "pathlib.Path(__file__).parent / 'mine.py'"),
        ("time.sleep(99)", "--timeout 2", "time limit of 2 s for a call, at line 7 of mine.py"),
        ("while True: print('x' * 99)", "--timeout 2", "time limit of 2 s"),
        (
            "hoard = [b'x' * 9999999 for _ in range(40)]; time.sleep(99)",
            "--memory 150 --timeout 60",
            "memory limit of 150 MB",
        ),
        (
            "import subprocess, sys; subprocess.run([sys.executable, '-c', 'x = b\"x\" * 400000000; import time; time.sleep(99)'])",
            "--memory 150 --timeout 60",
            "memory limit of 150 MB",
        ),
    ] {
        let folder = faulty(fault);
        let (reports, notes) =
            folder.run(&format!("bench --program mine.py --size 6 --games 3 --threads 1 --json {flags}"), 0);
        let report = &serde_json::from_str::<serde_json::Value>(&reports).unwrap()[0];
        assert_eq!(
            json!([report["failed"], report["won"], report["first_failure"]["move"]]),
            json!([1, 2, 2]),
            "{fault}"
        );
        assert_holds(report["first_failure"]["cause"].as_str().unwrap(), cause);
        assert!(report["mean_length"].as_f64().unwrap() >= (2.0 + 2.0 * 36.0) / 3.0 && notes.len() < 5 << 20);
    }
}

#[test]
#[ignore = "needs python3"]
fn an_error_names_the_users_own_lines_and_the_position_and_is_kept_in_the_replay() {
    let folder = Folder::with("import helper\ndef move(game):\n    return helper.choose([]) if game.move else 'up'");
    folder.write("helper.py", "import random\ndef choose(ways):\n    return random.choice(ways)");
    let (_, error) = folder.run("run --program mine.py --size 6 --seed 1 --replay game.json", 2);
    assert_holds(&error, "seed 1, mine was stopped at move 1: line 3 of helper.py: IndexError");
    assert_holds(&error, "\n  line 3 of mine.py: return helper.choose([])");
    assert_holds(&error, "with its head at (2, 3)");
    assert!(!error.contains("random.py") && !error.contains("<tailchaser>"), "{error}");
    assert_holds(&folder.run("review game.json", 0).0, "line 3 of helper.py: IndexError");
}

#[test]
#[ignore = "needs python3"]
fn a_program_that_cannot_load_fails_every_game_without_being_loaded_for_each() {
    for (code, cause) in [
        ("def move(game)\n    pass", "line 3 of mine.py: SyntaxError"),
        ("def move(game)：\n    pass", "(type ':' there, with the keyboard set to English)"),
        ("import no_such_package", "--python EXE chooses another"),
        ("def Move(game): pass", "it defines no function move(game)"),
    ] {
        let folder = Folder::with(&format!("print('loading')\n\n{code}"));
        let (reports, notes) = folder.run("bench --program mine.py --games 50 --threads 1 --json", 0);
        assert_holds(&reports, r#""failed": 50"#);
        assert_holds(&notes, cause);
        assert!(notes.matches("loading").count() < 25, "{notes}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_fault_after_the_game_is_reported_and_changes_no_result() {
    for (end, note) in [
        ("1 / 0", "mine failed in end(game, outcome): line 3 of mine.py: ZeroDivisionError"),
        ("time.sleep(99)", "mine was stopped in end(game, outcome): it passed the time limit"),
        ("atexit.register(time.sleep, 99)", "mine was killed, because it had not exited 1.5 s after its last game"),
    ] {
        let folder = Folder::with(&format!(
            "import atexit, time\ndef move(game): return tour(game)\ndef end(game, outcome): {end}"
        ));
        let (reports, notes) =
            folder.run("bench --program mine.py --size 6 --games 2 --threads 1 --timeout 1.5 --json", 0);
        assert_holds(&reports, r#""won": 2"#);
        assert_eq!(notes.matches(note).count(), 1, "{notes}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_forked_copy_cannot_answer_for_it() {
    assert_eq!(faulty("os.fork()").json("bench --program mine.py --size 6 --games 3 --threads 1")[0]["won"], 3);
}

#[test]
#[ignore = "needs python3"]
fn no_ending_leaves_a_process_or_a_folder_behind() {
    let is_running = |id: &str| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
        !state.is_empty() && !state.trim_ascii().starts_with(b"Z")
    };
    for signal in [None, Some(libc::SIGINT), Some(libc::SIGKILL)] {
        let wait = if signal.is_some() { 99 } else { 0 };
        let folder = faulty(&format!("print(os.getpid(), subprocess.Popen(['sleep', '99']).pid); time.sleep({wait})"));
        let mut command = folder.command("bench --program mine.py --size 6 --games 1 --timeout 200");
        let mut bench = signals::spawn_with_default_signals(command.stdout(Stdio::null()).stderr(Stdio::piped()));
        let (mut ids, mut stderr) = (String::new(), BufReader::new(bench.stderr.take().unwrap()));
        stderr.read_line(&mut ids).unwrap();
        assert_eq!(ids.split_whitespace().flat_map(str::parse::<u32>).count(), 2, "{ids}");
        if let Some(signal) = signal {
            assert!(ids.split_whitespace().all(is_running));
            signals::send(&bench, signal);
        }
        bench.wait().unwrap();
        let ended = Instant::now();
        while ids.split_whitespace().any(is_running) || !folder.names_in("tmp").is_empty() {
            assert!(ended.elapsed() < Duration::from_secs(60), "something outlived {signal:?}");
        }
    }
}
