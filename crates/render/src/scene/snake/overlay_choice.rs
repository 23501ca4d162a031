//! The list of overlays. The panels, the keys, the settings and `export --overlays` all read it.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use super::LegendEntry;
use crate::scene::{Colour, Palette};

/// A layer that shows why the snake moves as it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Route,
    Tail,
    Distances,
    VirtualSnake,
    Tour,
    Why,
}

pub struct OverlayInfo {
    pub overlay: Overlay,
    /// In flags. With `_` for `-`, it is also stored in the settings.
    pub flag: &'static str,
    pub label: &'static str,
    pub key: &'static str,
    pub summary: &'static str,
    /// Its lines of the legend. The first has its colour.
    legend: &'static [LegendEntry],
    /// Whether it shows part of the strategy's own explanation.
    needs_explanation: bool,
}

pub static OVERLAYS: [OverlayInfo; 6] = [
    OverlayInfo {
        overlay: Overlay::Route,
        flag: "route",
        label: msgid!("Route"),
        key: "G",
        summary: msgid!("The route that the strategy plans"),
        legend: &[LegendEntry::ROUTE],
        needs_explanation: true,
    },
    OverlayInfo {
        overlay: Overlay::Why,
        flag: "why",
        label: msgid!("Why"),
        key: "Y",
        summary: msgid!("The route not taken, what it would shut off, and a program's marks"),
        legend: &[LegendEntry::REJECTED, LegendEntry::POCKET],
        needs_explanation: true,
    },
    OverlayInfo {
        overlay: Overlay::Tail,
        flag: "tail",
        label: msgid!("Tail"),
        key: "T",
        summary: msgid!("The way to the tail, or the pocket that shuts the head in"),
        legend: &[LegendEntry::TAIL],
        needs_explanation: false,
    },
    OverlayInfo {
        overlay: Overlay::Distances,
        flag: "distances",
        label: msgid!("Distances"),
        key: "F",
        summary: msgid!("Each cell's distance from the food"),
        legend: &[LegendEntry::DISTANCES],
        needs_explanation: false,
    },
    OverlayInfo {
        overlay: Overlay::VirtualSnake,
        flag: "virtual-snake",
        label: msgid!("Virtual snake"),
        key: "V",
        summary: msgid!("The snake as the strategy imagines it after eating"),
        legend: &[LegendEntry::VIRTUAL_SNAKE],
        needs_explanation: true,
    },
    OverlayInfo {
        overlay: Overlay::Tour,
        flag: "tour",
        label: msgid!("Tour"),
        key: "U",
        summary: msgid!("The tour that guarantees the win"),
        legend: &[LegendEntry::TOUR],
        needs_explanation: true,
    },
];

/// Which overlays are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct OverlayChoice(u32);

impl OverlayChoice {
    /// What is on until the user says otherwise.
    pub const USUAL: Self = Self::of(&[Overlay::Route, Overlay::Why]);

    pub const fn of(overlays: &[Overlay]) -> Self {
        match overlays {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub fn has(self, overlay: Overlay) -> bool {
        self.0 & 1 << overlay as u32 != 0
    }

    pub fn without(self, overlays: &[Overlay]) -> Self {
        Self(self.0 & !Self::of(overlays).0)
    }

    pub fn set(&mut self, overlay: Overlay, on: bool) {
        self.0 = self.0 & !(1 << overlay as u32) | u32::from(on) << overlay as u32;
    }

    /// Turns an overlay on or off, and says which.
    pub fn toggle(&mut self, overlay: Overlay) -> bool {
        self.set(overlay, !self.has(overlay));
        self.has(overlay)
    }

    /// The legend of these overlays. It does not depend on the position, so it stands still in a game that runs.
    pub fn legend(self) -> impl Iterator<Item = LegendEntry> {
        OVERLAYS.iter().filter(move |info| self.has(info.overlay)).flat_map(|info| info.legend).copied()
    }

    /// Whether any overlay that is on needs the strategy's own explanation.
    pub fn needs_explanation(self) -> bool {
        OVERLAYS.iter().any(|info| info.needs_explanation && self.has(info.overlay))
    }
}

/// Any value is let through, since a later release may store more.
type Stored = BTreeMap<String, serde_json::Value>;

impl OverlayInfo {
    pub fn colour(&self, palette: &Palette) -> Colour {
        (self.legend[0].colour)(palette)
    }

    fn stored_name(&self) -> String {
        self.flag.replace('-', "_")
    }
}

impl From<Stored> for OverlayChoice {
    fn from(stored: Stored) -> Self {
        // Settings that are older than an overlay say nothing of it.
        let is_on = |info: &&OverlayInfo| {
            stored.get(&info.stored_name()).map_or(Self::USUAL.has(info.overlay), |value| *value == true)
        };
        Self::of(&OVERLAYS.iter().filter(is_on).map(|info| info.overlay).collect::<Vec<_>>())
    }
}

impl From<OverlayChoice> for Stored {
    fn from(choice: OverlayChoice) -> Self {
        OVERLAYS.iter().map(|info| (info.stored_name(), choice.has(info.overlay).into())).collect()
    }
}
