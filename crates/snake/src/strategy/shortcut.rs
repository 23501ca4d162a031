//! `shortcut`: follow the tour of `cycle`, but skip ahead on it as long as that passes neither the food
//! nor the tail. The body stays in tour order, so it still always wins.

use super::{
    Entry,
    guarantee::{Guaranteed, TourStyle},
};

pub(super) fn entry() -> Entry {
    Entry::new("shortcut", msgid!("Always wins, skipping ahead on the tour"), |_| {
        Guaranteed::new(|_, _| TourStyle::Skipping)
    })
    .promising_win()
}
