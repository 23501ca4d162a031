//! What the marks on a board mean. Each symbol is text in the monospaced font, which the window and clips share.

use crate::scene::{Colour, Palette};

#[derive(Clone, Copy)]
pub struct LegendEntry {
    pub symbol: &'static str,
    pub meaning: &'static str,
    pub colour: fn(&Palette) -> Colour,
}

impl PartialEq for LegendEntry {
    fn eq(&self, other: &Self) -> bool {
        (self.symbol, self.meaning) == (other.symbol, other.meaning)
    }
}

impl LegendEntry {
    pub const ROUTE: Self = Self::new("━▶", msgid!("its route"), |palette| palette.route);
    pub const REJECTED: Self = Self::new("╸╸", msgid!("route not taken"), |palette| palette.danger);
    pub(crate) const POCKET: Self = Self::new("▨", msgid!("cells shut off"), |palette| palette.danger);
    pub(crate) const TAIL: Self = Self::new(">>", msgid!("way to the tail"), |palette| palette.tail_route);
    pub(crate) const DISTANCES: Self = Self::new("■", msgid!("moves from the food"), |palette| palette.heat[0]);
    pub(crate) const VIRTUAL_SNAKE: Self =
        Self::new("◯", msgid!("snake after eating"), |palette| palette.virtual_snake);
    pub(crate) const TOUR: Self = Self::new("─>", msgid!("tour: a safe loop"), |palette| palette.tour);

    pub(crate) const DEAD_END: Self = Self::new("◯", msgid!("head shut in here"), |palette| palette.danger);
    pub(crate) const WRONG_WAY: Self = Self::new("⊖", msgid!("against a street"), |palette| palette.danger);
    pub(crate) const STREET: Self = Self::new(">>", msgid!("one-way street"), |palette| palette.text);
    pub(crate) const VACATED: Self =
        Self::new("■", msgid!("gone when it gets there"), |palette| palette.snake[2].mix(palette.floor[0], 0.55));
    pub(crate) const VIRTUAL_TAIL: Self = Self::new(">>", msgid!("then to its tail"), |palette| palette.virtual_snake);
    pub const MARKED: Self = Self::new("▪", msgid!("cells it marked"), |palette| palette.virtual_snake);
    pub(crate) const LOOP: Self = Self::new("━▶", msgid!("its loop"), |palette| palette.danger);
    pub(crate) const WAY_OUT: Self = Self::new("━▶", msgid!("way out"), |palette| palette.tail_route);
    pub(crate) const GHOST: Self = Self::new("◯", msgid!("ghost of that move"), |palette| palette.virtual_snake);

    pub const fn new(symbol: &'static str, meaning: &'static str, colour: fn(&Palette) -> Colour) -> Self {
        Self { symbol, meaning, colour }
    }
}
