use std::{fmt::Display, ops::RangeInclusive, path::Path};

use borsh::{BorshDeserialize, BorshSerialize};

use super::{ExportError, Format, Result};
use crate::scene::{BoardLayout, Palette, PixelSize};

/// What every export of a whole run takes. A PNG shows the last moment, and ignores the timing.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Options {
    /// The length of the clip, with the hold on its last frame.
    pub seconds: f64,
    /// For a maze, how long each step stays. The clip is then as long as that makes it.
    pub step_seconds: Option<f64>,
    pub frame_rate: u32,
    /// The side of a cell, or `None` to suit the board.
    pub cell_pixels: Option<u32>,
    /// Keeps one speed throughout. Otherwise a long run starts and ends slowly enough to follow.
    pub steady: bool,
    pub palette: Palette,
    /// It stands over the picture, unless it is empty.
    pub title: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seconds: 20.0,
            step_seconds: None,
            frame_rate: 20,
            cell_pixels: None,
            steady: false,
            palette: Palette::DARK,
            title: String::new(),
        }
    }
}

impl Options {
    pub const SECONDS: RangeInclusive<f64> = 0.1..=3600.0;
    pub const STEP_SECONDS: RangeInclusive<f64> = 0.01..=60.0;
    /// Long enough to read the sentence of a step.
    pub const READABLE_STEP_SECONDS: f64 = 2.0;
    pub const CELL_PIXELS: RangeInclusive<u32> = 1..=BoardLayout::MAX_CELL_PIXELS;
    pub(crate) const MAX_SIDE_PIXELS: u32 = 4096;

    /// Refuses what an export to a file of this name would, so that no long work is done for it first.
    pub fn check_for(&self, name: &Path) -> Result<()> {
        self.check(Format::of(name)?)
    }

    pub(super) fn check(&self, format: Format) -> Result<()> {
        within(tr!("a clip's length in seconds"), self.seconds, Self::SECONDS)?;
        self.step_seconds.map_or(Ok(()), |pace| within(tr!("the pace in seconds a step"), pace, Self::STEP_SECONDS))?;
        check_frame_rate(self.frame_rate, format)?;
        self.cell_pixels.map_or(Ok(()), |pixels| within(tr!("a cell's size in pixels"), pixels, Self::CELL_PIXELS))
    }
}

pub(super) fn check_frame_rate(frame_rate: u32, format: Format) -> Result<()> {
    within(
        &tr!("the frame rate of a .{extension} file", extension = format.extension()),
        frame_rate,
        1..=format.max_frame_rate(),
    )
}

/// A size that every encoder takes: within the limit, and with even sides, which yuv420p needs.
pub(super) fn encodable(size: PixelSize) -> Result<PixelSize> {
    if size.width.max(size.height) > Options::MAX_SIDE_PIXELS {
        return Err(ExportError::TooLarge { size, most: Options::MAX_SIDE_PIXELS });
    }
    Ok(PixelSize::new(size.width.max(1).next_multiple_of(2), size.height.max(1).next_multiple_of(2)))
}

fn within<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    let refusal =
        || ExportError::OutOfRange(tr!("{what} is from {start} to {end}", start = range.start(), end = range.end()));
    range.contains(&value).then_some(()).ok_or_else(refusal)
}
