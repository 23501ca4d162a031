use std::{path::Path, process::Command};

use serde_json::{Value, json};

use crate::{TestFolder, pictures::Picture};

/// What ffprobe says of a video's stream under these keys.
fn probe<const N: usize>(video: &Path, keys: [&str; N]) -> Value {
    let flags = "-v error -count_frames -show_streams -of json".split(' ');
    let output = Command::new("ffprobe").args(flags).arg(video).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let stream = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["streams"][0];
    keys.iter().map(|&key| stream[key].clone()).collect()
}

#[test]
#[ignore = "needs ffmpeg"]
fn videos_of_odd_boards_play_anywhere_and_end_on_the_last_position() {
    let folder = TestFolder::with_game("--size 7x5 --strategy scout");
    let png = Picture::png(&folder.export("game.png", "--cell-size 33"));
    for (name, codec) in [("game.mp4", "h264"), ("game.webm", "vp9")] {
        let video = folder.export(name, "--cell-size 33 --seconds 1.5");
        let shape = probe(&video, ["codec_name", "pix_fmt", "nb_read_frames", "r_frame_rate"]);
        assert_eq!(shape, json!([codec, "yuv420p", "30", "20/1"]));
        let colours = probe(&video, ["color_range", "color_space", "color_primaries", "color_transfer"]);
        assert_eq!(colours, json!(["tv", "bt709", "bt709", "iec61966-2-1"]), "{name}");

        let decode = "-f rawvideo -pix_fmt rgba -".split(' ');
        let frames = Command::new("ffmpeg").arg("-i").arg(&video).args(decode).output().unwrap().stdout;
        let pixels = frames.as_chunks().0.rchunks(png.pixels.len()).next().unwrap().to_vec();
        let (mean, _) = Picture { width: png.width, pixels }.difference(&png);
        assert!(mean < 8.0, "{name} is {mean} off");
    }
    assert_eq!(folder.names(), ["game.json", "game.mp4", "game.png", "game.webm"]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg"]
fn a_file_name_is_never_an_option_or_a_shell_word() {
    let folder = TestFolder::with_game("--size 4 --strategy bfs");
    let names = ["$(touch x); 'a' %d.mp4", "-y.mp4", "pipe:1.webm"];
    for name in names {
        assert!(
            folder.command("export game.json --seconds 0.2 --cell-size 8 -o").arg(name).status().unwrap().success()
        );
    }
    assert_eq!(folder.names(), [names[0], names[1], "game.json", names[2]]);
}

#[cfg(unix)]
mod other_builds {
    use std::fs;

    use super::*;
    use crate::{failures::unix::fake_ffmpeg, refusal};

    /// Hands on to the next ffmpeg on the PATH.
    const REAL: &str = r#"PATH=${PATH#*:}; exec ffmpeg "$@""#;

    /// A script that fails, as a listed encoder may, only once it is fed, unless its arguments fit `pattern`.
    fn failing_unless(pattern: &str) -> String {
        format!(r#"case "$*" in {pattern}) ;; *) cat > /dev/null; printf 'Raw\nlines\n' >&2; exit 1 ;; esac"#)
    }

    fn export(folder: &TestFolder, name: &str, path: &str) -> Command {
        let mut command = folder.command(&format!("export game.json --seconds 0.2 --cell-size 8 --output {name}"));
        command.env("PATH", path);
        command
    }

    #[test]
    fn the_first_encoder_that_works_is_used() {
        let folder = TestFolder::with_game("--size 4 --strategy bfs");
        for (working, chosen) in [
            ("*libx264* | *libopenh264*", "libx264"),
            ("*libopenh264* | *h264_nvenc*", "libopenh264"),
            ("*h264_videotoolbox*", "h264_videotoolbox"),
            ("*h264_mf*", "h264_mf"),
        ] {
            // Its video is its arguments.
            let write =
                r#"cat > /dev/null; for last; do :; done; case $last in file:*) echo "$*" > "${last#file:}"; esac"#;
            let (_tools, path) = fake_ffmpeg(&format!("{}\n{write}", failing_unless(working)));
            let output = export(&folder, "out.mp4", &path).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            let arguments = fs::read_to_string(folder.path("out.mp4")).unwrap();
            assert!(arguments.contains(&format!("-c:v {chosen} ")), "{arguments}");
            assert_eq!(arguments.contains("-b:v 1000000 "), chosen != "libx264", "{arguments}");
        }
    }

    #[test]
    #[ignore = "needs ffmpeg"]
    fn without_vp9_a_webm_is_vp8() {
        let folder = TestFolder::with_game("--size 4 --strategy bfs");
        let (_tools, path) = fake_ffmpeg(&format!(r#"case "$*" in *libvpx-vp9*) exit 1; esac; {REAL}"#));
        assert!(export(&folder, "out.webm", &path).status().unwrap().success());
        assert_eq!(probe(&folder.path("out.webm"), ["codec_name", "nb_read_frames"]), json!(["vp8", "4"]));
    }

    #[test]
    #[ignore = "needs ffmpeg"]
    fn colours_are_tagged_by_an_ffmpeg_that_ignores_the_flags_for_them() {
        let folder = TestFolder::with_game("--size 4 --strategy bfs");
        let ignore = r#"for word; do
            shift; case "$word $last" in -color_* | *" -color_"*) ;; *) set -- "$@" "$word"; esac; last=$word
        done"#;
        let (_tools, path) = fake_ffmpeg(&format!("{ignore}\n{REAL}"));
        assert!(export(&folder, "out.mp4", &path).status().unwrap().success());
        let colours = probe(&folder.path("out.mp4"), ["color_primaries", "color_transfer"]);
        assert_eq!(colours, json!(["bt709", "iec61966-2-1"]));
    }

    #[test]
    fn without_an_encoder_one_line_gives_the_cause_and_the_cure() {
        let folder = TestFolder::with_game("--size 4 --strategy bfs");
        let (bare, fussy) = ("*'-c:v rawvideo'*", "*'-c:v rawvideo'* | *640x480*libopenh264*");
        for (working, name, cause) in [
            (bare, "out.mp4", "no working encoder for MP4: install one with libx264, or export WebM or GIF"),
            (bare, "out.webm", "no working encoder for WebM: install one with libvpx, or export MP4 or GIF"),
            (fussy, "out.mp4", "libopenh264 cannot encode a picture of 56x56 pixels"),
        ] {
            let (_tools, path) = fake_ffmpeg(&format!("{}; cat > /dev/null", failing_unless(working)));
            let message = refusal(&mut export(&folder, name, &path));
            assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
            assert_eq!(folder.names(), ["game.json"]);
        }
    }
}
