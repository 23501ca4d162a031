//! Moving AI `.map` files: a header, then a letter for each cell.

use tailchaser_common::count;

use super::symbol_grid::from_rows;
use super::table::Syntax;
use super::text::{filled_lines, line_of, malformed, sample};
use super::{MAX_SIDE, ReadError, Role, SymbolGrid, fault, too_large};

/// The index of the line `map`, if the lines above it give a side.
pub(super) fn find(text: &str) -> Option<usize> {
    let length = filled_lines(sample(text)).take(200).position(|line| line.trim().eq_ignore_ascii_case("map"))?;
    field(text, length, "height").or(field(text, length, "width")).map(|_| length)
}

/// What follows `name` on one of the first lines.
fn field<'a>(text: &'a str, lines: usize, name: &str) -> Option<&'a str> {
    let mut fields = filled_lines(text).take(lines).filter_map(|line| line.trim().split_once(char::is_whitespace));
    fields.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}

pub(super) fn read(text: &str, header: usize) -> Result<SymbolGrid, ReadError> {
    let side = |name: &str| {
        let value = field(text, header, name).ok_or(fault(tr!("the map's header gives no {name}")))?;
        match value.parse::<u64>() {
            Ok(side @ 1..) if side <= MAX_SIDE as u64 => Ok((value, side as usize)),
            Ok(side @ 1..) => Err(too_large(tr!("the {name} is {side}")).on(line_of(text, value))),
            _ => malformed(text, value, tr!("the {name} must be a number from 1 to {most}", most = MAX_SIDE)),
        }
    };
    let ((stated, height), (_, width)) = (side("height")?, side("width")?);
    let rows = filled_lines(text).skip(header + 1).map(|line| {
        let is_compact = line.bytes().fold(true, |is_compact, byte| is_compact & byte.is_ascii_graphic());
        let mut cells = if is_compact { line.to_owned() } else { line.replace(char::is_whitespace, "") };
        cells.make_ascii_uppercase();
        let count = cells.chars().count();
        let cause = || tr!("this row has {cells}, but the header says {width}", cells = count::cells(count));
        if count == width { Ok((line, cells)) } else { malformed(text, line, cause()) }
    });
    let mut grid = SymbolGrid { form: tr!("a Moving AI map").into(), ..from_rows(text, Syntax::Characters, rows)? };
    grid.assign(Role::Passage, ".GS");
    grid.assign(Role::Wall, "@OTW");
    let rows = usize::from(grid.size.height());
    let cause =
        tr!("the height is given as {height}, but the map has {rows}", rows = plural!(rows, "{n} row", "{n} rows"));
    if rows == height { Ok(grid) } else { malformed(text, stated, cause) }
}
