//! What the board shows to be wrong with a route to the food.

use std::{collections::HashSet, fmt};

use super::Sketch;
use crate::{
    game::{Position, TailReach},
    grid::Cell,
    review::{
        Patience, after, choices,
        pocket::{Pocket, pockets},
        verdict::Prospect,
    },
    words::counted,
};

/// A pocket that opens sooner than this is hardly sealed.
const SHORTEST_SEAL: usize = 4;

pub(super) enum Drawback {
    /// After the meal there is no way out of these free cells.
    Trap(Vec<Cell>),
    Seals(Pocket),
}

impl Drawback {
    /// A pocket counts only if the `chosen` route, where there is one, leaves less sealed off in all.
    pub fn of(position: &Position, route: &[Cell], chosen: Option<&[Cell]>) -> Option<Self> {
        let fed = Some(after(position, route)).filter(|fed| !fed.is_won())?;
        if let TailReach::Pocket(cells) = fed.tail_reach()
            && matches!(Prospect::of(choices(&fed, Patience::GLANCE)), Prospect::Lost)
        {
            return Some(Self::Trap(cells));
        }
        let burden = |pocket: &Pocket| pocket.cells.len() as u64 * pocket.opens_in as u64;
        let (made, as_chosen) =
            (sealed(&fed), chosen.map(|chosen| sealed(&after(position, chosen))).unwrap_or_default());
        if made.iter().map(burden).sum::<u64>() <= as_chosen.iter().map(burden).sum() {
            return None;
        }
        let sealed_anyway: HashSet<Cell> =
            sealed(position).into_iter().chain(as_chosen).flat_map(|pocket| pocket.cells).collect();
        let is_its_doing =
            |pocket: &Pocket| pocket.cells.iter().any(|cell| position.is_free(*cell) && !sealed_anyway.contains(cell));
        made.into_iter().filter(is_its_doing).max_by_key(burden).map(Self::Seals)
    }

    pub fn sketch(self, route: &[Cell]) -> Sketch {
        match self {
            Self::Trap(pocket) => Sketch { pocket, dead_end: route.last().copied(), ..Sketch::of_rejected(route) },
            Self::Seals(pocket) => Sketch { pocket: pocket.cells, ..Sketch::of_rejected(route) },
        }
    }
}

fn sealed(position: &Position) -> Vec<Pocket> {
    pockets(position).into_iter().filter(|pocket| !pocket.touches_head && pocket.opens_in >= SHORTEST_SEAL).collect()
}

/// A clause of which the route is the subject.
impl fmt::Display for Drawback {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Trap(cells) if cells.is_empty() => write!(formatter, "would end in a dead end, with no way out"),
            Self::Trap(cells) => {
                write!(formatter, "would end in a trap of {}, with no way out", counted(cells.len(), "cell"))
            }
            Self::Seals(Pocket { cells, opens_in, .. }) => {
                write!(formatter, "would seal off {} for {}", counted(cells.len(), "cell"), counted(*opens_in, "move"))
            }
        }
    }
}
