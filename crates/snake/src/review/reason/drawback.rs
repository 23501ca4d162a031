//! What the board shows to be wrong with a route to the food.

use std::collections::HashSet;

use tailchaser_common::count;
use tailchaser_grid::{Cell, Direction};

use super::ReasonMarks;
use crate::{
    game::{Position, TailReach},
    review::{
        SearchBudget, after, choices,
        pocket::{Pocket, pockets},
        verdict::PositionVerdict,
    },
};

/// A pocket that opens sooner than this is hardly shut off.
const SHORTEST_SEAL: usize = 6;
/// A route must cross this much more open floor than the chosen one for that to be worth telling.
const LEAST_EXPOSURE: usize = 2;

/// The gravest first.
pub(super) enum Drawback {
    /// After the meal there is no way out of these free cells.
    Trap(Vec<Cell>),
    /// After the meal the head cannot reach these. If they are not `whole`, the rest of each is shut off either way.
    Seals { pockets: Vec<Pocket>, whole: bool },
    /// After the meal the head is between this pocket and another, which opens sooner.
    Splits(Pocket),
    /// This many of its cells have free cells on opposite sides after the meal.
    CrossesOpenFloor(usize),
}

impl Drawback {
    /// Short of a trap, only what is worse than after the `chosen` route counts, where there is one.
    pub fn of(position: &Position, route: &[Cell], chosen: Option<&[Cell]>) -> Option<Self> {
        let fed = Some(after(position, route)).filter(|fed| !fed.is_won())?;
        if let TailReach::Pocket(cells) = fed.tail_reach()
            && matches!(PositionVerdict::of(choices(&fed, SearchBudget::GLANCE)), PositionVerdict::Lost)
        {
            return Some(Self::Trap(cells));
        }
        let as_chosen = chosen.map(|chosen| (after(position, chosen), chosen));
        let (made, anyway) = (shut_off(&fed), as_chosen.as_ref().map(|(fed, _)| shut_off(fed)).unwrap_or_default());
        let burden = |pockets: &[Pocket]| -> u64 {
            pockets.iter().map(|pocket| pocket.cells.len() as u64 * pocket.opens_in as u64).sum()
        };
        if burden(&made) > burden(&anyway)
            && let Some(drawback) = Self::of_pockets(position, made, anyway)
        {
            return Some(drawback);
        }
        let (exposed, (chosen_fed, chosen)) = (exposure(&fed, route), as_chosen?);
        (exposed >= exposure(&chosen_fed, chosen) + LEAST_EXPOSURE).then_some(Self::CrossesOpenFloor(exposed))
    }

    /// Only cells that are open now, and are not shut off `anyway`, are a route's doing.
    fn of_pockets(position: &Position, made: Vec<Pocket>, anyway: Vec<Pocket>) -> Option<Self> {
        let already = shut_off(position).into_iter().filter(|pocket| !pocket.touches_head);
        let anyway: HashSet<Cell> = already.chain(anyway).flat_map(|pocket| pocket.cells).collect();
        let is_its_doing = |pocket: &Pocket| {
            pocket.opens_in >= SHORTEST_SEAL
                && pocket.cells.iter().any(|cell| position.is_free(*cell) && !anyway.contains(cell))
        };
        let is_whole = |pocket: &Pocket| pocket.cells.iter().all(|cell| !anyway.contains(cell));
        let (split, mut pockets): (Vec<_>, Vec<_>) =
            made.into_iter().filter(is_its_doing).partition(|pocket| pocket.touches_head);
        if pockets.is_empty() {
            return split.into_iter().filter(is_whole).max_by_key(|pocket| pocket.cells.len()).map(Self::Splits);
        }
        let whole = pockets.iter().all(is_whole);
        pockets.iter_mut().for_each(|pocket| pocket.cells.retain(|cell| !anyway.contains(cell)));
        Some(Self::Seals { pockets, whole })
    }

    /// A clause in which `way` is the subject, such as "that way".
    pub fn clause(&self, way: &str) -> String {
        match self {
            Self::Trap(cells) if cells.is_empty() => tr!("{way} would end in a dead end"),
            Self::Trap(cells) => tr!("{way} would end in a trap of {cells}", cells = count::cells(cells.len())),
            Self::Seals { pockets, whole } => {
                let cells: usize = pockets.iter().map(|pocket| pocket.cells.len()).sum();
                let cells =
                    if *whole { count::cells(cells) } else { plural!(cells, "{n} more cell", "{n} more cells") };
                let moves = count::moves(pockets.iter().map(|pocket| pocket.opens_in).max().unwrap_or(0));
                match pockets.len() {
                    1 => tr!("{way} would seal off {cells} for {moves}"),
                    _ => tr!("{way} would seal off {cells} for up to {moves}"),
                }
            }
            Self::Splits(pocket) => {
                tr!("{way} would split {cells} off from the rest", cells = count::free_cells(pocket.cells.len()))
            }
            Self::CrossesOpenFloor(cells) => {
                tr!("{way} would lay {cells} of body across open floor", cells = count::cells(*cells))
            }
        }
    }

    /// Why that matters.
    pub fn harm(&self) -> &'static str {
        match self {
            Self::Trap(_) => tr!("That way it would eat, and then crash."),
            Self::Seals { .. } => tr!("A later food in those cells would be out of reach."),
            Self::Splits(_) => tr!("A later food on the wrong side would be a long way round."),
            Self::CrossesOpenFloor(_) => tr!("Its body would then be a wall between later foods."),
        }
    }

    pub fn marks(self, route: &[Cell]) -> ReasonMarks {
        let dead_end = route.last().copied().filter(|_| matches!(self, Self::Trap(_)));
        let pocket = match self {
            Self::Trap(cells) | Self::Splits(Pocket { cells, .. }) => cells,
            Self::Seals { pockets, .. } => pockets.into_iter().flat_map(|pocket| pocket.cells).collect(),
            Self::CrossesOpenFloor(_) => Vec::new(),
        };
        ReasonMarks { pocket, dead_end, ..ReasonMarks::of_rejected(route) }
    }
}

/// Every pocket but the one that the head would best go on into.
fn shut_off(position: &Position) -> Vec<Pocket> {
    let mut all = pockets(position);
    let onward = (0..all.len()).filter(|&index| all[index].touches_head).min_by_key(|&index| all[index].opens_in);
    onward.map(|index| all.remove(index));
    all
}

fn exposure(fed: &Position, route: &[Cell]) -> usize {
    let is_free = |cell, way| fed.neighbour(cell, way).is_some_and(|next| fed.is_free(next));
    let is_exposed = |&&cell: &&Cell| {
        let is_open_across = |way: Direction| is_free(cell, way) && is_free(cell, way.opposite());
        !fed.is_free(cell) && (is_open_across(Direction::Up) || is_open_across(Direction::Left))
    };
    route.iter().filter(is_exposed).count()
}
