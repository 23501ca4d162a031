use std::fs;

use crate::{
    TestFolder,
    pictures::{Picture, gif_frames, play_gif},
};

#[test]
fn a_whole_game_on_30x30_is_a_small_gif_that_holds_on_its_last_position() {
    // Long upright runs on a board that is full for most of the game are the hardest to compress.
    let folder = TestFolder::with_game("--size 30 --strategy tail-chase");
    let (gif, png) = (folder.export("game.gif", ""), Picture::png(&folder.export("game.png", "")));
    let (mut delays, mut ends_as_png) = (Vec::new(), false);
    play_gif(&gif, |frame, delay| {
        delays.push(delay);
        ends_as_png = delay > 5 && frame.matches(&png);
    });
    assert_eq!(delays, [vec![5; 360], vec![200]].concat());
    assert!(ends_as_png && png.width >= 480);
    assert!(fs::metadata(gif).unwrap().len() < 8_000_000);
}

#[test]
fn a_range_of_moves_glides_from_its_first_position_to_its_last() {
    let folder = TestFolder::with_game("--size 7x5 --strategy scout");
    let still = |moves| Picture::png(&folder.export("still.png", &format!("--cell-size 21 --to {moves}")));
    let (frames, _) = gif_frames(&folder.export("part.gif", "--cell-size 21 --from 10 --to 13 --seconds 1 --fps 10"));
    assert_eq!(frames.len(), 10);
    for (moves, frame) in (10..=13).zip([0, 3, 6, 9]) {
        let shown = |picture: &&Picture| picture.matches(&still(moves));
        assert!(frames.iter().filter(shown).eq([&frames[frame]]), "move {moves}");
    }
    assert!(frames.windows(2).all(|pair| !pair[0].matches(&pair[1])));
}

#[test]
fn a_death_shows_only_in_the_last_frame() {
    let folder = TestFolder::new();
    fs::write(folder.path("game.json"), include_str!("../../crates/snake/tests/replay/version-1.json")).unwrap();
    let still = |moves| Picture::png(&folder.export("still.png", &format!("--cell-size 20 --to {moves}")));
    let (frames, _) = gif_frames(&folder.export("end.gif", "--cell-size 20 --from 9 --seconds 1"));
    let (last, before) = frames.split_last().unwrap();
    let alive = still(9);
    assert!(before.iter().all(|frame| frame.matches(&alive)));
    assert!(last.matches(&still(10)) && !last.matches(&alive));
}

#[test]
fn a_gif_keeps_its_length_at_a_rate_that_does_not_divide_a_second() {
    let folder = TestFolder::with_game("--size 4 --strategy bfs");
    let (_, delays) = gif_frames(&folder.export("game.GIF", "--cell-size 4 --seconds 3 --fps 30"));
    assert_eq!(delays.iter().sum::<u16>(), 300);
    assert!(delays.iter().all(|&delay| delay >= 3));
}

#[test]
fn the_caption_and_each_overlay_change_the_picture() {
    let folder = TestFolder::with_game("--size 8 --strategy scout");
    let still = |flags: &str| Picture::png(&folder.export("still.png", &format!("--to 40 {flags}")));
    let plain = still("");
    assert!(still("--caption").height() > plain.height());
    for overlay in ["route", "tail", "distances", "virtual-snake"] {
        assert!(!still(&format!("--overlays {overlay}")).matches(&plain), "{overlay}");
    }
    folder.run("run --size 8 --strategy cycle --seed 1 --replay game.json");
    assert!(!still("--overlays tour").matches(&still("")));
}

#[test]
fn the_route_is_the_one_that_was_played_whoever_the_replay_names() {
    let folder = TestFolder::with_game("--size 8 --strategy cycle");
    let still = || Picture::png(&folder.export("still.png", "--to 3 --overlays route"));
    let (own, replay) = (still(), fs::read_to_string(folder.path("game.json")).unwrap());
    for name in ["planner", "human"] {
        fs::write(folder.path("game.json"), replay.replace("cycle", name)).unwrap();
        assert!(still().matches(&own), "{name}");
    }
}

#[test]
fn a_clip_with_reasons_keeps_its_length_and_stops_for_each_to_be_read() {
    let folder = TestFolder::with_game("--size 10 --strategy planner");
    let (frames, delays) = gif_frames(&folder.export("game.gif", "--reasons --legend --cell-size 8"));
    assert_eq!((delays.iter().sum::<u16>(), delays.iter().filter(|&&delay| delay >= 400).count()), (2000, 3));
    let height = |flags| Picture::png(&folder.export("still.png", &format!("--cell-size 8 {flags}"))).height();
    assert!(height("") < height("--legend") && height("--legend") < frames[0].height());
}

#[test]
fn a_clip_of_a_death_stops_at_its_last_chance() {
    let folder = TestFolder::with_game("--size 10 --strategy wander");
    let (frames, delays) = gif_frames(&folder.export("game.gif", "--reasons --seconds 10 --cell-size 8"));
    let stop = &frames[delays.iter().position(|&delay| delay >= 400).unwrap()];
    let still = |moves| Picture::png(&folder.export("still.png", &format!("--reasons --cell-size 8 --to {moves}")));
    assert!(stop.matches(&still(162)) && !stop.matches(&still(161)));
}

#[test]
fn odd_replays_export() {
    let folder = TestFolder::new();
    let name = format!("\\n\\u0000{}", "蛇".repeat(5000));
    for (width, height) in [(3, 3), (3, 256), (256, 3)] {
        let replay = format!(
            r#"{{"format": "tailchaser-replay", "version": 1, "width": {width}, "height": {height}, "walls": [],
            "seed": 1, "snake": [[1, 1], [1, 0]], "foods": [[0, 0]], "moves": "", "outcome": "unfinished",
            "strategies": [{{"from_move": 0, "name": "{name}"}}]}}"#
        );
        fs::write(folder.path("game.json"), replay).unwrap();
        for size in ["", "--cell-size 1"] {
            let flags =
                format!("--caption --reasons --legend --overlays route,why,tail,distances --seconds 0.2 {size}");
            let (frames, _) = gif_frames(&folder.export("game.gif", &flags));
            assert!(frames.last().unwrap().matches(&Picture::png(&folder.export("game.png", &flags))));
        }
    }
}
