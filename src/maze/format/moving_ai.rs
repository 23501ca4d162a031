//! Moving AI `.map` files: a header, then a letter for each cell.

use super::{
    Fault, ReadError,
    sheet::{MAX_SIDE, Role, Rows, Sheet},
    text::{filled_lines, letters, place, sample},
};
use crate::words::counted;

fn ends_header(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case("map")
}

/// What follows `name`, if the line begins with it.
fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (key, value) = line.trim().split_once(char::is_whitespace)?;
    key.eq_ignore_ascii_case(name).then_some(value.trim())
}

pub(super) fn is_in(text: &str) -> bool {
    let lines = filled_lines(sample(text)).take(200);
    let mut header = lines.clone().take_while(|line| !ends_header(line));
    lines.clone().any(ends_header) && header.any(|line| field(line, "height").or(field(line, "width")).is_some())
}

pub(super) fn read(text: &str) -> Result<Sheet, ReadError> {
    let refuse = |line: &str, fault: String| Fault::Malformed(fault).on(place(text, line).0);
    let side = |name: &str| {
        let found = filled_lines(text).take_while(|line| !ends_header(line)).find_map(|line| field(line, name));
        let value = found.ok_or_else(|| Fault::Malformed(format!("the map's header gives no {name}")))?;
        match value.parse::<u128>() {
            Ok(side) if side > MAX_SIDE as u128 => {
                Err(Fault::TooLarge(format!("the {name} is {side}")).on(place(text, value).0))
            }
            Ok(side @ 1..) => Ok((value, side as usize)),
            _ => Err(refuse(value, format!("the {name} must be a number from 1 to {MAX_SIDE}"))),
        }
    };
    let ((stated_height, height), (_, width)) = (side("height")?, side("width")?);

    let mut rows = Rows::new(text);
    for line in filled_lines(text).skip_while(|line| !ends_header(line)).skip(1) {
        let cells = letters(line).filter(|letter| !letter.trim().is_empty());
        if cells.clone().count() != width {
            return Err(refuse(
                line,
                format!("this row has {}, but the header says {width}", counted(cells.count(), "cell")),
            ));
        }
        rows.add(line, cells.map(|cell| (cell.chars().next().map(|letter| letter.to_ascii_uppercase()), cell)))?;
    }
    let mut sheet = rows.finish("a Moving AI map")?;
    if usize::from(sheet.size.height()) != height {
        let rows = counted(sheet.size.height().into(), "row");
        return Err(refuse(stated_height, format!("the height is given as {height}, but the map has {rows}")));
    }
    sheet.assign(Role::Passage, ".GS");
    sheet.assign(Role::Wall, "@OTW");
    Ok(sheet)
}
