//! Takes small spots of paint as the ends. Other paint is a drawn route, or has no role until it is given one.

use std::collections::BTreeMap;

use tailchaser_grid::{Cell, Size};

use super::{DARK, GREEN, Role, Shade};

/// A spot may spill over the cells next to its own.
const SPOT_REACH: u16 = 2;
/// More spots of one colour are a dotted line or a pattern.
const MAX_SPOTS: usize = 4;
pub(super) const MAX_CELLS: usize = MAX_SPOTS * 9;

/// A cell with paint in it.
#[derive(Clone, Copy)]
pub(super) struct Painted {
    pub cell: Cell,
    pub pixels: usize,
    /// What lies under it.
    pub background: Shade,
}

/// The painted cells of each shade, until there are too many for spots.
pub(super) type PaintedCells = BTreeMap<Shade, Vec<Painted>>;
pub(super) type Roles = BTreeMap<Shade, Role>;

/// Shrinks each spot to one cell, and gives each colour its role where only one makes sense. Two spots of one colour
/// have no role to tell them apart, so they come as the entrance and the exit.
pub(super) fn mark_ends(paint: &PaintedCells, size: Size, cells: &mut [Shade]) -> (Roles, Option<(Cell, Cell)>) {
    let (mut colours, mut roles, mut pair) = (Vec::new(), Roles::new(), None);
    for (&hue, all) in paint {
        // It may be only the blurred side of another colour, as orange is of red on cream.
        let others = || paint.iter().filter(|other| *other.0 != hue).flat_map(|other| other.1);
        let is_fringe = |one: &Painted| others().any(|other| apart(one, other) == 1 && other.pixels > 2 * one.pixels);
        let (fringes, rest): (Vec<Painted>, _) = all.iter().partition(|one| all.len() <= MAX_CELLS && is_fringe(one));
        fringes.iter().for_each(|one| cells[size.index(one.cell)] = one.background);
        match spots(rest) {
            Some(spots) => colours.extend((!spots.is_empty()).then_some((hue, spots))),
            None => roles.extend(is_route(size, cells, hue).then_some((hue, Role::Passage))),
        }
    }
    match Vec::from_iter(colours.iter().map(|(hue, spots)| (*hue, &spots[..])))[..] {
        [(hue, [_])] => _ = roles.insert(hue, if hue == GREEN { Role::Entrance } else { Role::Exit }),
        [(hue, &[one, other])] => {
            roles.insert(hue, Role::Passage);
            pair = Some((one.min(other), one.max(other)));
        }
        [(entrance, [_]), (exit, [_])] | [(entrance @ GREEN, [_]), (exit, _)] => {
            roles.extend([(entrance, Role::Entrance), (exit, Role::Exit)]);
        }
        _ => {}
    }
    // Several spots with no role may be short walls, which must keep their length.
    for (hue, spots) in colours.iter().filter(|(hue, spots)| spots.len() == 1 || roles.contains_key(hue)) {
        for Painted { cell, background, .. } in &paint[hue] {
            cells[size.index(*cell)] = if spots.contains(cell) { *hue } else { *background };
        }
    }
    (roles, pair)
}

/// Whether paint keeps to passages that are one cell wide. A painted wall would open up a square of four.
fn is_route(size: Size, cells: &[Shade], hue: Shade) -> bool {
    let rows = || cells.chunks(size.width().into());
    let squares = rows().zip(rows().skip(1)).flat_map(|(above, below)| above.windows(2).zip(below.windows(2)));
    let mut squares = squares.map(|(above, below)| [above[0], above[1], below[0], below[1]]);
    squares.all(|square| square.contains(&DARK) || !square.contains(&hue))
}

/// The most painted cell of each spot, unless the paint is more than a few spots.
fn spots(mut left: Vec<Painted>) -> Option<Vec<Cell>> {
    let (count, mut spots) = (left.len(), Vec::new());
    while let Some(first) = left.pop() {
        let mut spot = vec![first];
        while let Some(next) = left.iter().position(|one| spot.iter().any(|other| apart(one, other) == 1)) {
            spot.push(left.remove(next));
        }
        if spot.iter().any(|one| spot.iter().any(|other| apart(one, other) > SPOT_REACH)) {
            return None;
        }
        spots.extend(spot.iter().max_by_key(|one| one.pixels).map(|one| one.cell));
    }
    (spots.len() <= MAX_SPOTS && count <= MAX_CELLS).then_some(spots)
}

fn apart(one: &Painted, other: &Painted) -> u16 {
    one.cell.row.abs_diff(other.cell.row).max(one.cell.column.abs_diff(other.cell.column))
}
