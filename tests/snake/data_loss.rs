//! No command costs its user an input, or the work that it had done.

use std::{
    fs::{self, File},
    path::Path,
    process::{Command, Output},
};

use tailchaser::replay::Replay;

const PROGRAM: &str = env!("CARGO_BIN_EXE_tailchaser");
const LEVEL: &str = "######\n#S...#\n#....#\n#....#\n#...E#\n######\n";

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(shlex::split(arguments).unwrap()).current_dir(folder);
    command
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn no_output_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    assert!(command(folder.path(), "run --size 4 --replay game.json").output().unwrap().status.success());
    let game = fs::read_to_string(path("game.json")).unwrap();
    fs::create_dir(path("other")).unwrap();
    for (arguments, input, text, holds) in [
        ("run --level lvl.txt --replay lvl.txt", "lvl.txt", LEVEL, "the level"),
        ("run --level lvl.txt --replay other/../lvl.txt", "lvl.txt", LEVEL, "the level"),
        ("run --level - --replay lvl.txt", "lvl.txt", LEVEL, "the level"),
        ("run --bot 'python3 b.py' --replay b.py", "b.py", "pass", "no replay"),
        ("run --bot ./b.py --replay b.py", "b.py", "pass", "no replay"),
        ("run --bot 'python3 -m b' --replay b.py", "b.py", "pass", "no replay"),
        ("run --bot 'bot --net=net.json' --replay net.json", "net.json", "[]", "no replay"),
        ("export game.gif --output game.gif", "game.gif", &game, "the replay"),
        ("export - --output game.gif", "game.gif", &game, "the replay"),
        ("maze solve lvl.txt --output lvl.txt", "lvl.txt", LEVEL, "the maze"),
        ("maze solve - --output lvl.txt", "lvl.txt", LEVEL, "the maze"),
    ] {
        fs::write(path(input), text).unwrap();
        let output = command(folder.path(), arguments).stdin(File::open(path(input)).unwrap()).output().unwrap();
        assert!(complaint(&output).contains(&format!("it holds {holds}")), "{arguments}: {output:?}");
        assert_eq!((output.status.code(), &*fs::read_to_string(path(input)).unwrap()), (Some(2), text), "{arguments}");
    }
    let again = command(folder.path(), "run --level lvl.txt --replay game.json").output().unwrap();
    assert!(again.status.success() && fs::read_to_string(path("game.json")).unwrap() != game);
}

#[test]
fn a_name_that_means_something_else_makes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("run --size 4 --replay game.gif", "tailchaser export"),
        ("run --size 4 --replay game.MP4", "tailchaser export"),
        ("run --size 4 --replay new/", "a folder"),
        ("run --size 4 --replay new/.", "a folder"),
        ("maze generate --output new/", "a folder"),
        ("maze generate --output new.gif/", "a folder"),
    ] {
        let output = command(folder.path(), arguments).output().unwrap();
        assert!(output.status.code() == Some(2) && complaint(&output).contains(cause), "{arguments}: {output:?}");
    }
    let piped = command(folder.path(), "run --size 4 --seed 5 --replay -").output().unwrap();
    assert_eq!(Replay::read(&piped.stdout[..]).unwrap().seed().0, 5);
    assert!(piped.status.success() && complaint(&piped).contains("won after"));
    assert_cmd::Command::from_std(command(folder.path(), "review -")).write_stdin(piped.stdout).assert().success();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
mod names {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn shell(folder: &Path, script: &str) -> Output {
        Command::new("sh").args(["-ec", script, PROGRAM]).current_dir(folder).output().unwrap()
    }

    #[test]
    fn an_open_descriptor_is_written_to_and_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        symlink("/dev/stdout", folder.path().join("link")).unwrap();
        fs::write(folder.path().join("bot.sh"), "while read -r line; do echo up; done").unwrap();
        let mut names = vec![("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/7", 7), ("link", 1)];
        if cfg!(target_os = "linux") {
            names.extend([("/proc/self/fd/7", 7), ("/proc/thread-self/fd/1", 1)]);
        }
        for (name, number) in names {
            for (flags, written) in [
                ("run --size 4 --replay", "tailchaser-replay"),
                ("run --size 4 --bot 'sh bot.sh' --replay", "tailchaser-replay"),
                ("maze generate --seed 1 --output", "#####"),
            ] {
                for redirect in [">", ">>"] {
                    let lines = format!(r#"echo before >&{number}; "$0" {flags} {name}; echo after >&{number}"#);
                    let output = shell(folder.path(), &format!("rm -f log; {{ {lines}; }} {number}{redirect} log"));
                    let log = fs::read_to_string(folder.path().join("log")).unwrap();
                    let is_whole = log.starts_with("before\n") && log.contains(written) && log.ends_with("after\n");
                    assert!(output.status.success() && is_whole, "{flags} {name} {redirect}: {log} {output:?}");
                }
            }
        }
        let output = shell(folder.path(), r#"echo kept > log; "$0" run --size 4 --replay /dev/stdin < log"#);
        assert_eq!(
            (output.status.code(), &*fs::read_to_string(folder.path().join("log")).unwrap()),
            (Some(2), "kept\n")
        );
    }

    #[test]
    fn a_link_is_written_through_and_a_file_keeps_its_mode() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("links")).unwrap();
        for (link, target) in [("links/one", "two"), ("links/two", "../game.json"), ("loop", "loop")] {
            symlink(target, path(link)).unwrap();
        }
        for (first, mode) in [("umask 027", 0o640), ("chmod 604 game.json", 0o604)] {
            assert!(
                shell(folder.path(), &format!(r#"{first}; "$0" run --size 4 --replay links/one"#)).status.success()
            );
            assert!(path("links/one").is_symlink() && Replay::open(&path("game.json")).is_ok());
            assert_eq!(path("game.json").metadata().unwrap().permissions().mode() & 0o777, mode);
        }
        assert_eq!(shell(folder.path(), r#""$0" run --size 4 --replay loop"#).status.code(), Some(2));
        assert!(path("loop").is_symlink());
    }
}

#[cfg(target_os = "linux")]
mod interrupts {
    use std::{
        io::{BufRead, BufReader, Read},
        os::unix::process::ExitStatusExt,
        process::{Child, Stdio},
        thread,
        time::{Duration, Instant},
    };

    use serde_json::Value;

    use super::*;
    use crate::signals::{send, spawn_with_default_signals};

    /// It goes right, and thinks for ever at move 2 of the game that its argument counts to.
    const SLOW_BOT: &str = r#"echo >> games
        while read -r line; do
            case $line in *'"move":2}') [ "$(wc -l < games)" -ge "$1" ] && touch thinking && sleep 1000;; esac
            echo right
        done"#;

    fn start(command: &mut Command) -> Child {
        spawn_with_default_signals(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
    }

    fn wait_until(child: &mut Child, is_ready: impl Fn() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_ready() {
            if Instant::now() > deadline {
                child.kill().unwrap();
                panic!("the command never got ready: {:?}", child.wait());
            }
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Interrupts a command while its bot thinks in this game.
    fn interrupt_slow_bot(folder: &Path, arguments: &str, game: u32, signal: i32) -> Output {
        fs::write(folder.join("bot.sh"), SLOW_BOT).unwrap();
        let mut child = start(&mut command(folder, &format!("{arguments} --bot 'sh bot.sh {game}' --bot-timeout 999")));
        wait_until(&mut child, || folder.join("thinking").exists());
        // As a closing terminal does.
        send(&child, signal);
        thread::sleep(Duration::from_micros(200));
        send(&child, signal);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(libc::SIGINT), "a shell's loop must end too: {output:?}");
        output
    }

    #[test]
    fn an_interrupted_game_is_saved_as_far_as_it_went() {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            let folder = tempfile::tempdir().unwrap();
            let output = interrupt_slow_bot(folder.path(), "run --replay game.json", 1, signal);
            assert_eq!(Replay::open(&folder.path().join("game.json")).unwrap().move_count(), 2);
            assert!(String::from_utf8_lossy(&output.stdout).contains("unfinished after 2 moves"));
            assert_eq!(complaint(&output), "interrupted: game.json holds 2 moves\n");
        }
    }

    #[test]
    fn an_interrupted_benchmark_reports_its_finished_games() {
        let printed = |format: &str| {
            let folder = tempfile::tempdir().unwrap();
            let arguments = format!("bench --strategy bfs,bot,scout --size 10 --games 5 --threads 1 {format}");
            let output = interrupt_slow_bot(folder.path(), &arguments, 3, libc::SIGINT);
            assert_eq!(complaint(&output), "interrupted: 7 of 15 games were finished\n");
            String::from_utf8(output.stdout).unwrap()
        };
        let reports: Vec<Value> = serde_json::from_str(&printed("--json")).unwrap();
        assert_eq!(Vec::from_iter(reports.iter().map(|report| &report["games"])), [5, 2]);
        assert_eq!(printed("--csv").lines().count(), 8);
        assert!(printed("").starts_with("Up to 5 games"));
    }

    #[test]
    fn an_interrupt_before_any_game_is_over_still_gives_json() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(interrupt_slow_bot(folder.path(), "bench --json --threads 1", 1, libc::SIGINT).stdout, b"[]\n");
    }

    #[test]
    fn rows_come_while_later_games_are_played() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("bot.sh"), SLOW_BOT).unwrap();
        let arguments = "bench --csv --threads 1 --bot 'sh bot.sh 2' --bot-timeout 60";
        let mut child = start(&mut command(folder.path(), arguments));
        let row = BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
        assert!(row.starts_with("bot,20,20,1,died") && child.try_wait().unwrap().is_none(), "{row}");
        child.kill().unwrap();
        child.wait().unwrap();
    }

    #[test]
    fn under_nohup_a_hang_up_is_ignored() {
        let folder = tempfile::tempdir().unwrap();
        assert!(command(folder.path(), "run --size 6 --replay game.json").output().unwrap().status.success());
        // The export waits at this pipe until it is read.
        assert!(Command::new("mkfifo").arg(folder.path().join("out.gif")).status().unwrap().success());
        let mut nohup = Command::new("nohup");
        let child = start(nohup.args([PROGRAM, "export", "game.json", "-o", "out.gif"]).current_dir(folder.path()));
        let (mut pipe, mut clip) = (File::open(folder.path().join("out.gif")).unwrap(), Vec::new());
        send(&child, libc::SIGHUP);
        pipe.read_to_end(&mut clip).unwrap();
        assert!(clip.len() > 1 << 16, "the pipe must not hold it all");
        assert!(child.wait_with_output().unwrap().status.success());
    }

    #[test]
    fn work_that_cannot_be_cancelled_is_given_up() {
        let folder = tempfile::tempdir().unwrap();
        assert!(command(folder.path(), "run --size 6 --replay game.json").output().unwrap().status.success());
        std::os::unix::fs::symlink("/dev/stdout", folder.path().join("out.gif")).unwrap();
        for (arguments, last_words) in [
            ("export game.json -o out.gif", "out.gif was not written"),
            ("bench --size 3 --games 100000 --csv", "it did not stop in time"),
        ] {
            // Nobody reads its output, so it comes to a stand.
            let mut child = start(&mut command(folder.path(), arguments));
            let counts = format!("/proc/{}/io", child.id());
            let written = || fs::read_to_string(&counts).unwrap().lines().nth(1).unwrap().to_owned();
            wait_until(&mut child, || {
                let before = written();
                thread::sleep(Duration::from_millis(500));
                before["wchar: ".len()..].parse::<u32>().unwrap() > 20_000 && before == written()
            });
            send(&child, libc::SIGTERM);
            assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT), "{arguments}");
            assert!(complaint(&child.wait_with_output().unwrap()).contains(last_words), "{arguments}");
        }
    }

    #[test]
    fn a_long_game_shows_its_progress_on_a_terminal() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("bot.sh"), SLOW_BOT).unwrap();
        let line = format!("stty cols 80 rows 24; '{PROGRAM}' run --size 10 --bot 'sh bot.sh 1' --bot-timeout 2");
        let mut terminal = Command::new("script");
        terminal.args(["-qc", &line, "/dev/null"]).current_dir(folder.path()).env("TERM", "xterm");
        let shown = terminal.output().unwrap().stdout;
        assert!(String::from_utf8_lossy(&shown).contains("/100 cells"), "{}", String::from_utf8_lossy(&shown));
    }
}
