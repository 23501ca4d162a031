//! Moving AI `.map` files: a header, then a letter for each cell.

use super::{
    Draft, Fault, ReadError,
    error::counted,
    rows::{MAX_SIDE, Rows, Tile},
    text::{filled_lines, first_lines},
};

const EXPECTED: &str = "a map has . G or S for ground and @ O T or W for a block";

fn ends_header(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case("map")
}

/// What follows `name`, if the line begins with it.
fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (key, value) = line.trim().split_once(char::is_whitespace)?;
    key.eq_ignore_ascii_case(name).then_some(value.trim())
}

pub(super) fn is_in(text: &str) -> bool {
    let mut header = first_lines(text).take_while(|line| !ends_header(line));
    first_lines(text).any(ends_header) && header.any(|line| field(line, "height").or(field(line, "width")).is_some())
}

pub(super) fn read(text: &str) -> Result<Draft, ReadError> {
    let side = |name: &str| {
        let mut header = filled_lines(text).take_while(|(_, line)| !ends_header(line));
        let found = header.find_map(|(number, line)| Some((number, field(line, name)?)));
        let (number, value) = found.ok_or_else(|| Fault::Malformed(format!("the map's header gives no {name}")))?;
        match value.parse::<u128>() {
            Ok(side) if side > MAX_SIDE as u128 => Err(Fault::TooLarge(format!("the {name} is {side}")).on(number)),
            Ok(side @ 1..) => Ok((number, side as usize)),
            _ => Err(Fault::Malformed(format!("the {name} must be a number from 1 to {MAX_SIDE}")).on(number)),
        }
    };
    let ((height_line, height), (_, width)) = (side("height")?, side("width")?);

    let mut rows = Rows::default();
    for (number, line) in filled_lines(text).skip_while(|(_, line)| !ends_header(line)).skip(1) {
        for (at, letter) in line.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
            let tile = match letter.to_ascii_uppercase() {
                '.' | 'G' | 'S' => Tile::Passage,
                '@' | 'O' | 'T' | 'W' => Tile::Wall,
                _ => return Err(Fault::stray(&line[..at], &letter.to_string(), EXPECTED).on(number)),
            };
            rows.push(tile, number)?;
        }
        if rows.row_len() != width {
            let fault = format!("this row has {}, but the header says {width}", counted(rows.row_len(), "cell"));
            return Err(Fault::Malformed(fault).on(number));
        }
        rows.end_row(number)?;
    }
    if rows.height() != height {
        let fault = format!("the height is given as {height}, but the map has {}", counted(rows.height(), "row"));
        return Err(Fault::Malformed(fault).on(height_line));
    }
    rows.finish()
}
