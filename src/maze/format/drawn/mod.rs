//! Drawn text: `#` a wall, a space or `.` a passage, `S` the entrance, `E` or `G` an exit.

mod margins;

use std::borrow::Cow;

use super::{
    Draft, Fault, ReadError,
    rows::{MAX_SIDE, Rows, Tile},
    text::{MAX_ASIDE_BYTES, filled_lines, first_lines, has_word},
};

const EXPECTED: &str = "a drawing has # for a wall, a space or . for a passage, S and E";
const WALLS: [char; 2] = ['#', '█'];
const QUOTES: [char; 2] = ['"', '\''];
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A row's line number, and its characters.
type Row<'a> = (usize, Cow<'a, str>);

fn tile(letter: char) -> Option<Tile> {
    match letter {
        '#' | '█' => Some(Tile::Wall),
        '.' | ' ' | '\u{a0}' => Some(Tile::Passage),
        _ => Tile::end(letter),
    }
}

/// Whether a character is neither a cell nor what a program or a spreadsheet puts round one.
fn is_foreign(letter: char) -> bool {
    tile(letter).is_none() && !"\"',;\t[]{}".contains(letter)
}

fn is_drawing(text: &str) -> bool {
    text.chars().all(|letter| tile(letter).is_some())
}

/// The rows that a line draws, bare or as a program or a spreadsheet holds them. `None` if it draws none.
fn rows_on(line: &str) -> Option<Vec<Cow<'_, str>>> {
    // Only a list of strings holds more than one row.
    if line.len() > MAX_ASIDE_BYTES && !line.contains('"') && !line.contains('\'') {
        return None;
    }
    // The quotes of a string that spans lines may share a line with its first or last row.
    let line = match line.split_once("\"\"\"").or(line.split_once("'''")) {
        Some((before, _)) if is_drawing(before) && !before.trim().is_empty() => before,
        Some((_, after)) => after.trim_end_matches('\\'),
        None => line,
    };
    let rows = if is_drawing(line.trim_end()) {
        vec![Cow::Borrowed(line.trim_end_matches('\t'))]
    } else if matches!(line.matches(QUOTES).count(), quotes @ 2.. if quotes % 2 == 0) && !line.starts_with(WALLS) {
        quoted_rows(line)
    } else if line.split(SEPARATORS).all(|field| field.trim().chars().count() <= 1) {
        let fields = line.split(SEPARATORS).map(|field| field.trim().chars().next().unwrap_or(' '));
        vec![Cow::Owned(fields.collect())]
    } else {
        vec![Cow::Borrowed(line.trim_matches('\t').trim_end_matches(SEPARATORS))]
    };
    let is_title = |row: &str| has_word(row) && row.contains(char::is_lowercase) && !row.contains(['#', '█', '.']);
    (!rows.is_empty() && rows.iter().all(|row| is_drawing(row) && !is_title(row))).then_some(rows)
}

/// Each string is a row, or a cell of the row that the next closing bracket ends.
fn quoted_rows(line: &str) -> Vec<Cow<'_, str>> {
    let (mut rows, mut cells) = (Vec::new(), String::new());
    for (index, part) in line.split(QUOTES).enumerate() {
        match (index % 2 == 1, part.chars().count()) {
            (true, 0) => cells.push(' '),
            (true, 1) => cells.push_str(part),
            (true, _) => rows.push(Cow::Borrowed(part)),
            (false, _) if part.contains([']', '}']) && !cells.is_empty() => {
                rows.push(std::mem::take(&mut cells).into())
            }
            (false, _) => {}
        }
        if rows.len() > MAX_SIDE {
            break;
        }
    }
    rows.extend((!cells.is_empty()).then_some(cells.into()));
    rows
}

pub(super) fn is_in(text: &str) -> bool {
    // `#` also begins a comment above a matrix, and digits also give the size above a drawing.
    let has_digits = |line: &&str| !line.trim_start().starts_with(WALLS) && line.matches(['0', '1']).nth(1).is_some();
    if first_lines(text).filter(has_digits).filter(|line| !has_word(line)).nth(1).is_some() {
        return false;
    }
    let has_digits = first_lines(text).any(|line| has_digits(&line));
    first_lines(text).filter_map(rows_on).flatten().any(|row| {
        let row = row.trim();
        !row.is_empty() && (!has_digits || !row.trim_matches(WALLS).is_empty())
    })
}

/// Whether `text` is a spreadsheet that has 1 for a wall and leaves its passages empty.
pub(super) fn is_sheet_of_ones(text: &str) -> bool {
    let rows = || first_lines(text).filter(|line| !has_word(line));
    let is_filled = |field: &str| matches!(field.trim(), "" | "1" | "S" | "E" | "G");
    rows().all(|row| row.len() <= MAX_ASIDE_BYTES && row.split(SEPARATORS).all(is_filled))
        && rows().any(|row| row.contains('1') && row.trim_matches(SEPARATORS).split(SEPARATORS).any(str::is_empty))
        && !text.lines().any(|line| line.contains('0') && !has_word(line))
}

pub(super) fn read(text: &str) -> Result<Draft, ReadError> {
    let mut drawing = find_rows(text)?;
    let layout = Layout::of(&drawing);
    layout.strip(&mut drawing);
    let width = drawing.iter().map(|(_, row)| row.trim_end().chars().count()).max().unwrap_or(0);
    margins::check(text, &drawing, layout, width)?;
    let uses_spaces = !drawing.iter().any(|(_, row)| row.contains('.'));
    let has_outer_wall = drawing.iter().filter(|(_, row)| row.starts_with(WALLS)).count() + 2 >= drawing.len().max(4);
    if let Some(pair) = drawing.windows(2).find(|pair| pair[0].0 + 1 < pair[1].0 && uses_spaces && !has_outer_wall) {
        let fault = "this blank line may be a row of passages; write such a row with dots, or remove the line";
        return Err(Fault::Malformed(fault.into()).on(pair[0].0 + 1));
    }
    let may_pad = uses_spaces && (!has_outer_wall || lost_trailing_spaces(&drawing, width));

    let mut rows = Rows::default();
    for (number, row) in &drawing {
        let kept = if may_pad || row.chars().count() >= width { width } else { row.chars().count() };
        for tile in row.chars().filter_map(tile).chain(std::iter::repeat(Tile::Passage)).take(kept) {
            rows.push(tile, *number)?;
        }
        rows.end_row(*number)?;
    }
    rows.finish()
}

fn stray((number, line): (usize, &str)) -> ReadError {
    let at = line.find(is_foreign).or(line.find(|letter| tile(letter).is_none())).unwrap_or(0);
    Fault::stray(&line[..at], &line[at..].chars().take(1).collect::<String>(), EXPECTED).on(number)
}

/// The rows with their line numbers, without the title above them or the notes below.
fn find_rows(text: &str) -> Result<Vec<Row<'_>>, ReadError> {
    let mut drawing = Vec::new();
    let (mut note, mut aside_bytes) = (None, 0);
    for (number, line) in filled_lines(text) {
        let height = drawing.len();
        match rows_on(line) {
            Some(rows) if rows.iter().all(|row| row.trim().is_empty()) => {}
            Some(rows) => {
                if let Some(note) = note {
                    return Err(stray(note));
                }
                drawing.extend(rows.into_iter().map(|row| (number, row)));
            }
            None if (line.contains(WALLS) || line.contains("..")) && !has_word(line) => {
                return Err(stray((number, line)));
            }
            None if !drawing.is_empty() => note = note.or(Some((number, line))),
            None => {}
        }
        aside_bytes = if drawing.len() > height { 0 } else { aside_bytes + line.len() + 1 };
        if aside_bytes > MAX_ASIDE_BYTES {
            return Err(Fault::TooMuchText.on(number));
        }
        if drawing.len() > MAX_SIDE {
            return Err(Fault::TooLarge(format!("there are more than {MAX_SIDE} rows")).on(number));
        }
    }
    Ok(drawing)
}

/// Where the cells stand in each row.
#[derive(Clone, Copy)]
struct Layout {
    indent: usize,
    /// Whether a space follows every cell.
    is_spaced: bool,
}

impl Layout {
    fn of(drawing: &[Row<'_>]) -> Self {
        let indent_of = |row: &str| row.chars().take_while(|letter| letter.is_whitespace()).count();
        let indent = drawing.iter().map(|(_, row)| indent_of(row)).min().unwrap_or(0);
        let is_spaced = drawing.len() > 1
            && drawing.iter().all(|(_, row)| row.chars().skip(indent + 1).step_by(2).all(char::is_whitespace));
        Self { indent, is_spaced }
    }

    fn cells(self, row: &str) -> impl Iterator<Item = char> {
        row.chars().skip(self.indent).step_by(1 + usize::from(self.is_spaced))
    }

    fn strip(self, drawing: &mut [Row<'_>]) {
        if self.indent > 0 || self.is_spaced {
            for (_, row) in drawing {
                *row = self.cells(row).collect();
            }
        }
    }
}

/// Whether the short rows of a walled drawing are best explained by an editor that strips spaces from the ends of lines.
/// If not, they are ragged.
fn lost_trailing_spaces(drawing: &[Row<'_>], width: usize) -> bool {
    let rows = || drawing.iter().map(|(_, row)| row.as_ref());
    let marks = |end| rows().any(|row| row.chars().any(|letter| tile(letter) == Some(end)));
    // A gap in the outer wall is there to be an end, or to lie beside one.
    let lacks_an_end = !marks(Tile::Entrance) || !marks(Tile::Exit);
    let is_gap = |row: &str| {
        let is_all_wall = row.len() > 3 && row.trim_matches(WALLS).is_empty();
        !is_all_wall && (lacks_an_end || !row.ends_with(WALLS))
    };
    let short: Vec<&str> = rows().filter(|row| row.chars().count() < width).collect();
    short.len() <= 2 && short.len() * 2 < drawing.len() && short.into_iter().all(is_gap)
}
