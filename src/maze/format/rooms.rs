//! Files that list each room's walls, as those of micromouse and pyamaze do, and where a contest starts and ends.

use super::{
    Fault, ReadError,
    sheet::{MAX_SIDE, Role, Sheet, Symbol},
    text::{filled_lines, numbers, sample},
};
use crate::{
    grid::{Cell, Direction, Size},
    maze::ends,
};

/// In cells, for 16 and 32 rooms.
const CONTEST_SIDES: [u16; 2] = [33, 65];
/// In the order of a room's bits, and of its numbers.
const SIDES: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

/// A room's place from the bottom left, and whether it has a wall on each of its [`SIDES`].
type Room = (usize, usize, [bool; 4]);

/// A `.maz` file: a byte for each room, column by column.
pub(super) fn read_bits(bytes: &[u8]) -> Option<Vec<Sheet>> {
    let side = [16, 32].into_iter().find(|side| side * side == bytes.len())?;
    let is_walled = bytes[..side].iter().all(|bits| bits & 8 != 0) && bytes.iter().any(|bits| (1..9).contains(bits));
    let rooms = bytes
        .iter()
        .enumerate()
        .map(|(index, bits)| (index / side, index % side, [1, 2, 4, 8].map(|bit| bits & bit != 0)));
    is_walled.then(|| sheets_of(&rooms.collect::<Vec<_>>(), true)).flatten()
}

/// A `.num` file: a line of `x y N E S W` for each room.
pub(super) fn read_numbers(text: &str) -> Option<Vec<Sheet>> {
    let room = |line: &str| match numbers(line).map(usize::from).take(7).collect::<Vec<_>>()[..] {
        [x, y, north @ 0..=1, east @ 0..=1, south @ 0..=1, west @ 0..=1] => {
            Some((x, y, [north, east, south, west].map(|wall| wall == 1)))
        }
        _ => None,
    };
    let rooms: Vec<Room> = filled_lines(sample(text)).skip_while(|line| room(line).is_none()).map_while(room).collect();
    // A matrix of six columns has no number above 3.
    rooms
        .iter()
        .any(|&(x, y, _)| x.max(y) > 3 || (x, y, rooms.len()) == (3, 3, 16))
        .then(|| sheets_of(&rooms, true))
        .flatten()
}

/// A heading, and a line of `"(row, column)",E,W,N,S` for each room, counted from 1 and with 1 for an open side.
pub(super) fn read_pyamaze(text: &str) -> Option<Result<Vec<Sheet>, ReadError>> {
    let is_heading = |line: &str| line.replace(|letter: char| !letter.is_alphabetic(), "") == "cellEWNS";
    let heading = filled_lines(sample(text)).take(20).position(is_heading)?;
    let lines = filled_lines(text).skip(heading + 1).filter(|line| numbers(line).next().is_some());
    let height = lines.clone().filter_map(|line| numbers(line).next()).max()?;
    let room = |line| match numbers(line).map(usize::from).take(7).collect::<Vec<_>>()[..] {
        [row, column @ (1..), east, west, north, south] => {
            Some((column - 1, usize::from(height) - row, [north, east, south, west].map(|side| side == 0)))
        }
        _ => None,
    };
    let sheets = lines.map(room).collect::<Option<Vec<_>>>().and_then(|rooms| sheets_of(&rooms, false));
    Some(sheets.ok_or(Fault::Malformed("a pyamaze file needs a whole line for each room".into()).into()))
}

/// `None` unless the rooms are those of a rectangle, each once. If two rooms disagree on a wall, there are two grids.
fn sheets_of(rooms: &[Room], is_for_a_mouse: bool) -> Option<Vec<Sheet>> {
    let (width, height) = rooms
        .iter()
        .fold((0, 0), |(width, height), &(x, y, _)| (width.max(x.min(MAX_SIDE) + 1), height.max(y.min(MAX_SIDE) + 1)));
    let size = Size::new(2 * width + 1, 2 * height + 1).ok().filter(|_| width * height == rooms.len())?;
    // The bits say that a room has a wall there, and that one has none.
    let mut said = vec![0_u8; size.area()];
    for &(x, y, walls) in rooms {
        let room = Cell::new((2 * (height - y) - 1) as u16, (2 * x + 1) as u16);
        if std::mem::replace(&mut said[size.index(room)], 2) != 0 {
            return None;
        }
        for (side, is_wall) in SIDES.into_iter().zip(walls) {
            said[size.index(size.neighbour(room, side)?)] |= if is_wall { 1 } else { 2 };
        }
    }
    let sheet = |&(most_open, disputed): &(u8, &str)| {
        let cells: Vec<u8> = said.iter().map(|said| u8::from((2..=most_open).contains(said))).collect();
        let open = cells.iter().map(|&cell| usize::from(cell)).sum();
        let symbols = [("#", size.area() - open, Role::Wall), (" ", open, Role::Passage)]
            .map(|(name, count, role)| Symbol { name: name.into(), count, role: Some(role), places: Vec::new() });
        let form = if is_for_a_mouse { "a micromouse maze" } else { "a pyamaze maze" };
        let mut sheet = Sheet::new(form, size, cells, symbols.into());
        sheet.notes.push(format!("a wall that only one of its two rooms has is {disputed}"));
        if is_for_a_mouse {
            end_if_contest(&mut sheet, true);
        } else {
            (sheet.entrance, sheet.exits) =
                (Some(Cell::new(size.height() - 2, size.width() - 2)), vec![Cell::new(1, 1)]);
        }
        sheet
    };
    Some([(2, "kept"), (3, "left out")][..1 + usize::from(said.contains(&3))].iter().map(sheet).collect())
}

/// A closed square with four rooms in its middle is run from its bottom left to those, if it is known to be a mouse's
/// or is of a contest's size and has no walls between them.
pub(super) fn end_if_contest(sheet: &mut Sheet, is_for_a_mouse: bool) {
    let (side, middle) = (sheet.size.width(), sheet.size.width() / 2);
    let is_wall = |cell| sheet.role(cell) == Some(Role::Wall);
    let is_hall = || {
        SIDES
            .into_iter()
            .all(|way| sheet.size.neighbour(Cell::new(middle, middle), way).is_some_and(|cell| !is_wall(cell)))
    };
    if side == sheet.size.height()
        && side % 4 == 1
        && side > 5
        && ends::edge(sheet.size).all(is_wall)
        && (is_for_a_mouse || (CONTEST_SIDES.contains(&side) && is_hall()))
    {
        sheet.entrance = Some(Cell::new(side - 2, 1)).filter(|_| !sheet.has(Role::Entrance));
        let centre = [middle - 1, middle + 1]
            .into_iter()
            .flat_map(|row| [middle - 1, middle + 1].map(|column| Cell::new(row, column)));
        sheet.exits = centre.filter(|_| !sheet.has(Role::Exit)).collect();
    }
}
