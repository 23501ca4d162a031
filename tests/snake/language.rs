//! `--language` changes sentences, and nothing that a script reads.

use std::{fs, path::Path};

use serde_json::Value;

/// On a Chinese system.
fn run(folder: &Path, words: &str) -> String {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("tailchaser");
    command.current_dir(folder).envs(["LANG", "LC_ALL", "LANGUAGE"].map(|name| (name, "zh_CN.UTF-8")));
    String::from_utf8(command.args(words.split(' ')).assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn commands_speak_english_unless_asked() {
    let folder = tempfile::tempdir().unwrap();
    let game = |flag: &str| run(folder.path(), &format!("run --size 10 --strategy wander --seed 0{flag}"));
    assert!(game("").contains("died after 158 moves") && game(" --language en") == game(""));
    assert!(game(" --language zh").contains("走了 158 步，撞死"));
    assert!(crate::commands::refusal("run --language tlh").contains("a language is one of en, "));
}

#[test]
fn replays_keys_and_names_are_the_same_in_chinese() {
    let outputs = |language: &str| {
        let folder = tempfile::tempdir().unwrap();
        let run = |words: &str| run(folder.path(), &format!("{words} --language {language}"));
        let mut outputs = vec![
            run("run --size 10 --wrap --foods 2 --strategy wander --seed 0 --replay game.json --json"),
            run("review game.json --json"),
            run("bench --size 6 --games 9 --seed 1 --strategy bfs,scout --threads 1 --csv --leaderboard ranks.csv"),
            run("maze generate --size 9 --seed 1 --terrain 20 --output maze.txt"),
            run("maze solve maze.txt --solver a-star --trace=csv").lines().next().unwrap().to_owned(),
        ];
        let files = ["game.json", "ranks.csv", "maze.txt"];
        outputs.extend(files.map(|name| fs::read_to_string(folder.path().join(name)).unwrap()));
        let mut one_move: Value = serde_json::from_str(&run("review game.json --move 9 --json")).unwrap();
        let sentences = ["reason", "detail"].map(|key| one_move[key].take().as_str().unwrap().is_ascii());
        (outputs, one_move, sentences)
    };
    let [english, chinese] = ["en", "zh"].map(outputs);
    assert_eq!((english.0, english.1, english.2, chinese.2), (chinese.0, chinese.1, [true; 2], [false; 2]));
}

#[test]
fn a_chinese_worksheet_brings_the_outlines_of_its_letters() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "maze worksheet --seed 1 --output sheet.pdf --language zh");
    let pdf = String::from_utf8_lossy(&fs::read(folder.path().join("sheet.pdf")).unwrap()).into_owned();
    for letter in "迷宫答案入栈".chars().map(u32::from) {
        assert!(pdf.contains(&format!("/uni{letter:04X} ")) && pdf.contains(&format!("\n/Block{:x} ", letter >> 8)));
    }
    assert!(!pdf.contains("Answers") && !pdf.contains("??"));
}
