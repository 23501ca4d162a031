use std::fs;

use crate::{TestFolder, refusal};

/// A game, and an older file with the name that is to be written.
fn folder_with_older(name: &str) -> TestFolder {
    let folder = TestFolder::with_game("--size 20 --strategy bfs");
    fs::write(folder.path(name), "older").unwrap();
    folder
}

fn assert_untouched(folder: &TestFolder, name: &str) {
    assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), "older");
    assert_eq!(folder.names(), ["game.json", name]);
}

#[test]
fn an_option_past_its_limit_is_named() {
    let folder = folder_with_older("out.gif");
    let cases = [
        ("--seconds 0", "from 0.1 to 3600"),
        ("--seconds -1", "from 0.1 to 3600"),
        ("--seconds nan", "from 0.1 to 3600"),
        ("--seconds 1e99", "from 0.1 to 3600"),
        ("--fps 0", "from 1 to 50"),
        ("--fps 60", "from 1 to 50"),
        ("--cell-size 0", "from 1 to 256"),
        ("--cell-size 257", "from 1 to 256"),
        ("--cell-size 256", "at most 4096"),
        ("--to 999999", "the replay ends at move"),
        ("--from 999999", "the replay ends at move"),
        ("--from 5 --to 4", "comes after the last"),
        ("--overlays halo", "virtual-snake"),
    ];
    for (flags, cause) in cases {
        let message = refusal(&mut folder.command(&format!("export game.json --output out.gif {flags}")));
        assert!(message.contains(cause) && !message.contains("cannot write"), "{flags}: {message}");
    }
    assert_untouched(&folder, "out.gif");
}

#[test]
fn a_bad_file_is_named() {
    let folder = folder_with_older("out.gif");
    let cases = [
        ("game.json --output out.avi", "cannot write out.avi: the name must end in"),
        ("game.json --output game.json", "it holds the replay"),
        ("game.json --output nowhere/out.gif", "cannot write nowhere/out.gif"),
        ("missing.json --output out.gif", "cannot open missing.json"),
        ("out.gif --output out.gif", "it is not a replay"),
    ];
    for (arguments, cause) in cases {
        let message = refusal(&mut folder.command(&format!("export {arguments}")));
        assert!(message.contains(cause), "{message}");
    }
    assert_untouched(&folder, "out.gif");
}

#[cfg(unix)]
pub mod unix {
    use std::{
        os::unix::{fs::PermissionsExt, process::ExitStatusExt},
        process::{Command, Stdio},
        thread,
        time::{Duration, Instant},
    };

    use super::*;
    use crate::signals;

    /// A folder whose `ffmpeg` is this script, to be put first on the PATH.
    pub fn fake_ffmpeg(script: &str) -> (TestFolder, String) {
        let tools = TestFolder::new();
        // Written by another process: a file that one of our threads has open for writing cannot be run.
        let write = ["-c", r#"printf '#!/bin/sh\n%s\n' "$1" > "$0""#];
        Command::new("sh").args(write).arg(tools.path("ffmpeg")).arg(script).status().unwrap();
        fs::set_permissions(tools.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", tools.0.path().display(), std::env::var("PATH").unwrap());
        (tools, path)
    }

    /// Whether `is_ready` came true within a minute.
    fn poll(mut is_ready: impl FnMut() -> bool) -> bool {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_ready() {
            if Instant::now() > deadline {
                return false;
            }
            thread::sleep(Duration::from_millis(10));
        }
        true
    }

    /// Signals the program once it `is_busy`, and expects it to say so and to end by SIGINT, as every command does.
    fn interrupt(command: &mut Command, signal: i32, is_busy: impl Fn(u32) -> bool) {
        let mut export = signals::spawn_with_default_signals(command.stderr(Stdio::piped()));
        let was_busy = poll(|| is_busy(export.id()));
        signals::send(&export, signal);
        let has_ended = poll(|| export.try_wait().unwrap().is_some());
        export.kill().unwrap();
        let output = export.wait_with_output().unwrap();
        assert!(was_busy && has_ended, "busy: {was_busy}, ended: {has_ended}, {output:?}");
        assert_eq!(output.status.signal(), Some(libc::SIGINT), "a shell's loop must end too: {output:?}");
        assert!(output.stderr.starts_with(b"interrupted"), "{output:?}");
    }

    #[test]
    fn without_ffmpeg_a_gif_is_offered() {
        let folder = folder_with_older("out.mp4");
        let message = refusal(folder.command("export game.json --output out.mp4").env("PATH", folder.0.path()));
        assert!(message.contains("need ffmpeg") && message.contains("GIF"), "{message}");
        assert_untouched(&folder, "out.mp4");
    }

    #[test]
    fn a_failing_ffmpeg_is_quoted() {
        let folder = folder_with_older("out.mp4");
        let cases = [
            ("echo 'Unknown encoder' >&2; exit 1", "Unknown encoder"),
            ("exit 0", "before the last frame"),
            ("cat > /dev/null", "wrote no video"),
            ("cat > /dev/null; exit 7", "exit status: 7"),
        ];
        for (script, cause) in cases {
            let (_tools, path) = fake_ffmpeg(script);
            let message = refusal(folder.command("export game.json --output out.mp4 --seconds 0.2").env("PATH", path));
            assert!(message.contains(cause), "{message}");
            assert_untouched(&folder, "out.mp4");
        }
    }

    #[test]
    fn an_interrupt_ends_even_an_ffmpeg_that_hangs() {
        let folder = folder_with_older("out.webm");
        for signal in [libc::SIGINT, libc::SIGTERM] {
            let (tools, path) = fake_ffmpeg(r#"echo $$ > "$0.new"; mv "$0.new" "$0.pid"; exec sleep 1000"#);
            let mut export = folder.command("export game.json --output out.webm");
            interrupt(export.env("PATH", path), signal, |_| tools.path("ffmpeg.pid").exists());
            assert_untouched(&folder, "out.webm");
            let alive = format!("kill -0 {}", fs::read_to_string(tools.path("ffmpeg.pid")).unwrap());
            assert!(!Command::new("sh").args(["-c", &alive]).output().unwrap().status.success());
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_interrupted_gif_leaves_the_older_file() {
        let folder = folder_with_older("out.gif");
        let has_written = |id| fs::read_to_string(format!("/proc/{id}/io")).is_ok_and(|io| !io.contains("wchar: 0\n"));
        interrupt(&mut folder.command("export game.json --output out.gif --seconds 3600"), libc::SIGINT, has_written);
        assert_untouched(&folder, "out.gif");
    }

    #[cfg(target_os = "linux")]
    #[test]
    #[ignore = "needs ffmpeg"]
    fn a_killed_video_export_leaves_no_draft() {
        let folder = folder_with_older("out.mp4");
        let (tools, path) = fake_ffmpeg(
            r#"PATH=${PATH#*:}; case "$*" in *file:*) ;; *) exec ffmpeg "$@"; esac
            { head -c 9000000; touch "$0.fed"; cat; } | ffmpeg "$@"; touch "$0.done""#,
        );
        let mut export = folder.command("export game.json --output out.mp4 --seconds 3600 --cell-size 8");
        let mut export = export.env("PATH", path).spawn().unwrap();
        let was_fed = poll(|| tools.path("ffmpeg.fed").exists());
        export.kill().unwrap();
        export.wait().unwrap();
        assert!(was_fed, "ffmpeg got no frames");
        assert!(poll(|| tools.path("ffmpeg.done").exists()), "ffmpeg ran on");
        assert_untouched(&folder, "out.mp4");
    }

    const SHORT_EXPORT: &str = "export game.json --seconds 0.2 --cell-size 8 --output";

    #[test]
    fn a_name_may_be_as_long_as_the_system_allows() {
        assert_longest_names(&[
            (SHORT_EXPORT, ".gif"),
            ("run --size 4 --replay", ".json"),
            ("maze generate --output", ".png"),
        ]);
    }

    #[test]
    #[ignore = "needs ffmpeg"]
    fn a_videos_name_may_be_as_long_as_the_system_allows() {
        assert_longest_names(&[(SHORT_EXPORT, ".mp4"), (SHORT_EXPORT, ".webm")]);
    }

    /// Each command writes a file with a name of 255 bytes that ends so, and refuses a longer name.
    fn assert_longest_names(cases: &[(&str, &str)]) {
        let folder = TestFolder::with_game("--size 4 --strategy bfs");
        for (arguments, ending) in cases {
            let name = format!("{ending:a>255}");
            folder.run(&format!("{arguments} {name}"));
            assert!(refusal(&mut folder.command(&format!("{arguments} a{name}"))).contains("too long"));
            assert_eq!(folder.names(), [&name, "game.json"]);
            fs::remove_file(folder.path(&name)).unwrap();
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_a_failure() {
        let folder = TestFolder::with_game("--size 4 --strategy bfs");
        for name in ["full.gif", "full.png"] {
            std::os::unix::fs::symlink("/dev/full", folder.path(name)).unwrap();
            let message = refusal(&mut folder.command(&format!("export game.json --output {name}")));
            assert!(message.contains("No space left"), "{message}");
        }
    }
}
