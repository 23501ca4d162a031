use std::fs;

use crate::{Studio, refusal};

/// A game, and an older file with the name that is to be written.
fn studio_with_older(name: &str) -> Studio {
    let studio = Studio::with_game("--size 20 --strategy bfs");
    fs::write(studio.path(name), "older").unwrap();
    studio
}

fn assert_untouched(studio: &Studio, name: &str) {
    assert_eq!(fs::read_to_string(studio.path(name)).unwrap(), "older");
    assert_eq!(studio.names(), ["game.json", name]);
}

#[test]
fn an_option_past_its_limit_is_named() {
    let studio = studio_with_older("out.gif");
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
        let message = refusal(&mut studio.command(&format!("export game.json --output out.gif {flags}")));
        assert!(message.contains(cause) && !message.contains("cannot write"), "{flags}: {message}");
    }
    assert_untouched(&studio, "out.gif");
}

#[test]
fn a_bad_file_is_named() {
    let studio = studio_with_older("out.gif");
    let cases = [
        ("game.json --output out.avi", "cannot write out.avi: the name must end in"),
        ("game.json --output game.json", "it holds the replay"),
        ("game.json --output nowhere/out.gif", "cannot write nowhere/out.gif"),
        ("missing.json --output out.gif", "cannot open missing.json"),
        ("out.gif --output out.gif", "it is not a replay"),
    ];
    for (arguments, cause) in cases {
        let message = refusal(&mut studio.command(&format!("export {arguments}")));
        assert!(message.contains(cause), "{message}");
    }
    assert_untouched(&studio, "out.gif");
}

#[cfg(unix)]
pub mod unix {
    use std::{
        os::unix::fs::PermissionsExt,
        process::{Command, Stdio},
        thread,
        time::Duration,
    };

    use super::*;
    use crate::signals;

    /// A folder whose `ffmpeg` is this script, to be put first on the PATH.
    pub fn fake_ffmpeg(script: &str) -> (Studio, String) {
        let tools = Studio::new();
        // Written by another process: a file that one of our threads has open for writing cannot be run.
        let write = ["-c", r#"printf '#!/bin/sh\n%s\n' "$1" > "$0""#];
        Command::new("sh").args(write).arg(tools.path("ffmpeg")).arg(script).status().unwrap();
        fs::set_permissions(tools.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", tools.0.path().display(), std::env::var("PATH").unwrap());
        (tools, path)
    }

    /// Signals the program once it is `busy`, and expects it to say that it was interrupted.
    fn interrupt(command: &mut Command, signal: i32, busy: impl Fn(u32) -> bool) {
        let export = signals::spawn_with_default_signals(command.stderr(Stdio::piped()));
        while !busy(export.id()) {
            thread::sleep(Duration::from_millis(10));
        }
        signals::send(&export, signal);
        let output = export.wait_with_output().unwrap();
        assert!(output.status.code() == Some(130) && output.stderr.starts_with(b"interrupted"), "{output:?}");
    }

    #[test]
    fn without_ffmpeg_a_gif_is_offered() {
        let studio = studio_with_older("out.mp4");
        let message = refusal(studio.command("export game.json --output out.mp4").env("PATH", studio.0.path()));
        assert!(message.contains("need ffmpeg") && message.contains("GIF"), "{message}");
        assert_untouched(&studio, "out.mp4");
    }

    #[test]
    fn a_failing_ffmpeg_is_quoted() {
        let studio = studio_with_older("out.mp4");
        let cases = [
            ("echo 'Unknown encoder' >&2; exit 1", "Unknown encoder"),
            ("exit 0", "before the last frame"),
            ("cat > /dev/null", "wrote no video"),
            ("cat > /dev/null; exit 7", "exit status: 7"),
        ];
        for (script, cause) in cases {
            let (_tools, path) = fake_ffmpeg(script);
            let message = refusal(studio.command("export game.json --output out.mp4 --seconds 0.2").env("PATH", path));
            assert!(message.contains(cause), "{message}");
            assert_untouched(&studio, "out.mp4");
        }
    }

    #[test]
    fn an_interrupt_ends_even_an_ffmpeg_that_hangs() {
        let studio = studio_with_older("out.webm");
        for signal in [libc::SIGINT, libc::SIGTERM] {
            let (tools, path) = fake_ffmpeg(r#"echo $$ > "$0.new"; mv "$0.new" "$0.pid"; exec sleep 1000"#);
            let mut export = studio.command("export game.json --output out.webm");
            interrupt(export.env("PATH", path), signal, |_| tools.path("ffmpeg.pid").exists());
            assert_untouched(&studio, "out.webm");
            let alive = format!("kill -0 {}", fs::read_to_string(tools.path("ffmpeg.pid")).unwrap());
            assert!(!Command::new("sh").args(["-c", &alive]).output().unwrap().status.success());
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_interrupted_gif_leaves_the_older_file() {
        let studio = studio_with_older("out.gif");
        let has_written = |id| fs::read_to_string(format!("/proc/{id}/io")).is_ok_and(|io| !io.contains("wchar: 0\n"));
        interrupt(&mut studio.command("export game.json --output out.gif --seconds 3600"), libc::SIGINT, has_written);
        assert_untouched(&studio, "out.gif");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_killed_video_export_leaves_no_draft() {
        if !crate::video::has_ffmpeg() {
            return;
        }
        let studio = studio_with_older("out.mp4");
        let (tools, path) = fake_ffmpeg(
            r#"PATH=${PATH#*:}; case "$*" in *file:*) ;; *) exec ffmpeg "$@"; esac
            { head -c 9000000; touch "$0.fed"; cat; } | ffmpeg "$@"; touch "$0.done""#,
        );
        let wait_for = |name| {
            while !tools.path(name).exists() {
                thread::sleep(Duration::from_millis(10));
            }
        };
        let mut export = studio.command("export game.json --output out.mp4 --seconds 3600 --cell-size 8");
        let mut export = export.env("PATH", path).spawn().unwrap();
        wait_for("ffmpeg.fed");
        export.kill().unwrap();
        export.wait().unwrap();
        wait_for("ffmpeg.done");
        assert_untouched(&studio, "out.mp4");
    }

    #[test]
    fn a_name_may_be_as_long_as_the_system_allows() {
        let studio = Studio::with_game("--size 4 --strategy bfs");
        let export = "export game.json --seconds 0.2 --cell-size 8 --output";
        let video = crate::video::has_ffmpeg().then_some([(export, ".mp4"), (export, ".webm")]);
        let others = [(export, ".gif"), ("run --size 4 --replay", ".json"), ("maze generate --output", ".png")];
        for (arguments, ending) in others.into_iter().chain(video.into_iter().flatten()) {
            let name = format!("{ending:a>255}");
            studio.run(&format!("{arguments} {name}"));
            assert!(refusal(&mut studio.command(&format!("{arguments} a{name}"))).contains("too long"));
            assert_eq!(studio.names(), [&name, "game.json"]);
            fs::remove_file(studio.path(&name)).unwrap();
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_a_failure() {
        let studio = Studio::with_game("--size 4 --strategy bfs");
        for name in ["full.gif", "full.png"] {
            std::os::unix::fs::symlink("/dev/full", studio.path(name)).unwrap();
            let message = refusal(&mut studio.command(&format!("export game.json --output {name}")));
            assert!(message.contains("No space left"), "{message}");
        }
    }
}
