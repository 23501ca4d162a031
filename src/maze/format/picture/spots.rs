//! Takes small spots of paint as the ends. Other paint is a drawn route, or has no role until it is given one.

use super::{Picture, Shade};
use crate::{grid::Cell, maze::Role};

/// A spot may spill over the cells next to its own.
const SPOT_REACH: u16 = 2;
/// More spots of one colour are a dotted line or a pattern.
const MOST_SPOTS: usize = 4;
const MOST_SPOT_CELLS: usize = MOST_SPOTS * 9;

#[derive(Clone, Copy)]
pub(super) struct Daub {
    pub cell: Cell,
    pub pixels: usize,
    /// What lies under it.
    pub ground: Shade,
}

/// The painted cells of each shade, until there are too many for spots.
#[derive(Default)]
pub(super) struct Paint([Vec<Daub>; Shade::ALL.len()]);

impl Paint {
    pub fn add(&mut self, hue: Shade, daub: Daub) {
        if self.0[hue as usize].len() <= MOST_SPOT_CELLS {
            self.0[hue as usize].push(daub);
        }
    }

    /// Whether it is only the blurred side of another colour, as orange is of red on cream.
    fn is_fringe(&self, hue: Shade, daub: &Daub) -> bool {
        let mut others = Shade::ALL.iter().filter(|&&other| other != hue).flat_map(|&other| &self.0[other as usize]);
        self.0[hue as usize].len() <= MOST_SPOT_CELLS
            && others.any(|other| apart(daub, other) == 1 && other.pixels > 2 * daub.pixels)
    }

    /// Shrinks each spot to one cell, and gives each colour its role where only one makes sense.
    pub fn mark_ends(&self, picture: &mut Picture) {
        let mut colours = Vec::new();
        for (hue, all) in Shade::ALL.into_iter().zip(&self.0) {
            let (fringes, daubs): (Vec<Daub>, Vec<Daub>) = all.iter().partition(|daub| self.is_fringe(hue, daub));
            fringes.iter().for_each(|daub| picture.cells[picture.size.index(daub.cell)] = daub.ground);
            match spots(&daubs) {
                Some(spots) => colours.extend((!spots.is_empty()).then_some((hue, spots))),
                None => picture.roles.extend(is_route(picture, hue).then_some((hue, Role::Passage))),
            }
        }
        match Vec::from_iter(colours.iter().map(|(hue, spots)| (*hue, &spots[..])))[..] {
            [(hue, [_])] => {
                _ = picture.roles.insert(hue, if hue == Shade::Green { Role::Entrance } else { Role::Exit })
            }
            [(hue, &[one, other])] => {
                picture.roles.insert(hue, Role::Passage);
                picture.ends = Some((one.min(other), vec![one.max(other)]));
            }
            [(entrance, [_]), (exit, [_])] | [(entrance @ Shade::Green, [_]), (exit, _)] => {
                picture.roles.extend([(entrance, Role::Entrance), (exit, Role::Exit)]);
            }
            _ => {}
        }
        // Several spots with no role may be short walls, which must keep their length.
        for (hue, spots) in colours.iter().filter(|(hue, spots)| spots.len() == 1 || picture.roles.contains_key(hue)) {
            for Daub { cell, ground, .. } in &self.0[*hue as usize] {
                picture.cells[picture.size.index(*cell)] = if spots.contains(cell) { *hue } else { *ground };
            }
        }
    }
}

/// Whether paint keeps to passages that are one cell wide. A painted wall would open up a square of four.
fn is_route(picture: &Picture, hue: Shade) -> bool {
    let rows = || picture.cells.chunks(picture.size.width().into());
    let squares = rows().zip(rows().skip(1)).flat_map(|(above, below)| above.windows(2).zip(below.windows(2)));
    let mut squares = squares.map(|(above, below)| [above[0], above[1], below[0], below[1]]);
    squares.all(|square| square.contains(&Shade::Dark) || !square.contains(&hue))
}

/// The most painted cell of each spot, unless the paint is more than a few spots.
fn spots(daubs: &[Daub]) -> Option<Vec<Cell>> {
    let (mut left, mut spots) = (daubs.to_vec(), Vec::new());
    while let Some(first) = left.pop() {
        let mut spot = vec![first];
        while let Some(next) = left.iter().position(|daub| spot.iter().any(|other| apart(daub, other) == 1)) {
            spot.push(left.remove(next));
        }
        if spot.iter().any(|one| spot.iter().any(|other| apart(one, other) > SPOT_REACH)) {
            return None;
        }
        spots.extend(spot.iter().max_by_key(|daub| daub.pixels).map(|daub| daub.cell));
    }
    (spots.len() <= MOST_SPOTS && daubs.len() <= MOST_SPOT_CELLS).then_some(spots)
}

fn apart(one: &Daub, other: &Daub) -> u16 {
    one.cell.row.abs_diff(other.cell.row).max(one.cell.column.abs_diff(other.cell.column))
}
