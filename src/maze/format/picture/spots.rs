//! Takes small spots of paint as the ends. A drawn line or a painted region stays as it is.

use super::{Picture, Shade};
use crate::grid::Cell;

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
        let others = Shade::ALL.into_iter().zip(&self.0).filter(|&(other, _)| other != hue);
        let is_few = self.0[hue as usize].len() <= MOST_SPOT_CELLS;
        is_few
            && others
                .flat_map(|(_, daubs)| daubs)
                .any(|other| apart(daub, other) == 1 && other.pixels > 2 * daub.pixels)
    }

    /// Shrinks each spot to one cell, and names the colours of the ends.
    pub fn mark_ends(&self, picture: &mut Picture) {
        let mut colours = Vec::new();
        for (hue, all) in Shade::ALL.into_iter().zip(&self.0) {
            let (fringes, daubs): (Vec<Daub>, Vec<Daub>) = all.iter().partition(|daub| self.is_fringe(hue, daub));
            for Daub { cell, ground, .. } in fringes {
                let index = picture.size.index(cell);
                picture.cells[index] = ground;
            }
            if daubs.is_empty() {
                continue;
            }
            let Some(spots) = spots(&daubs) else {
                let name = hue.name();
                picture
                    .doubts
                    .push(format!("The {name} cells are read as passages. If they are walls, give --wall {name}."));
                continue;
            };
            for Daub { cell, ground, .. } in &daubs {
                let index = picture.size.index(*cell);
                picture.cells[index] = if spots.contains(cell) { hue } else { *ground };
            }
            colours.push((hue, spots.len()));
        }
        // There is one entrance, and there may be several exits.
        let single = colours.iter().find(|&&(hue, count)| count == 1 && (colours.len() > 1 || hue == Shade::Green));
        picture.entrance = single.map(|&(hue, _)| hue);
        let mut others = colours.iter().filter(|&&(hue, _)| Some(hue) != picture.entrance);
        picture.exit = others.find(|&&(_, count)| count == 1 || single.is_some()).map(|&(hue, _)| hue);
        if !matches!(colours[..], [] | [(_, 1), (_, 1)]) {
            let listed: Vec<String> = colours.iter().map(|(hue, count)| format!("{count} {}", hue.name())).collect();
            picture.doubts.push(format!(
                "The coloured spots ({}) are not one entrance and one exit. Choose the ends with --start and --goal.",
                listed.join(", ")
            ));
        }
    }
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
