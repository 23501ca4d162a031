//! Files that list each room's walls, as those of micromouse and pyamaze do, and where a contest starts and ends.

use itertools::Itertools;
use tailchaser_grid::{Cell, Direction, Size};

use super::symbol_grid::Symbol;
use super::text::{filled_lines, numbers, sample};
use super::{ReadError, Role, SymbolGrid, fault};

/// In cells, for 16 and 32 rooms.
const CONTEST_SIDES: [u16; 2] = [33, 65];
/// In the order of a room's bits, and of its numbers.
const SIDES: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

/// A room's position from the bottom left, and whether it has a wall on each of its [`SIDES`].
type Room = (u16, u16, [bool; 4]);

/// A `.maz` file: a byte for each room, column by column.
pub(super) fn read_bits(bytes: &[u8]) -> Option<Vec<SymbolGrid>> {
    let side = [16, 32].into_iter().find(|side| side * side == bytes.len())?;
    let is_walled = bytes[..side].iter().all(|bits| bits & 8 != 0) && bytes.iter().any(|bits| (1..9).contains(bits));
    let positions = (0..side as u16).cartesian_product(0..side as u16);
    let rooms = positions.zip(bytes).map(|((x, y), bits)| (x, y, [1, 2, 4, 8].map(|bit| bits & bit != 0)));
    grids_of(&rooms.collect_vec(), true).filter(|_| is_walled)
}

/// A `.num` file: a line of `x y N E S W` for each room.
pub(super) fn read_numbers(text: &str) -> Option<Vec<SymbolGrid>> {
    let room = |line: &str| {
        let [x, y, walls @ ..] = numbers(line).collect_array::<6>()?;
        walls.iter().all(|&wall| wall <= 1).then(|| (x, y, walls.map(|wall| wall == 1)))
    };
    let rooms: Vec<Room> = filled_lines(sample(text)).skip_while(|line| room(line).is_none()).map_while(room).collect();
    // A matrix of six columns has no number above 3.
    let is_no_matrix = rooms.iter().any(|&(x, y, _)| x.max(y) > 3 || (x, y, rooms.len()) == (3, 3, 16));
    grids_of(&rooms, true).filter(|_| is_no_matrix)
}

/// A heading, and a line of `"(row, column)",E,W,N,S` for each room, counted from 1 and with 1 for an open side.
pub(super) fn read_pyamaze(text: &str) -> Option<Result<Vec<SymbolGrid>, ReadError>> {
    let is_heading = |line: &str| line.to_lowercase().matches(char::is_alphabetic).join("") == "cellewns";
    let heading = filled_lines(sample(text)).take(20).position(is_heading)?;
    let lines = filled_lines(text).skip(heading + 1).filter(|line| numbers(line).next().is_some());
    let height = lines.clone().filter_map(|line| numbers(line).next()).max()?;
    let room = |line| {
        let [row, column, east, west, north, south] = numbers(line).collect_array()?;
        Some((column.checked_sub(1)?, height - row, [north, east, south, west].map(|side| side == 0)))
    };
    let grids = lines.map(room).collect::<Option<Vec<_>>>().and_then(|rooms| grids_of(&rooms, false));
    Some(grids.ok_or(fault(tr!("a pyamaze file needs a whole line for each room"))))
}

/// `None` unless the rooms are those of a rectangle, each once. If two rooms disagree on a wall, there are two grids.
fn grids_of(rooms: &[Room], is_micromouse: bool) -> Option<Vec<SymbolGrid>> {
    let width = 1 + usize::from(rooms.iter().map(|room| room.0).max()?);
    let height = 1 + usize::from(rooms.iter().map(|room| room.1).max()?);
    let size = Size::new(2 * width + 1, 2 * height + 1).ok().filter(|_| width * height == rooms.len())?;
    // The bits say that a room has a wall there, and that one has none.
    let mut said = vec![0_u8; size.area()];
    for &(x, y, walls) in rooms {
        let room = Cell::new(size.height() - 2 - 2 * y, 2 * x + 1);
        if std::mem::replace(&mut said[size.index(room)], 2) != 0 {
            return None;
        }
        for (side, is_wall) in SIDES.into_iter().zip(walls) {
            said[size.index(size.neighbour(room, side)?)] |= if is_wall { 1 } else { 2 };
        }
    }
    let grid = |&(most_open, disputed): &(u8, &str)| {
        let cells: Vec<u8> = said.iter().map(|said| u8::from((2..=most_open).contains(said))).collect();
        let symbols = vec![Symbol::new("#", Some(Role::Wall)), Symbol::new(" ", Some(Role::Passage))];
        let form = if is_micromouse { tr!("a micromouse maze") } else { tr!("a pyamaze maze") };
        let mut grid = SymbolGrid::new(form, size, cells, symbols);
        grid.notes.push(disputed.to_owned());
        if is_micromouse {
            end_if_contest(&mut grid, true);
        } else {
            grid.entrance = Some(Cell::new(size.height() - 2, size.width() - 2));
            grid.exits.push(Cell::new(1, 1));
        }
        grid
    };
    Some(
        [
            (2, tr!("a wall that only one of its two rooms has is kept")),
            (3, tr!("a wall that only one of its two rooms has is left out")),
        ][..1 + usize::from(said.contains(&3))]
            .iter()
            .map(grid)
            .collect(),
    )
}

/// A closed square with four rooms in its middle is run from its bottom left to those, if it is known to be a mouse's
/// or is of a contest's size and has no walls between them.
pub(super) fn end_if_contest(grid: &mut SymbolGrid, is_micromouse: bool) {
    let (side, middle) = (grid.size.width(), grid.size.width() / 2);
    let is_open =
        |direction| grid.size.neighbour(Cell::new(middle, middle), direction).is_some_and(|cell| grid.is_open(cell));
    let is_contest = is_micromouse || (CONTEST_SIDES.contains(&side) && SIDES.into_iter().all(is_open));
    if is_contest && side == grid.size.height() && side % 4 == 1 && side > 5 && grid.gaps().is_empty() {
        grid.entrance = Some(Cell::new(side - 2, 1)).filter(|_| !grid.has(Role::Entrance));
        let centre = [middle - 1, middle + 1].into_iter().cartesian_product([middle - 1, middle + 1]);
        grid.exits = centre.map(|(row, column)| Cell::new(row, column)).filter(|_| !grid.has(Role::Exit)).collect();
    }
}
