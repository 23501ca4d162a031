//! `cycle`: follow one fixed tour of the board. It always wins, and takes half a lap for each food.

use super::{
    Entry,
    guarantee::{Guaranteed, TourStyle},
};

pub(super) fn entry() -> Entry {
    Entry::new("cycle", msgid!("Always wins, by following one tour of the board"), |_| {
        Guaranteed::new(|_, _| TourStyle::EveryCell)
    })
    .promising_win()
}
