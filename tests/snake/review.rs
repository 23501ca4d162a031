//! `review`, as a script meets it.

use serde_json::json;

use crate::commands::{json, refusal, stdout};

fn with_game(flags: &str, look: impl FnOnce(&str)) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    stdout(&format!("run {flags} --replay {}", file.display()));
    look(&format!("review {}", file.display()));
}

#[test]
fn a_death_has_its_last_chance_and_each_move_its_options() {
    with_game("--size 10 --strategy wander --seed 0", |review| {
        let whole = json(&format!("{review} --json"));
        let way_out = whole["last_chance"]["way_out"].as_str().unwrap();
        assert_eq!((&whole["outcome"], &whole["moves"], way_out.len()), (&json!("died"), &json!(158), 25));
        assert_eq!(whole["last_chance"], json!({"move": 150, "played": "left", "way_out": way_out, "proven": true}));
        assert!(stdout(review).contains(way_out));

        let one = json(&format!("{review} --move 150 --json"));
        assert_eq!((&one["move"], &one["played"]), (&json!(150), &json!("left")));
        assert_eq!(
            one["reason"],
            "Takes the shortest open path: 3 moves to the food, which will leave it cut off from its tail, in 4 free cells"
        );
        let options = one["options"].as_array().unwrap();
        assert_eq!(
            options[1..],
            [json!({"direction": "left", "verdict": "trap"}), json!({"direction": "right", "verdict": "safe"})]
        );
        assert_eq!(options[0]["verdict"], "crash");

        let end = json!({"move": 158, "played": null, "reason": null, "detail": null, "options": []});
        assert_eq!(json(&format!("{review} --move 158 --json")), end);
        assert!(refusal(&format!("{review} --move 159")).contains("ends at move 158"));
    });
}

#[test]
fn any_other_game_has_no_last_chance() {
    with_game("--size 4 --strategy cycle --seed 1", |review| {
        let whole = json(&format!("{review} --json"));
        assert_eq!((&whole["outcome"], &whole["last_chance"]), (&json!("won"), &json!(null)));
        assert_eq!(whole["marks"], json!([{"move": 0, "mark": "win certain"}]));
    });
    assert!(refusal("review Cargo.toml").contains("cannot open Cargo.toml"));
}
