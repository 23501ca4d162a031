use std::io::{self, Read};

use serde_json::{Value, json};
use tailchaser_grid::{Cell, Direction};
use tailchaser_snake::{
    game::{Outcome, Seed},
    replay::{MAX_MOVES, Replay, ReplayError},
};

/// These files must open in every later release. Never change them.
const VERSION_1: &str = include_str!("version-1.json");
const VERSION_2: &str = include_str!("version-2.json");

fn read(text: &str) -> Result<Replay, ReplayError> {
    Replay::read(text.as_bytes())
}

/// The fixture with some fields replaced, or removed if they are null.
fn changed(changes: &Value) -> String {
    let mut fields: serde_json::Map<String, Value> = serde_json::from_str(VERSION_1).unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    Value::Object(fields).to_string()
}

#[test]
fn version_1_always_opens() {
    let replay = read(VERSION_1).unwrap();
    assert_eq!((replay.seed(), replay.move_count(), replay.outcome()), (Seed(7), 10, Outcome::Died));
    assert_eq!(replay.grid().walls().collect::<Vec<_>>(), [Cell::new(0, 4), Cell::new(3, 0)]);
    let player = |moves| replay.player_at(moves).map(|switch| (&*switch.name, switch.effort.map(u32::from)));
    assert_eq!([player(3), player(4)], [Some(("planner", Some(3))), Some(("human", None))]);

    let last = replay.position_at(10);
    assert_eq!(last.snake().collect::<Vec<_>>(), [[1, 2], [2, 2], [2, 1], [1, 1], [1, 0]].map(Cell::from));
    assert_eq!((last.crash(), last.food()), (Some(Direction::Left), Some(Cell::new(3, 3))));
}

#[test]
fn version_2_always_opens() {
    let replay = read(VERSION_2).unwrap();
    assert_eq!((replay.rules().wraps(), replay.rules().foods().get(), replay.meals()), (true, 3, &[2, 3, 4, 6, 7][..]));
    let last = replay.position_at(8);
    let snake = [[1, 3], [0, 3], [3, 3], [3, 4], [3, 0], [2, 0], [2, 4]];
    assert_eq!(last.snake().collect::<Vec<_>>(), snake.map(Cell::from));
    assert_eq!(last.foods().collect::<Vec<_>>(), [[1, 2], [0, 1], [2, 2]].map(Cell::from));
}

#[test]
fn what_was_read_is_written_as_the_newest_version() {
    let upgraded = changed(&json!({"version": 2, "wrap": false, "foods_at_once": 1}));
    for (text, expected) in [(VERSION_1, &*upgraded), (VERSION_2, VERSION_2)] {
        let mut written = Vec::new();
        read(text).unwrap().write(&mut written).unwrap();
        assert_eq!(
            serde_json::from_slice::<Value>(&written).unwrap(),
            serde_json::from_str::<Value>(expected).unwrap()
        );
        assert_eq!(Replay::read(&written[..]).unwrap(), read(text).unwrap());
    }
}

#[test]
fn a_file_saved_another_way_is_the_same_replay() {
    let utf16 = format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{VERSION_1}"),
        format!("\n\n{}\n", VERSION_1.replace('\n', "\r\n")),
        changed(&json!({"moves": "uull drd\nrul"})),
        changed(&json!({"comment": {"by": ["anyone"]}})),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Replay::read(&bytes[..]).unwrap(), read(VERSION_1).unwrap());
    }
}

#[test]
fn a_file_cut_off_anywhere_is_called_so() {
    for length in 1..VERSION_1.trim_end().len() {
        let result = read(&VERSION_1[..length]);
        assert!(matches!(result, Err(ReplayError::CutOff { .. })), "{length}: {result:?}");
    }
    assert!(matches!(read(" \n"), Err(ReplayError::Empty)));
}

#[test]
fn other_files_are_not_called_damaged() {
    let others = ["GIF89a", "0 1\n1 0", "[[0, 1]]", "{}", r#"{"version": "1.2.0"}"#, r#"{"format": 3, "version": 1}"#];
    let braced_mazes = ["{{1,0},\n{0,0}}", "{ {0, 1}, {0, 0} };", "{'maze': [[0, 1]]}", "{0,1},\n{0,0}"];
    for text in others.into_iter().chain(braced_mazes).chain([&*changed(&json!({"format": "chess"}))]) {
        assert!(matches!(read(text), Err(ReplayError::NotAReplay)), "{text}");
    }
}

#[test]
fn a_newer_version_is_named_whatever_else_it_changed() {
    let result = read(&changed(&json!({"version": 3, "moves": [1, 2], "snake": null})));
    assert!(matches!(result, Err(ReplayError::NewerVersion(3))), "{result:?}");
}

#[test]
fn damage_is_named() {
    let switch = |from_move: u64| json!({"from_move": from_move, "name": "bfs"});
    let cases = [
        (json!({"version": null}), "missing field `version`"),
        (json!({"version": 0}), "no known version"),
        (json!({"foods": null}), "missing field `foods`"),
        (json!({"seed": -1}), "-1"),
        (json!({"width": 2}), "from 3x3 to 256x256"),
        (json!({"width": 0}), "from 3x3 to 256x256"),
        (json!({"height": 1_000_000_000_000_u64}), "from 3x3 to 256x256"),
        (json!({"walls": [[4, 0]]}), "wall at 4,0 is off the board"),
        (json!({"walls": [[1]]}), "length 1"),
        (json!({"walls": [[2, 1]]}), "starting snake, 2,1 is not a free cell"),
        (json!({"snake": [[2, 2]]}), "at least 2 long"),
        (json!({"snake": [[2, 2], [0, 0]]}), "broken between 2,2 and 0,0"),
        (json!({"snake": [[2, 2], [2, 1], [2, 2]]}), "2,2 is not a free cell"),
        (json!({"snake": [[65535, 0], [65534, 0]]}), "65535,0 is not a free cell"),
        (json!({"wrap": true}), "version 1 is for the classic rules"),
        (json!({"version": 2, "foods_at_once": 11}), "from 1 to 10"),
        (json!({"version": 2, "foods_at_once": 10}), "too few foods"),
        (json!({"version": 2, "foods_at_once": 2, "foods": [[0, 0], [0, 0]]}), "0,0 has a food already"),
        (json!({"version": 2, "wrap": true, "snake": [[9, 0], [0, 0]]}), "broken between 9,0 and 0,0"),
        (json!({"foods": []}), "no food"),
        (json!({"foods": [[2, 1]]}), "first food, 2,1"),
        (json!({"moves": "UU", "outcome": "unfinished"}), "more food than ever appeared"),
        (json!({"outcome": "won"}), "outcome is won, but the moves give died"),
        (json!({"moves": "UULLDRD", "outcome": "stalled"}), "outcome is stalled, but the moves give unfinished"),
        (json!({"outcome": "drawn"}), "drawn"),
        (json!({"strategies": [switch(4), switch(0)]}), "out of order"),
        (json!({"strategies": [switch(11)]}), "after the last move"),
        (json!({"strategies": [{"from_move": 0, "name": "planner", "effort": 99}]}), "from 1 to 10"),
    ];
    let cases = cases.map(|(changes, cause)| (changed(&changes), cause));
    let broken = [(VERSION_1.replace("7,", "7"), "line 3"), (VERSION_1.repeat(2), "trailing characters")];
    for (text, cause) in cases.into_iter().chain(broken) {
        let error = read(&text).unwrap_err();
        assert!(matches!(error, ReplayError::Damaged(_)) && error.to_string().contains(cause), "{cause}: {error}");
    }
}

#[test]
fn an_illegal_move_is_named_with_its_number() {
    let cases = [
        (json!({"moves": "UUX"}), "move 3 is illegal: 'X' is not U, D, L or R"),
        (json!({"moves": "L"}), "move 1 is illegal: it reverses into the neck"),
        (json!({"moves": "UULLDRDRULU"}), "move 11 is illegal: the game had already ended"),
        (json!({"foods": [[0, 2], [0, 0]]}), "move 4 is illegal: it eats, and no further food is listed"),
        (json!({"foods": [[0, 2], [1, 2]]}), "move 2 is illegal: for the food that follows it, 1,2 is not a free cell"),
        (json!({"foods": [[0, 2], [9, 9]]}), "move 2 is illegal: for the food that follows it, 9,9 is not a free cell"),
    ];
    for (changes, message) in cases {
        assert_eq!(read(&changed(&changes)).unwrap_err().to_string(), message);
    }
}

#[test]
fn no_change_of_one_byte_panics_or_gives_a_replay_that_cannot_be_played() {
    for place in 0..VERSION_1.len() {
        for byte in *b"0139UDLR\",]} -\xff" {
            let mut bytes = VERSION_1.as_bytes().to_vec();
            bytes[place] = byte;
            if let Ok(replay) = Replay::read(&bytes[..]) {
                assert!((0..=replay.move_count()).all(|moves| replay.position_at(moves).moves() == moves));
            }
        }
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert!(matches!(Replay::read(b"{".chain(io::repeat(b' '))), Err(ReplayError::TooLarge)));
    let long = VERSION_1.replace("UULLDRDRUL", &"U".repeat(MAX_MOVES as usize + 1));
    assert!(matches!(read(&long), Err(ReplayError::TooLarge)));
}
