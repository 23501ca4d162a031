//! What the marks on a board mean. Each symbol is text in the monospaced font, which the window and clips share.

use super::{OVERLAYS, OverlayChoice, Overlays};
use crate::scene::{Colour, Palette};

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub symbol: &'static str,
    pub meaning: &'static str,
    pub colour: fn(&Palette) -> Colour,
}

impl Key {
    pub const ROUTE: Self = Self { symbol: "━▶", meaning: "its route", colour: |palette| palette.route };
    pub const REJECTED: Self = Self { symbol: "╸╸", meaning: "route not taken", colour: |palette| palette.danger };
    pub const POCKET: Self = Self { symbol: "▨", meaning: "cells shut off", colour: |palette| palette.danger };
    pub const LANE: Self = Self { symbol: ">>", meaning: "one-way lane", colour: |palette| palette.text };
    pub const WAY_OUT: Self = Self { symbol: "━▶", meaning: "way out", colour: |palette| palette.tail_route };
    pub const GHOST: Self =
        Self { symbol: "◯", meaning: "the snake after that move", colour: |palette| palette.virtual_snake };
}

impl OverlayChoice {
    /// The keys that these overlays nearly always need. They do not depend on the position, so they stand still.
    pub fn legend(self) -> impl Iterator<Item = Key> {
        OVERLAYS.iter().filter(move |about| self.has(about.overlay)).flat_map(|about| about.keys).copied()
    }
}

impl Overlays {
    /// The keys for what is drawn only now and then.
    pub fn passing_keys(&self) -> impl Iterator<Item = Key> {
        let has_lane = self.sketch.wrong_way.as_ref().is_some_and(|wrong_way| !wrong_way.street.is_empty());
        has_lane.then_some(Key::LANE).into_iter()
    }
}
