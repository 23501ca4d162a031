use super::Colour;

/// Every colour on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Palette {
    /// Behind the board.
    pub background: Colour,
    /// Behind panels and captions.
    pub surface: Colour,
    pub text: Colour,
    pub faint_text: Colour,
    pub accent: Colour,

    pub edge: Colour,
    /// The two colours of the chequered floor.
    pub floor: [Colour; 2],
    pub wall: Colour,
    /// From head to tail.
    pub snake: [Colour; 3],
    pub eye: Colour,
    pub pupil: Colour,
    pub food: Colour,
    pub leaf: Colour,
    /// A crash, or a pocket with no way out.
    pub danger: Colour,

    /// From the food outwards.
    pub heat: [Colour; 4],
    pub route: Colour,
    pub tail_route: Colour,
    pub virtual_snake: Colour,
    pub tour: Colour,

    pub maze_wall: Colour,
    pub passage: Colour,
    pub entrance: Colour,
    pub exit: Colour,
    /// The cells of the current path, and the line through them.
    pub path: Colour,
    pub path_line: Colour,
    /// The path where cells are too small to hold a line.
    pub thin_path: Colour,
    pub dead_end: Colour,
    pub waiting: Colour,
    pub visited: Colour,
    /// The frame round the cell that a step is about.
    pub current: Colour,
}

impl Palette {
    pub const DARK: Self = Self {
        background: Colour::hex(0x0b0f17),
        surface: Colour::hex(0x131925),
        text: Colour::hex(0xe6ebf5),
        faint_text: Colour::hex(0x939fb5),
        accent: Colour::hex(0x4f9dff),

        edge: Colour::hex(0x2b364b),
        floor: [Colour::hex(0x141b29), Colour::hex(0x182032)],
        wall: Colour::hex(0x46536c),
        snake: [Colour::hex(0x3d7dff), Colour::hex(0x1fc3d6), Colour::hex(0x52e07c)],
        eye: Colour::hex(0xffffff),
        pupil: Colour::hex(0x0b1530),
        food: Colour::hex(0xff4757),
        leaf: Colour::hex(0x7be08f),
        danger: Colour::hex(0xff6b4a),

        heat: [Colour::hex(0xb8602e), Colour::hex(0x8a2f55), Colour::hex(0x47246b), Colour::hex(0x1d1c45)],
        route: Colour::hex(0xffd45e),
        tail_route: Colour::hex(0x9df5b8),
        virtual_snake: Colour::hex(0xe9c8ff),
        tour: Colour::hex(0x5a6f99),

        maze_wall: Colour::hex(0x3f4654),
        passage: Colour::hex(0xf3d56b),
        entrance: Colour::hex(0x15964a),
        exit: Colour::hex(0x2b6ff0),
        path: Colour::hex(0xb4f2bd),
        path_line: Colour::hex(0x27ae60),
        thin_path: Colour::hex(0x6dff9a),
        dead_end: Colour::hex(0xa58a80),
        waiting: Colour::hex(0xff9447),
        visited: Colour::hex(0xa39fc4),
        current: Colour::hex(0xe3246c),
    };
}
