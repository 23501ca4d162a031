//! Line drawings, in `+-|`, `_|` or box characters, with rooms of any size. Posts, walls and rooms each become a cell.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::symbol_grid::Row;
use super::symbol_grid::from_rows;
use super::table::Syntax;
use super::text::{end, filled_lines, has_word, is_numbers, malformed, offset, sample};
use super::{MAX_SIDE, ReadError, Role, SymbolGrid, surroundings, wall_lists};

const FLAT: &str = "-_─━═╴╶╸╺";
/// These reach up from their line, to the one above.
const UPRIGHT: &str = "|│┃║╵╹└┘├┤┴┼┗┛┣┫┻╋╚╝╠╣╩╬╰╯";
/// These stand where a line of walls crosses a column of them.
const POSTS: &str = "+·╷╻╵╹╴╶╸╺┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╭╮╰╯";

/// Micromouse text has `o` for a post, on the lines that begin with one.
fn is_post(letter: char, line: &str) -> bool {
    POSTS.contains(letter) || ("oO".contains(letter) && line.trim_start().starts_with(letter))
}

/// A post belongs both to a line of walls and to a column of them.
fn is_post_or(strokes: &str, letter: char, line: &str) -> bool {
    strokes.contains(letter) || is_post(letter, line)
}

fn has_strokes(line: &str) -> bool {
    line.contains(|letter| FLAT.contains(letter) || is_post_or(UPRIGHT, letter, line)) && !has_word(line)
}

/// The text from the top wall on, if it is a line drawing. A matrix may be printed in a frame of the same characters.
pub(super) fn find(text: &str) -> Option<&str> {
    let is_top = |line: &&str| {
        let begins = line.trim_start().starts_with(|first| first == '_' || is_post(first, line));
        begins && line.contains(|letter| FLAT.contains(letter)) && !has_word(line)
    };
    let mut lines = filled_lines(sample(text)).take(200).skip_while(|line| !is_top(line));
    let (top, next) = (lines.next()?, lines.clone().next()?);
    let has_upright = lines.take(20).any(|line| line.contains(|letter| UPRIGHT.contains(letter)));
    (has_upright && !next.contains(['0', '1', '#']) && !has_word(next)).then(|| &text[offset(text, top)..])
}

/// These places, and those between them that an even spacing calls for.
fn lattice(positions: &BTreeSet<usize>) -> Vec<usize> {
    let gaps = || positions.iter().tuple_windows().map(|(one, next)| next - one);
    let (first, span) = (positions.first().copied().unwrap_or(0), gaps().sum::<usize>());
    let pitch = gaps().min().filter(|pitch| gaps().all(|gap| gap % pitch == 0) && span <= pitch * MAX_SIDE);
    pitch.map_or_else(|| positions.iter().copied().collect(), |pitch| (first..=first + span).step_by(pitch).collect())
}

pub(super) fn read(text: &str, drawing: &str) -> Result<SymbolGrid, ReadError> {
    let refuse = |line: &str, fault: &str| malformed(text, line, fault);
    let above = filled_lines(&text[..offset(text, drawing)]).last();
    if let Some(line) = above.filter(|line| line.contains('|') && !has_word(line)) {
        return refuse(line, tr!("these rooms have no wall above them"));
    }
    let mut lines: Vec<&str> = drawing.lines().take_while(|line| !has_word(line)).take(8 * MAX_SIDE).collect();
    let mut below = drawing.lines().skip(lines.len());
    if let Some(note) = below.next().filter(|_| below.take(2).any(has_strokes)) {
        return refuse(note, tr!("the drawing goes on under this line; remove it, or one maze if there are two"));
    }
    lines.truncate(lines.iter().rposition(|line| has_strokes(line)).map_or(0, |last| last + 1));
    let is_parted = |[upper, blank, lower]: &[&str; 3]| {
        blank.trim().is_empty() && [upper, lower].iter().all(|line| has_strokes(line) && !line.contains(['|', '│']))
    };
    if let Some([.., lower]) = lines.array_windows().find(|three| is_parted(three)) {
        return refuse(lower, tr!("a second drawing seems to begin here; keep only one maze in the file"));
    }
    let (mut levels, mut columns) = (BTreeSet::new(), BTreeSet::new());
    for (index, line) in lines.iter().enumerate() {
        for (column, letter) in line.chars().enumerate().filter(|&(_, letter)| letter != ' ').take(16 * MAX_SIDE) {
            levels.extend(is_post_or(FLAT, letter, line).then_some(index));
            columns.extend(is_post_or(UPRIGHT, letter, line).then_some(column));
        }
    }
    if !lines[0].contains(|letter| is_post(letter, lines[0])) {
        // With no posts, a room also ends where its walls change, and at each gap in ` _ _ _`.
        let uprights = |line: &str| line.match_indices('|').map(|(column, _)| column).collect::<Vec<_>>();
        levels.extend((1..lines.len() - 1).filter(|&index| uprights(lines[index]) != uprights(lines[index + 1])));
        let gaps = lines[0].match_indices("_ ").map(|(at, _)| at + 1).filter(|&at| lines[0][at + 1..].starts_with('_'));
        columns.extend(gaps.clone().filter(|_| gaps.clone().nth(1).is_some()));
    }
    let has = |line: &str, column| line.chars().nth(column).is_some_and(|letter| is_post_or(UPRIGHT, letter, line));
    if let Some(&column) = columns.iter().find(|&column| columns.contains(&(column + 1))) {
        let with = |column| lines.iter().filter(move |line| has(line, column));
        let odd = [column, column + 1].into_iter().min_by_key(|&column| with(column).count());
        let line = odd.and_then(|column| with(column).next()).unwrap_or(&drawing);
        return refuse(line, tr!("a wall or a post here is out of line with the others"));
    }
    let (levels, columns) = (lattice(&levels), lattice(&columns));
    if levels.last() != Some(&(lines.len() - 1)) || levels.len() < 2 || columns.len() < 2 {
        return refuse(lines[lines.len() - 1], tr!("the maze ends here, without its last line of walls"));
    }

    let spans = levels.iter().tuple_windows().flat_map(|(&top, &foot)| [(top + 1, foot, false), (foot, foot, true)]);
    let rows = [(levels[0], levels[0], true)].into_iter().chain(spans);
    let rows = rows.map(|(first, last, has_posts)| row(text, &lines[first..=last], &columns, has_posts));
    let mut grid = SymbolGrid { form: tr!("a line drawing").into(), ..from_rows(text, Syntax::Characters, rows)? };
    grid.assign(Role::Wall, "#");
    grid.assign_usual(false);
    let sides = [&text[..offset(text, drawing)], &text[end(text, lines[lines.len() - 1])..]];
    let numbers = sides.into_iter().flat_map(str::lines).filter(|line| is_numbers(line));
    surroundings::read(text, sides, &numbers.take(9).collect_vec(), &mut grid);
    // Ends beside a line drawing may count rooms or characters, and neither are our cells.
    grid.stated = grid.stated.map(|(line, _)| (line, [None; 2]));
    wall_lists::end_if_contest(&mut grid, lines[0].contains(['o', 'O']));
    Ok(grid)
}

/// A row of posts and walls from its line, or one of walls and rooms from the lines down to the next such.
fn row<'a>(text: &str, lines: &[&'a str], columns: &[usize], has_posts: bool) -> Row<'a> {
    let mut cells = [if has_posts { '#' } else { ' ' }, ' '].repeat(columns.len());
    cells.pop();
    for (depth, line) in lines.iter().enumerate() {
        // A mark on a line of walls is in a room only where walls are drawn along the foot of the rooms.
        let has_room_marks = depth + 1 < lines.len() || line.contains(['_', '|']) && lines.len() == 1;
        let is_inner = depth + 1 < lines.len() || lines.len() == 1 || line.contains('_');
        for (column, letter) in line.chars().enumerate().filter(|(_, letter)| !letter.is_whitespace()) {
            let index =
                columns.binary_search(&column).map_or_else(|after| (2 * after).wrapping_sub(1), |post| 2 * post);
            let is_stroke = FLAT.contains(letter) || is_post_or(UPRIGHT, letter, line);
            match cells.get_mut(index) {
                Some(cell) if is_stroke && has_posts && index % 2 == 1 => *cell = '#',
                Some(cell) if UPRIGHT.contains(letter) && !has_posts && is_inner => *cell = '#',
                Some(cell @ ' ') if !is_stroke && has_room_marks != has_posts => *cell = letter,
                None if !has_posts || !is_stroke => malformed(text, line, tr!("{letter} lies outside the outer wall"))?,
                _ => {}
            }
        }
    }
    Ok((lines[0], String::from_iter(cells)))
}
