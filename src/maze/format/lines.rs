//! Line drawings, in `+-|`, `_|` or box characters, with rooms of any size. Posts, walls and rooms each become a cell.

use std::collections::BTreeSet;

use super::{
    Fault, ReadError, beside, rooms,
    sheet::{MAX_SIDE, Role, Rows, Sheet},
    text::{end, filled_lines, has_word, is_numbers, letters, offset, place, sample},
};

const FLAT: &str = "-_─━═╴╶╸╺";
/// These reach up from their line, to the one above.
const UPRIGHT: &str = "|│┃║╵╹└┘├┤┴┼┗┛┣┫┻╋╚╝╠╣╩╬╰╯";
/// These stand where a line of walls crosses a column of them.
const POSTS: &str = "+·╷╻╵╹╴╶╸╺┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╭╮╰╯";

fn is_in_set(letter: &str, set: &str) -> bool {
    !letter.is_empty() && letter != " " && set.contains(letter)
}

/// Micromouse text has `o` for a post, on the lines that begin with one.
fn is_post(letter: &str, line: &str) -> bool {
    is_in_set(letter, POSTS) || (is_in_set(letter, "oO") && line.trim_start().starts_with(letter))
}

fn has_strokes(line: &str) -> bool {
    letters(line).any(|letter| is_in_set(letter, FLAT) || is_in_set(letter, UPRIGHT) || is_post(letter, line))
        && !has_word(line)
}

/// The text from the top wall on, if it is a line drawing. A matrix may be printed in a frame of the same characters.
pub(super) fn find(text: &str) -> Option<&str> {
    let is_top = |line: &&str| {
        let begins = letters(line.trim_start()).next().is_some_and(|first| first == "_" || is_post(first, line));
        begins && letters(line).any(|letter| is_in_set(letter, FLAT)) && !has_word(line)
    };
    let mut lines = filled_lines(sample(text)).take(200).skip_while(|line| !is_top(line));
    let (top, next) = (lines.next()?, lines.clone().next()?);
    let has_upright = lines.take(20).any(|line| letters(line).any(|letter| is_in_set(letter, UPRIGHT)));
    (has_upright && !next.contains(['0', '1', '#']) && !has_word(next)).then(|| &text[offset(text, top)..])
}

/// These places, and those between them that an even spacing calls for.
fn lattice(places: &BTreeSet<usize>) -> Vec<usize> {
    let gaps = || places.iter().zip(places.iter().skip(1)).map(|(one, next)| next - one);
    match (gaps().min(), places.first().zip(places.last())) {
        (Some(pitch), Some((&first, &last)))
            if gaps().all(|gap| gap % pitch == 0) && last - first <= pitch * MAX_SIDE =>
        {
            (first..=last).step_by(pitch).collect()
        }
        _ => places.iter().copied().collect(),
    }
}

pub(super) fn read(text: &str, drawing: &str) -> Result<Sheet, ReadError> {
    let refuse = |line: &str, fault: &str| Err(Fault::Malformed(fault.into()).on(place(text, line).0));
    let above = filled_lines(&text[..offset(text, drawing)]).last();
    if let Some(line) = above.filter(|line| line.contains('|') && !has_word(line)) {
        return refuse(line, "these rooms have no wall above them");
    }
    let mut lines: Vec<&str> = drawing.lines().take_while(|line| !has_word(line)).take(8 * MAX_SIDE).collect();
    if let Some(note) =
        drawing.lines().nth(lines.len()).filter(|_| drawing.lines().skip(lines.len()).take(3).any(has_strokes))
    {
        return refuse(note, "the drawing goes on under this line; remove it, or one maze if there are two");
    }
    lines.truncate(lines.iter().rposition(|line| has_strokes(line)).map_or(0, |last| last + 1));
    let (mut levels, mut columns) = (BTreeSet::new(), BTreeSet::new());
    for (index, line) in lines.iter().enumerate() {
        for (column, letter) in letters(line).enumerate().filter(|&(_, letter)| letter != " ").take(16 * MAX_SIDE) {
            levels.extend((is_in_set(letter, FLAT) || is_post(letter, line)).then_some(index));
            columns.extend((is_in_set(letter, UPRIGHT) || is_post(letter, line)).then_some(column));
        }
    }
    if !letters(lines[0]).any(|letter| is_post(letter, lines[0])) {
        // With no posts, a room also ends where its walls change, and at each gap in ` _ _ _`.
        let uprights = |line: &str| line.match_indices('|').map(|(column, _)| column).collect::<Vec<_>>();
        levels.extend((1..lines.len() - 1).filter(|&index| uprights(lines[index]) != uprights(lines[index + 1])));
        let gaps = lines[0].match_indices("_ ").map(|(at, _)| at + 1).filter(|&at| lines[0][at + 1..].starts_with('_'));
        columns.extend(gaps.clone().filter(|_| gaps.clone().nth(1).is_some()));
    }
    let lines_with = |column: usize| {
        lines.iter().filter(move |line| {
            letters(line).nth(column).is_some_and(|letter| is_in_set(letter, UPRIGHT) || is_post(letter, line))
        })
    };
    if let Some(&column) = columns.iter().find(|&column| columns.contains(&(column + 1))) {
        let odd = [column, column + 1].map(lines_with).into_iter().min_by_key(|lines| lines.clone().count());
        return refuse(
            odd.and_then(|mut lines| lines.next()).unwrap_or(&drawing),
            "a wall or a post here is out of line with the others",
        );
    }
    let (levels, columns) = (lattice(&levels), lattice(&columns));
    if levels.last() != Some(&(lines.len() - 1)) || levels.len() < 2 || columns.len() < 2 {
        return refuse(lines[lines.len() - 1], "the maze ends here, without its last line of walls");
    }

    let mut rows = Rows::new(text);
    for (index, &level) in levels.iter().enumerate() {
        if let Some(&upper) = index.checked_sub(1).and_then(|upper| levels.get(upper)) {
            add_row(&mut rows, &lines[upper + 1..=level], &columns, false)?;
        }
        add_row(&mut rows, &lines[level..=level], &columns, true)?;
    }
    let mut sheet = rows.finish("a line drawing")?;
    sheet.assign(Role::Wall, "#");
    sheet.assign_usual(false);
    let sides = [&text[..offset(text, drawing)], &text[end(text, lines[lines.len() - 1])..]];
    let numbers = sides.into_iter().flat_map(str::lines).filter(|line| is_numbers(line));
    beside::read(text, sides, numbers.collect(), &mut sheet);
    // Ends beside a line drawing may count rooms or characters, and neither are our cells.
    sheet.stated = sheet.stated.map(|(line, _)| (line, [None; 2]));
    rooms::end_if_contest(&mut sheet, lines[0].contains(['o', 'O']));
    Ok(sheet)
}

/// A row of posts and walls from its line, or one of walls and rooms from the lines down to the next such.
fn add_row<'a>(rows: &mut Rows<'a>, lines: &[&'a str], columns: &[usize], has_posts: bool) -> Result<(), ReadError> {
    let source = lines.iter().copied().find(|line| !line.trim().is_empty()).unwrap_or(lines[0]);
    let usual = |index: usize| (Some(if has_posts && index.is_multiple_of(2) { '#' } else { ' ' }), source);
    let mut cells: Vec<_> = (0..2 * columns.len() - 1).map(usual).collect();
    for (depth, line) in lines.iter().enumerate() {
        // A mark on a line of walls is in a room only where walls are drawn along the foot of the rooms.
        let has_room_marks = depth + 1 < lines.len() || line.contains(['_', '|']) && lines.len() == 1;
        let is_inner = depth + 1 < lines.len() || lines.len() == 1 || line.contains('_');
        for (column, letter) in letters(line).enumerate().filter(|(_, letter)| !letter.trim().is_empty()) {
            let index =
                columns.binary_search(&column).map_or_else(|after| (2 * after).wrapping_sub(1), |post| 2 * post);
            let is_stroke = is_in_set(letter, FLAT) || is_in_set(letter, UPRIGHT) || is_post(letter, line);
            match cells.get_mut(index) {
                Some(cell) if is_stroke && has_posts && index % 2 == 1 => *cell = (Some('#'), letter),
                Some(cell) if is_in_set(letter, UPRIGHT) && !has_posts && is_inner => *cell = (Some('#'), letter),
                Some(cell) if !is_stroke && has_room_marks != has_posts && cell.0 == Some(' ') => {
                    *cell = (letter.chars().next(), letter)
                }
                None if !has_posts || !is_stroke => {
                    return Err(rows.fault(Fault::Malformed(format!("{letter} lies outside the outer wall")), letter));
                }
                _ => {}
            }
        }
    }
    rows.add(source, cells.into_iter())
}
