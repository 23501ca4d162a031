use std::path::Path;

use tailchaser_common::files;

use super::{ExportError, Result};

/// A kind of file that can be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Gif,
    Mp4,
    WebM,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Png, Self::Gif, Self::Mp4, Self::WebM];

    /// The format that a file's name asks for, in any letter case.
    pub fn of(path: &Path) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|format| files::has_extension(path, format.extension()));
        found.ok_or(ExportError::UnknownFormat)
    }

    pub const fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Mp4 => "mp4",
            Self::WebM => "webm",
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Gif => "GIF",
            Self::Mp4 => "MP4",
            Self::WebM => "WebM",
        }
    }

    pub const fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::WebM)
    }

    /// Browsers slow a GIF right down if its frames last less than two hundredths of a second.
    pub const fn max_frame_rate(self) -> u32 {
        if matches!(self, Self::Gif) { 50 } else { 60 }
    }

    /// The pixels that a board's longer side reaches by default. Video keeps colour at half its
    /// resolution, so it gets twice as many.
    pub(super) const fn board_pixels(self) -> u32 {
        if self.is_video() { 960 } else { 480 }
    }
}
