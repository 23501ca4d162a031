use std::process::Command;

use serde_json::{Value, json};

use crate::{Studio, pictures::Picture};

/// Whether ffmpeg and ffprobe are installed. In CI they must be.
pub fn has_ffmpeg() -> bool {
    let found = ["ffmpeg", "ffprobe"].iter().all(|program| Command::new(program).arg("-version").output().is_ok());
    if !found {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "ffmpeg or ffprobe is missing");
        println!("skipped: ffmpeg or ffprobe is missing");
    }
    found
}

#[test]
fn videos_of_odd_boards_play_anywhere_and_end_on_the_last_position() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::with_game("--size 7x5 --strategy scout");
    let png = Picture::png(&studio.export("game.png", "--cell-size 33"));
    for (name, codec) in [("game.mp4", "h264"), ("game.webm", "vp9")] {
        let video = studio.export(name, "--cell-size 33 --seconds 1.5");
        let probe = "-v error -count_frames -show_streams -of json".split(' ');
        let output = Command::new("ffprobe").args(probe).arg(&video).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let stream = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["streams"][0];
        let facts = ["codec_name", "pix_fmt", "nb_read_frames", "r_frame_rate"].map(|key| &stream[key]);
        assert_eq!(json!(facts), json!([codec, "yuv420p", "30", "20/1"]));

        let decode = "-f rawvideo -pix_fmt rgba -".split(' ');
        let frames = Command::new("ffmpeg").arg("-i").arg(&video).args(decode).output().unwrap().stdout;
        let pixels = frames.as_chunks().0.rchunks(png.pixels.len()).next().unwrap().to_vec();
        let (mean, _) = Picture { width: png.width, pixels }.difference(&png);
        assert!(mean < 8.0, "{name} is {mean} off");
    }
    assert_eq!(studio.names(), ["game.json", "game.mp4", "game.png", "game.webm"]);
}

#[cfg(unix)]
#[test]
fn a_file_name_is_never_an_option_or_a_shell_word() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::with_game("--size 4 --strategy bfs");
    let names = ["$(touch x); 'a' %d.mp4", "-y.mp4", "pipe:1.webm"];
    for name in names {
        assert!(
            studio.command("export game.json --seconds 0.2 --cell-size 8 -o").arg(name).status().unwrap().success()
        );
    }
    assert_eq!(studio.names(), [names[0], names[1], "game.json", names[2]]);
}
