//! A bot's command, split into words as its user's system would split it.

use std::iter;

/// The words of `command`, or `None` if a quote or an escape is left open.
pub fn split_command(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_as_windows(command) } else { shlex::split(command) }
}

/// The rules of Microsoft's C runtime, in which a backslash is special only before a double quote.
///
/// A word may also begin with a part in single quotes, so that one command serves on every system.
fn split_as_windows(command: &str) -> Option<Vec<String>> {
    let (mut words, mut rest) = (Vec::new(), command.trim_ascii_start());
    while !rest.is_empty() {
        let (literal, after) = rest.strip_prefix('\'').map_or(Some(("", rest)), |quoted| quoted.split_once('\''))?;
        let (word, after) = first_word(after)?;
        words.push(format!("{literal}{word}"));
        rest = after.trim_ascii_start();
    }
    Some(words)
}

/// The word that `text` begins with, and what follows it.
fn first_word(text: &str) -> Option<(String, &str)> {
    let (mut word, mut is_quoted, mut letters) = (String::new(), false, text.char_indices().peekable());
    while let Some((at, letter)) = letters.next() {
        let mut skip = |wanted: char| letters.next_if(|&(_, next)| next == wanted).is_some();
        match letter {
            '\\' => {
                let run = 1 + iter::repeat_with(|| skip('\\')).take_while(|&skipped| skipped).count();
                let escapes = text[at + run..].starts_with('"');
                word.extend(iter::repeat_n('\\', if escapes { run / 2 } else { run }));
                word.extend((run % 2 == 1 && skip('"')).then_some('"'));
            }
            '"' if is_quoted && skip('"') => word.push('"'),
            '"' => is_quoted = !is_quoted,
            _ if letter.is_ascii_whitespace() && !is_quoted => return Some((word, &text[at..])),
            _ => word.push(letter),
        }
    }
    (!is_quoted).then_some((word, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_keeps_the_backslashes_of_a_path() {
        let cases: [(&str, &[&str]); 11] = [
            (r".\bot.exe", &[r".\bot.exe"]),
            (" py \t bots\\é.py  logs\\ ", &["py", r"bots\é.py", r"logs\"]),
            (r#""C:\Program Files\bot.exe" --name="a b" """#, &[r"C:\Program Files\bot.exe", "--name=a b", ""]),
            (r"\\server\share\bot.exe #1", &[r"\\server\share\bot.exe", "#1"]),
            (r"C:\Users\O'Brien\bot.exe", &[r"C:\Users\O'Brien\bot.exe"]),
            (r#"'C:\my bots\'bot.exe 'say "up"'"#, &[r"C:\my bots\bot.exe", r#"say "up""#]),
            (r#"a\\\b d"e f"g h"#, &[r"a\\\b", "de fg", "h"]),
            (r#"a\\\"b c"#, &[r#"a\"b"#, "c"]),
            (r#"a\\\\"b c" d"#, &[r"a\\b c", "d"]),
            (r#""a""b c""#, &[r#"a"b c"#]),
            (" ", &[]),
        ];
        for (command, words) in cases {
            assert_eq!(split_as_windows(command).unwrap(), words, "{command}");
        }
        for open in [r#"py "a.py"#, "py 'a.py", r#""bots\""#] {
            assert_eq!(split_as_windows(open), None, "{open}");
        }
    }

    #[test]
    fn each_system_has_its_own_rules() {
        let words: &[&str] = if cfg!(windows) { &[r"a\", "b"] } else { &["a b"] };
        assert_eq!(split_command(r"a\ b").unwrap(), words);
    }
}
