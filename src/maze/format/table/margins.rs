//! What was passed over round a table: a row that would be lost, its size, its ends, or something to doubt.

use super::{
    block::{Block, stated_size},
    cut::{Cut, symbol},
};
use crate::{
    grid::Cell,
    maze::{
        ends,
        format::{
            Fault, ReadError, costs,
            sheet::{Role, Sheet},
            text::{has_word, numbers, offset, place},
        },
    },
};

const NAMES: [(Role, &str); 2] =
    [(Role::Entrance, "start entrance entry source"), (Role::Exit, "exit goal end destination finish target")];
const MOST_DOUBTS: usize = 3;
/// So many pieces above a table, and below it, are looked at.
const NEAR: usize = 100;
const ADVICE: &str = "Give ends with --start and --goal";

pub(super) fn check(block: &Block<'_>, sheet: &mut Sheet) -> Result<(), ReadError> {
    let (text, first, last) = (block.text, block.rows[0], block.rows[block.rows.len() - 1]);
    let (width, height) = (usize::from(sheet.size.width()), usize::from(sheet.size.height()));
    let refuse = |at: &str, fault: &str| Err(Fault::Malformed(fault.into()).on(place(text, at).0));
    let above = block.others.partition_point(|&(piece, _)| offset(text, piece) < offset(text, first));
    let mut told = read_named_ends(block, sheet);
    for (index, &(piece, is_row)) in block.others.iter().enumerate().take(above + NEAR).skip(above.saturating_sub(NEAR))
    {
        let (neighbour, is_next) = if index < above { (first, index + 1 == above) } else { (last, index == above) };
        let filled = |row| block.cells(row).map(str::trim).filter(|cell| !cell.is_empty()).take(2 * width + 1);
        let (cells, line): (Vec<&str>, _) = (filled(piece).collect(), place(text, piece).0);
        let is_known = |cell: &&&str| symbol(cell).is_some_and(|letter| sheet.count(&letter.to_string()) > 0);
        let known = cells.iter().filter(is_known).count();
        let is_like_cells = cells.len() > 1 && 2 * known >= cells.len();
        let has_one_slip = width > 3 && (width - 1..=width).contains(&known) && cells.len() <= width + 1;
        let is_as_wide = cells.len() > 1 && block.width(piece) == block.width(neighbour);
        let is_framed = filled(neighbour).next() == cells.first().copied() && cells.first() == cells.last();
        let is_typed = cells.iter().all(|&cell| cell == cells[0]) || (is_like_cells && is_known(&&cells[0]));
        if let Some(sides) = stated_size(piece).filter(|_| index + 1 == above) {
            if ![[width, height], [height, width]].contains(&sides)
                && sides.contains(&width)
                && numbers(piece).count() == 2
            {
                return refuse(piece, &format!("this size does not fit the {height} rows of {width} cells below it"));
            }
        } else if is_next
            && ((is_as_wide && is_framed) || (!block.cut.is_drawn() && ((is_as_wide && is_typed) || has_one_slip)))
            && !is_row
            && block.lines_between(piece, neighbour) <= 2
        {
            return refuse(piece, "this is as wide as the rows beside it, but is not a row of cells");
        } else if has_word(piece) || cells.contains(&"pop") || told.contains(&line) {
            // The `pop` of our own trace has too few letters to count as a word.
            continue;
        } else if is_row && is_as_wide && is_like_cells {
            let cut = block.others[index.min(above)..index.max(above)].iter().rfind(|(_, is_row)| !is_row);
            let at = cut.map_or(if index < above { first } else { piece }, |&(words, _)| words);
            return refuse(at, "a second maze begins here, or a note parts two rows; keep only the maze");
        } else if index == above && take_ends(piece, sheet) {
            sheet.doubts.push(ends_doubt(line));
        } else if told.len() < MOST_DOUBTS && (is_like_cells || (is_next && numbers(piece).nth(1).is_some())) {
            sheet.doubts.push(passed_over(line));
            told.push(line);
        }
    }
    doubt_margin(block, sheet);
    unclosed_bracket(text, last).map_or(Ok(()), |at| refuse(at, "the bracket that opens here is never closed"))
}

fn passed_over(line: usize) -> String {
    format!("line {line} was passed over, but looks like cells or ends. {ADVICE}")
}

/// Empty cells round a table are a margin, unless it has no outer wall for them to lie outside.
fn doubt_margin(block: &Block<'_>, sheet: &mut Sheet) {
    let width = usize::from(sheet.size.width());
    let is_empty_row = |&(piece, _): &(&str, bool)| block.width(piece) == 0 && block.cells(piece).count() >= width;
    let is_cropped = block.others.iter().any(is_empty_row) || block.cells(block.rows[0]).count() > width;
    let is_unwalled = ends::edge(sheet.size).filter(|&cell| is_open(sheet, cell)).nth(2).is_some();
    if block.cut != Cut::Letters && sheet.count(" ") > 0 && is_unwalled && is_cropped {
        sheet.doubts.push(
            "empty cells round the maze were left out. If they are passages, type a dot in each open cell".into(),
        );
    }
}

fn ends_doubt(line: usize) -> String {
    format!(
        "line {line} is taken to give ends as row and column, counted from 0. If it does not, give --start and --goal"
    )
}

fn cell_of(mut numbers: impl Iterator<Item = usize>) -> Option<Cell> {
    Some(Cell::new(numbers.next()?.try_into().ok()?, numbers.next()?.try_into().ok()?))
}

fn is_open(sheet: &Sheet, cell: Cell) -> bool {
    sheet.role(cell).is_some_and(|role| role != Role::Wall)
}

/// Takes four numbers under a table as its ends, if both are open.
fn take_ends(line: &str, sheet: &mut Sheet) -> bool {
    let ends = [0, 2].map(|skipped| cell_of(numbers(line).skip(skipped)).filter(|&cell| is_open(sheet, cell)));
    let ([Some(entrance), Some(exit)], 4, false) = (ends, numbers(line).count(), has_word(line)) else { return false };
    (sheet.entrance, sheet.exits) = (Some(entrance), vec![exit]);
    true
}

/// Takes such as `start = [4, 0]` from the text round the table, and gives their lines. Only our own header is sure.
fn read_named_ends(block: &Block<'_>, sheet: &mut Sheet) -> Vec<usize> {
    let (text, last, mut lines) = (block.text, block.rows[block.rows.len() - 1], Vec::new());
    let asides = [&text[..offset(text, block.rows[0])], &text[offset(text, last) + last.len()..]];
    let end_of_header = costs::header(text).map_or(0, |header| offset(text, header) + header.len());
    for word in asides.into_iter().flat_map(|aside| aside.split(|letter: char| !letter.is_alphabetic())) {
        let Some(&(role, _)) =
            NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name.eq_ignore_ascii_case(word)))
        else {
            continue;
        };
        let mut after = text[offset(text, word) + word.len()..]
            .split(|letter: char| letter.is_alphabetic() || ";\n".contains(letter));
        let is_ours = offset(text, word) < end_of_header;
        if !is_ours && (lines.len() > MOST_DOUBTS || sheet.has(role)) {
            continue;
        }
        let is_pair = |pair: &&str| numbers(pair).count() == 2 && !pair.trim_end_matches('.').contains(['.', '/']);
        let Some(cell) = after.next().filter(is_pair).and_then(|pair| cell_of(numbers(pair))) else {
            let rest = text[offset(text, word) + word.len()..].lines().next().unwrap_or_default();
            if lines.is_empty()
                && (numbers(rest).next().is_some() || word.starts_with(char::is_uppercase) && rest.trim().is_empty())
            {
                lines.push(place(text, word).0);
                sheet.doubts.push(passed_over(lines[0]));
            }
            continue;
        };
        let (is_taken, line) = (is_ours || is_open(sheet, cell), (!is_ours).then(|| place(text, word).0));
        sheet.entrance = Some(cell).filter(|_| is_taken && role == Role::Entrance).or(sheet.entrance);
        sheet.exits.extend((is_taken && role == Role::Exit).then_some(cell));
        let doubt = |line| {
            if is_taken {
                ends_doubt(line)
            } else {
                format!("line {line} names {cell} as an end, which is no open cell. {ADVICE}")
            }
        };
        sheet.doubts.extend(line.map(doubt).filter(|doubt| !sheet.doubts.contains(doubt)));
        lines.extend(line);
    }
    lines
}

/// A file that is cut off must not pass as a smaller maze.
fn unclosed_bracket<'a>(text: &'a str, last_row: &str) -> Option<&'a str> {
    let mut open = Vec::new();
    for bracket in text.matches(['[', ']', '{', '}']) {
        if matches!(bracket, "[" | "{") { open.push(bracket) } else { _ = open.pop() }
    }
    open.into_iter().find(|bracket| offset(text, bracket) <= offset(text, last_row))
}
