use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use super::Colour;

/// The name of a [`Palette`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    Dark,
    Light,
    ColourBlind,
}

impl Theme {
    pub const ALL: [(Self, &str); 3] = [
        (Self::Dark, msgid!("Dark")),
        (Self::Light, msgid!("Light")),
        (Self::ColourBlind, msgid!("Colour-blind safe")),
    ];

    pub const fn palette(self) -> Palette {
        match self {
            Self::Dark => Palette::DARK,
            Self::Light => Palette::LIGHT,
            Self::ColourBlind => Palette::COLOUR_BLIND,
        }
    }
}

/// Every colour on a board.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Palette {
    /// Behind the board.
    pub background: Colour,
    /// Behind panels and captions.
    pub surface: Colour,
    pub text: Colour,
    pub faint_text: Colour,
    pub accent: Colour,
    pub success: Colour,
    /// One for each line of a plot.
    pub series: [Colour; 8],

    pub edge: Colour,
    /// The two colours of the chequered floor.
    pub floor: [Colour; 2],
    pub wall: Colour,
    /// Of all the snake, it stands out most from the floor.
    pub head: Colour,
    /// From the neck to the tail, ever fainter.
    pub snake: [Colour; 3],
    pub eye: Colour,
    pub pupil: Colour,
    pub food: Colour,
    pub(crate) leaf: Colour,
    /// A crash, or a pocket with no way out.
    pub danger: Colour,

    /// From the food outwards.
    pub(crate) heat: [Colour; 4],
    pub route: Colour,
    pub(crate) tail_route: Colour,
    pub(crate) virtual_snake: Colour,
    pub tour: Colour,
    /// The opacity of a strong and a faint tint, in linear light.
    pub(crate) tint_opacity: [f32; 2],

    pub maze_wall: Colour,
    pub passage: Colour,
    /// Terrain that costs the least above 1, and the most.
    pub terrain: [Colour; 2],
    pub entrance: Colour,
    pub exit: Colour,
    /// The cells of the current path, and the line through them.
    pub path: Colour,
    pub(crate) path_line: Colour,
    /// The path where cells are too small to hold a line.
    pub(crate) thin_path: Colour,
    pub dead_end: Colour,
    pub waiting: Colour,
    pub visited: Colour,
    /// The frame round the cell that a step is about.
    pub current: Colour,
    /// For the variables of a program. Each stands out from a passage and from every mark.
    pub(crate) inks: [Colour; 6],
}

impl Palette {
    pub const DARK: Self = Self {
        background: Colour::hex(0x0b0f17),
        surface: Colour::hex(0x131925),
        text: Colour::hex(0xe6ebf5),
        faint_text: Colour::hex(0x939fb5),
        accent: Colour::hex(0x4f9dff),
        success: Colour::hex(0x52e07c),
        series: Colour::all([0x5aa5ff, 0xffb347, 0x52e07c, 0xff7eb6, 0xb79bff, 0x3fd8e0, 0xf2e55c, 0xc9d1e0]),

        edge: Colour::hex(0x2b364b),
        floor: [Colour::hex(0x141b29), Colour::hex(0x182032)],
        wall: Colour::hex(0x46536c),
        head: Colour::hex(0xd2ff8a),
        snake: Colour::all([0x3fd672, 0x1cb0c8, 0x3d6ff2]),
        eye: Colour::hex(0xffffff),
        pupil: Colour::hex(0x0b1530),
        food: Colour::hex(0xff4757),
        leaf: Colour::hex(0x7be08f),
        danger: Colour::hex(0xff6b4a),

        heat: [Colour::hex(0xb8602e), Colour::hex(0x8a2f55), Colour::hex(0x47246b), Colour::hex(0x1d1c45)],
        route: Colour::hex(0xffd45e),
        tail_route: Colour::hex(0xd8ffe4),
        virtual_snake: Colour::hex(0xe9c8ff),
        tour: Colour::hex(0x5a6f99),
        tint_opacity: [0.28, 0.045],

        maze_wall: Colour::hex(0x3f4654),
        passage: Colour::hex(0xf3d56b),
        terrain: Colour::all([0xa9dfe3, 0x1d6f93]),
        entrance: Colour::hex(0x15964a),
        exit: Colour::hex(0x2b6ff0),
        path: Colour::hex(0xb4f2bd),
        path_line: Colour::hex(0x27ae60),
        thin_path: Colour::hex(0x6dff9a),
        dead_end: Colour::hex(0xa58a80),
        waiting: Colour::hex(0xff9447),
        visited: Colour::hex(0xa39fc4),
        current: Colour::hex(0xe3246c),
        inks: Colour::all([0xd9480f, 0x1d4ed8, 0x7e22ce, 0x0f766e, 0x9f1239, 0x374151]),
    };

    const LIGHT: Self = Self {
        background: Colour::hex(0xf3f5f9),
        surface: Colour::hex(0xffffff),
        text: Colour::hex(0x111827),
        faint_text: Colour::hex(0x525d72),
        accent: Colour::hex(0x2b7de9),
        success: Colour::hex(0x15883f),
        series: Colour::all([0x1f66d6, 0xc96a00, 0x15883f, 0xcf2f7d, 0x7448d6, 0x0b8590, 0x8a7a00, 0x4b5567]),

        edge: Colour::hex(0xb4bfd2),
        floor: Colour::all([0xffffff, 0xf0f3f9]),
        wall: Colour::hex(0x8e9bb3),
        head: Colour::hex(0x16257a),
        snake: Colour::all([0x2563eb, 0x14a8ba, 0x4cc97a]),
        food: Colour::hex(0xe5283c),
        leaf: Colour::hex(0x1f9d48),
        danger: Colour::hex(0xd63a14),

        heat: Colour::all([0xffc490, 0xf9b9cb, 0xdccbf5, 0xe4ebfb]),
        route: Colour::hex(0xc77700),
        tail_route: Colour::hex(0x0a5c2c),
        virtual_snake: Colour::hex(0x8b35d6),
        tour: Colour::hex(0x9fadc7),
        tint_opacity: [0.68, 0.22],

        maze_wall: Colour::hex(0x5d6675),
        thin_path: Colour::hex(0x2ee672),
        ..Self::DARK
    };

    /// Blue against orange and light against dark, which every common kind of colour blindness leaves apart.
    const COLOUR_BLIND: Self = Self {
        accent: Colour::hex(0x56b4e9),
        success: Colour::hex(0xdff1fb),
        series: Colour::all([0x56b4e9, 0xe69f00, 0xf5f5f5, 0xcc79a7, 0xf0e442, 0x009e73, 0xd55e00, 0x8f8fff]),

        head: Colour::hex(0xffffff),
        snake: Colour::all([0x6cc0f0, 0x3a8fe0, 0x1d5cc8]),
        food: Colour::hex(0xff9500),
        leaf: Colour::hex(0xf5f5f5),
        danger: Colour::hex(0xf2761e),

        heat: Colour::all([0x857634, 0x5c5a4c, 0x33405c, 0x11244a]),
        route: Colour::hex(0xf0e442),
        tail_route: Colour::hex(0xffffff),
        virtual_snake: Colour::hex(0xe6a3c9),

        passage: Colour::hex(0xfaf0be),
        terrain: Colour::all([0xdcc3a5, 0x7a4a2b]),
        entrance: Colour::hex(0x00684c),
        exit: Colour::hex(0x0b4fc4),
        path: Colour::hex(0x8fd0f5),
        path_line: Colour::hex(0x0072b2),
        thin_path: Colour::hex(0x1e9bff),
        dead_end: Colour::hex(0x8c8478),
        waiting: Colour::hex(0xe69f00),
        visited: Colour::hex(0xb9b9c2),
        current: Colour::hex(0x000000),
        inks: Colour::all([0xb34700, 0x0b2f8f, 0x8f2d6b, 0x00684c, 0x5c3a00, 0x374151]),
        ..Self::DARK
    };

    /// The colour of the line or lane with this number.
    pub fn series(&self, index: usize) -> Colour {
        self.series[index % self.series.len()]
    }

    /// With the snake in the colour of a race's lane.
    pub fn for_lane(self, lane: usize) -> Self {
        let colour = self.series(lane);
        let snake = [0.12, 0.27, 0.45].map(|share| colour.mix(self.floor[0], share));
        Self { head: colour.mix(self.text, 0.5), snake, ..self }
    }

    pub fn is_light(&self) -> bool {
        self.background.0 > self.text.0
    }
}
