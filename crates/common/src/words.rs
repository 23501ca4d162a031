//! Numbers, lists and the marks between sentences, and text from others made safe to show.

/// A whole number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    thousands::Separable::separate_with_commas(&number)
}

/// The text with its first letter in upper case, if that is ASCII.
pub fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    text.get_mut(..1).map(str::make_ascii_uppercase);
    text
}

/// The text as a sentence, with a full stop unless it ends in a mark of its own.
pub fn sentence(text: &str) -> String {
    match text.chars().next_back() {
        Some('.' | '!' | '?' | '…' | '。' | '！' | '？') | None => text.to_owned(),
        // A program may speak Chinese in an English window.
        Some('\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}') => format!("{text}。"),
        Some(_) => tr!("a whole sentence" => "{text}."),
    }
}

/// Whole sentences, one after another.
pub fn paragraph(sentences: impl IntoIterator<Item = impl ToString>) -> String {
    joined(sentences, |first, second| tr!("two sentences" => "{first} {second}"))
}

/// Clauses that could each stand alone, as in `no path; 12 visited`.
pub fn clauses(clauses: impl IntoIterator<Item = impl ToString>) -> String {
    joined(clauses, |first, second| tr!("two clauses" => "{first}; {second}"))
}

/// Short phrases, as in `left is a wall, up is open`.
pub fn phrases(phrases: impl IntoIterator<Item = impl ToString>) -> String {
    joined(phrases, |first, second| tr!("two phrases" => "{first}, {second}"))
}

/// Names or nouns, as in `bfs, scout, planner`.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    joined(items, |first, second| tr!("a list" => "{first}, {second}"))
}

/// Empty parts are left out.
fn joined(parts: impl IntoIterator<Item = impl ToString>, join: fn(String, String) -> String) -> String {
    fn of(parts: &mut dyn Iterator<Item = String>, join: fn(String, String) -> String) -> String {
        parts.filter(|part| !part.is_empty()).reduce(join).unwrap_or_default()
    }
    of(&mut parts.into_iter().map(|part| part.to_string()), join)
}

/// The first sentence without its full stop, and the others.
pub fn split_first_sentence(text: &str) -> (&str, &str) {
    let splits = [". ", "。"].into_iter().filter_map(|stop| text.split_once(stop));
    splits.min_by_key(|(first, _)| first.len()).unwrap_or((text.trim_end_matches('.'), ""))
}

/// The text with a sign in place of whatever could drive a terminal, reorder a line or spoil XML. Tabs stay.
pub fn printable(text: &str) -> String {
    let is_hidden = |letter: char| {
        (letter.is_control() && letter != '\t')
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_hidden, "\u{fffd}")
}

/// What a program printed, without its codes for a terminal's colours.
pub fn without_colours(printed: &str) -> String {
    anstream::adapter::strip_str(printed).to_string()
}

/// One printed line as a terminal would leave it, but [`printable`] and with no colours.
pub fn terminal_line(line: &str) -> String {
    printable(&without_colours(line.trim_end_matches('\r').rsplit('\r').next().unwrap_or_default()))
}

/// The text as one [`printable`] line of at most this many letters, with an ellipsis if it is cut.
pub fn plain_line(text: &str, most: usize) -> String {
    let mut letters = text.trim().chars().map(|letter| if matches!(letter, '\t'..='\r') { ' ' } else { letter });
    let mut line: String = letters.by_ref().take(most).collect();
    if letters.next().is_some() && line.pop().is_some() {
        line.push('…');
    }
    printable(&line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_line_is_one_short_line_that_cannot_drive_a_terminal() {
        assert_eq!(plain_line(" a\nb\x1b[2J\u{9b}\u{202e}蛇 ", 20), "a b\u{fffd}[2J\u{fffd}\u{fffd}蛇");
        assert_eq!(["贪吃蛇", "贪吃蛇蛇"].map(|name| plain_line(name, 3)), ["贪吃蛇", "贪吃…"]);
    }

    #[test]
    fn a_printed_line_loses_its_colours_and_what_it_wrote_over() {
        assert_eq!(terminal_line("10%\r\x1b[31m#\x1b[0m.\r"), "#.");
    }

    #[test]
    fn a_sentence_ends_in_one_mark() {
        assert_eq!(["Go", "Go!", "还有 3 步", "走。"].map(sentence), ["Go.", "Go!", "还有 3 步。", "走。"]);
    }

    #[test]
    fn the_first_sentence_ends_at_the_first_stop_of_either_kind() {
        let texts = ["It is 1.5. Go.", "错了。x. Did you mean y?", "走。", "Go."];
        assert_eq!(
            texts.map(split_first_sentence),
            [("It is 1.5", "Go."), ("错了", "x. Did you mean y?"), ("走", ""), ("Go", "")]
        );
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 1_002_030].map(grouped), ["0", "999", "1,000", "1,002,030"]);
    }
}
