//! What each effort buys. Each widens the searches, and those above the usual one spend most on looking ahead.
//!
//! The networks are trained at effort 2, so a change to that effort changes what the trainer makes.

use std::ops::Range;

use crate::strategy::{Effort, routes::BeamSize};

/// On a floor of fewer cells the judge is so nearly right that the usual effort does not look ahead.
const TINY_FLOOR: usize = 21;
/// A floor of fewer cells is left to the open search all game.
const SMALL_FLOOR: usize = 110;
/// On a floor of more cells everything is scaled down, since each search costs more.
const LARGE_FLOOR: usize = 3600;
/// The last foods of an odd floor, which are left to the open search. The streets never move the spare, so each food
/// that falls there costs up to a lap.
const ODD_ENDGAME: usize = 10;
/// Fewer imagined foods tell too little, so the largest floors have no look ahead.
const LEAST_SAMPLE: usize = 3;
/// The level of the searches for imagined foods.
const IMAGINED: usize = 2;
const USUAL: usize = 5;

// Each of these has an entry for each effort.
const OPEN_WIDTHS: [usize; 10] = [8, 16, 32, 56, 96, 96, 128, 128, 192, 256];
const STREET_WIDTHS: [usize; 10] = [8, 24, 32, 40, 48, 80, 112, 144, 176, 208];
const STREET_FINALISTS: [usize; 10] = [2, 8, 10, 12, 14, 28, 36, 44, 52, 60];
const STREET_JUDGED: [usize; 10] = [1, 6, 7, 8, 9, 18, 24, 30, 36, 42];
const LOOKAHEAD_ROUTES: [usize; 10] = [0, 0, 0, 0, 4, 4, 4, 4, 4, 5];
const LOOKAHEAD_FOODS: [usize; 10] = [0, 0, 0, 0, 20, 20, 24, 32, 40, 48];

/// How wide the searches for one food are.
#[derive(Clone)]
pub(super) struct Budget {
    pub open: BeamSize,
    /// The snake's lengths at which the streets serve better than the open search.
    pub street_lengths: Range<usize>,
    /// The routes that the street search keeps at each step, the finished ones that it lists, and those that are judged.
    pub street_width: usize,
    pub street_finalists: usize,
    pub street_judged: usize,
    /// How many times its tuned margin a street route may fall behind by.
    pub street_leeway: f32,
    pub lookahead: Option<Breadth>,
}

/// How many routes are weighed again, and on how many foods each.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    pub routes: usize,
    pub foods: usize,
    /// It begins once this few cells are free.
    pub from_free: usize,
}

impl Budget {
    pub fn new(effort: Effort, floor_cells: usize) -> Self {
        Self::at_level(u32::from(effort) as usize, floor_cells)
    }

    /// The budget for each food that the look ahead imagines.
    pub fn imagined(&self, floor_cells: usize) -> Self {
        Self { street_lengths: self.street_lengths.clone(), street_judged: 3, ..Self::at_level(IMAGINED, floor_cells) }
    }

    fn at_level(level: usize, floor_cells: usize) -> Self {
        let (of, extra) = (|table: [usize; 10]| table[level - 1], level.saturating_sub(USUAL));
        // The open search gains most on a short snake, and takes longer on a large floor.
        let opening = (floor_cells / 6).min(12_000 * (1 + extra) / floor_cells).max(12);
        let (widest, is_small) = (of(OPEN_WIDTHS), floor_cells < SMALL_FLOOR);
        let width = (widest * 240 / floor_cells).clamp(widest / 3, widest * 3 / 2).max(4);
        let scaled = |count: usize| (count * LARGE_FLOOR / floor_cells).min(count);
        let breadth = Breadth {
            routes: if is_small { of(LOOKAHEAD_ROUTES) } else { of(LOOKAHEAD_ROUTES).min(3) },
            foods: if is_small { of(LOOKAHEAD_FOODS) } else { scaled(of(LOOKAHEAD_FOODS) / 4) },
            // At the usual effort it is worth its time only where it can try every cell.
            from_free: if extra > 0 { floor_cells } else { of(LOOKAHEAD_FOODS) },
        };
        Self {
            open: BeamSize { width, per_cell: (width / 8).max(2) as u8, finalists: scaled(width * 3 / 4).max(3) },
            street_lengths: if is_small { 0..0 } else { opening + 1..floor_cells - floor_cells % 2 * ODD_ENDGAME },
            street_width: of(STREET_WIDTHS) * (5400 / floor_cells).clamp(3, 6) / 4,
            street_finalists: of(STREET_FINALISTS),
            street_judged: scaled(of(STREET_JUDGED)).max(of(STREET_JUDGED).div_ceil(4)),
            street_leeway: 1.0 + 0.3 * extra as f32,
            lookahead: Some(breadth).filter(|breadth| {
                breadth.foods >= LEAST_SAMPLE && (extra > 0 || (TINY_FLOOR..SMALL_FLOOR).contains(&floor_cells))
            }),
        }
    }
}
