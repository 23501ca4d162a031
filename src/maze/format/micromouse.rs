//! Micromouse text: posts `o` or `+`, walls `---` and `|`. Posts, walls and squares each become a cell.

use super::{
    Draft, Fault, ReadError,
    rows::{MAX_SIDE, Rows, Tile},
    text::{filled_lines, first_lines, has_word},
};

const EXPECTED: &str = "micromouse text has posts o, walls --- and |, and S or G inside a square";

fn is_post(letter: char) -> bool {
    matches!(letter, 'o' | 'O' | '+')
}

fn is_line_of_posts(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(is_post) && line.ends_with(is_post) && line.contains('-') && !has_word(line)
}

pub(super) fn is_in(text: &str) -> bool {
    // A matrix may be printed in a frame of the same characters.
    let mut lines = first_lines(text).skip_while(|line| !is_line_of_posts(line));
    lines.next().is_some() && lines.next().is_some_and(|line| !line.contains(['0', '1']) && !has_word(line))
}

pub(super) fn read(text: &str) -> Result<Draft, ReadError> {
    let above = filled_lines(text).take_while(|(_, line)| !is_line_of_posts(line)).last();
    if let Some((number, _)) = above.filter(|(_, line)| line.contains('|') && !has_word(line)) {
        return Err(Fault::Malformed(format!("these squares have no line of posts above them: {EXPECTED}")).on(number));
    }
    let mut lines = (1..).zip(text.lines()).skip_while(|(_, line)| !is_line_of_posts(line)).peekable();
    let top = lines.peek().map_or("", |&(_, line)| line);
    let posts = top.chars().enumerate().filter(|&(_, letter)| is_post(letter)).map(|(at, _)| at);
    let posts: Vec<usize> = posts.take(MAX_SIDE).collect();

    let mut rows = Rows::default();
    let (mut last_line, mut blank) = (0, None);
    while let Some((number, line)) = lines.next() {
        if line.trim().is_empty() {
            blank = Some(number);
            continue;
        }
        let mut has_posts = rows.height().is_multiple_of(2);
        let starts_with_post = line.trim_start().starts_with(is_post);
        if !has_posts && has_word(line) && !lines.clone().any(|(_, line)| is_line_of_posts(line)) {
            break;
        }
        // A row of squares with no wall in it is a blank line.
        if let Some(blank) = blank.take().filter(|_| !has_posts && starts_with_post) {
            read_row(&mut rows, blank, "", &posts, false)?;
            has_posts = true;
        }
        read_row(&mut rows, number, line, &posts, has_posts)?;
        last_line = number;
    }
    if rows.height().is_multiple_of(2) {
        return Err(Fault::Malformed("the maze ends here, without its last line of posts".into()).on(last_line));
    }
    rows.finish()
}

fn read_row(rows: &mut Rows, number: usize, line: &str, posts: &[usize], has_posts: bool) -> Result<(), ReadError> {
    // Editors strip spaces from the end of a line.
    let mut letters = line.char_indices().chain(std::iter::repeat((line.len(), ' ')));
    let stray = |(at, letter): (usize, char)| Fault::stray(&line[..at], &letter.to_string(), EXPECTED).on(number);
    let mut position = 0;
    for (index, &post) in posts.iter().enumerate() {
        let mut between = Tile::Passage;
        for (at, letter) in letters.by_ref().take(post - position).filter(|(_, letter)| !letter.is_whitespace()) {
            between = match (letter, Tile::end(letter)) {
                ('-', _) if index > 0 && has_posts => Tile::Wall,
                (_, Some(end)) if index > 0 && between == Tile::Passage => end,
                _ => return Err(stray((at, letter))),
            };
        }
        if index > 0 {
            rows.push(between, number)?;
        }
        let tile = match letters.next().unwrap_or_default() {
            (_, letter) if has_posts && is_post(letter) => Tile::Wall,
            (_, '|') if !has_posts => Tile::Wall,
            (_, letter) if !has_posts && letter.is_whitespace() => Tile::Passage,
            _ if has_posts => {
                return Err(Fault::Malformed(format!("a post is missing at character {}", post + 1)).on(number));
            }
            other => return Err(stray(other)),
        };
        rows.push(tile, number)?;
        position = post + 1;
    }
    match letters.take_while(|&(at, _)| at < line.len()).find(|(_, letter)| !letter.is_whitespace()) {
        Some(_) => Err(Fault::Malformed("this line is longer than the first line of posts".into()).on(number)),
        None => rows.end_row(number),
    }
}
