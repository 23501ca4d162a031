//! A script that does not get going is told why.

use std::process::Command;

use crate::{BotFolder, refusal};

const BODY: &str = "while read -r line; do echo up; done\n";

/// The message for `--bot command`, in a folder whose `up.sh` holds `text` and has this mode.
fn message(command: &str, text: &str, mode: &str) -> String {
    let bot = BotFolder::new("");
    // Written by another process: a file that one of our threads has open for writing cannot be run.
    let write = ["-c", r#"printf %s "$0" > up.sh; chmod "$1" up.sh"#, text, mode];
    assert!(Command::new("sh").current_dir(bot.0.path()).args(write).status().unwrap().success());
    let mut run = Command::new(env!("CARGO_BIN_EXE_tailchaser"));
    refusal(&run.current_dir(bot.0.path()).args(["run", "--bot", command]).output().unwrap())
}

#[track_caller]
fn assert_told(command: &str, text: &str, mode: &str, cause: &str) {
    let message = message(command, text, mode);
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_file_that_cannot_be_run_is_told_the_cure() {
    let script = format!("#!/bin/sh\n{BODY}");
    assert_told("up.sh", &script, "755", "write ./up.sh");
    assert_told("./up.sh", &script, "644", "chmod +x ./up.sh");
    assert_told("./", &script, "755", "it is a folder");
    assert_told("down.sh", &script, "755", "cannot start down.sh: No such file");
    assert_told("./down.sh", &script, "755", "cannot start ./down.sh: No such file");
}

#[test]
fn crlf_is_named_wherever_it_does_harm() {
    for first in ["#!/bin/sh", "#!/usr/bin/env sh", "#!/bin/sh -e"] {
        let script = format!("{first}\n{BODY}").replace('\n', "\r\n");
        assert_told("./up.sh", &script, "755", "the first line of ./up.sh ends in CRLF");
    }
    assert_told("sh -u up.sh", &BODY.replace('\n', "\r\n"), "644", "the first line of up.sh ends in CRLF");
}

#[test]
fn a_missing_interpreter_is_named() {
    assert_told("./up.sh", "#! /no/python -u\n", "755", r#"the interpreter "/no/python", which is not there"#);
    assert_told("./up.sh", "#!/usr/bin/env no-python\n", "755", r#"the interpreter "no-python""#);
}

/// Other systems hand such a file to the shell.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_missing_first_line_is_named() {
    assert_told("./up.sh", BODY, "755", "it has no #! line");
    assert_told("./up.sh", &format!("\u{feff}#!/bin/sh\n{BODY}"), "755", "byte order mark");
}

#[test]
fn a_sound_script_is_not_blamed_for_its_exit() {
    for (command, text) in [
        ("./up.sh", "#!/usr/bin/env sh\nexit 1\n"),
        ("false up.sh", "# An interpreter need not mind these.\r\n"),
        ("sh up.sh", "# It gets going.\r\nread -r line; echo up; exit 1\n"),
    ] {
        assert_told(command, text, "755", "it exited (exit status: 1)\n");
    }
}
