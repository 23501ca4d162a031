use std::io;

use tailchaser_common::progress::Progress;

use crate::scene::PixelSize;

pub(super) type Result<T> = std::result::Result<T, ExportError>;

/// Why no file was written. An older file of that name is as it was.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{}", tr!("the name must end in .png, .gif, .mp4 or .webm"))]
    UnknownFormat,
    #[error("{}", tr!("the name of a chart must end in .svg or .png"))]
    UnknownChartFormat,
    #[error("{}", tr!("a PNG holds one picture: record a clip as .gif, .mp4 or .webm"))]
    NotAClip,
    /// An option is past its limit, which the text states.
    #[error("{0}")]
    OutOfRange(String),
    #[error(
        "{}", tr!("the picture would be {width}x{height} pixels, and a side is at most {most}: choose smaller cells", width = size.width, height = size.height))]
    TooLarge { size: PixelSize, most: u32 },
    #[error("{}", tr!("MP4 and WebM need ffmpeg, which is not on the PATH: install it, or export a GIF, which needs nothing"))]
    NoFfmpeg,
    #[error("{}", tr!("this ffmpeg has no working encoder for {format}: install one with {library}, or export {other} or GIF"))]
    NoEncoder { format: &'static str, library: &'static str, other: &'static str },
    #[error(
        "{}", tr!("this ffmpeg's {encoder} cannot encode a picture of {width}x{height} pixels: choose another cell size or format", width = size.width, height = size.height))]
    SizeRefused { encoder: &'static str, size: PixelSize },
    #[error("{}", tr!("ffmpeg failed: {cause}", cause = _0))]
    Ffmpeg(String),
    #[error("{}", tr!("the clip was stopped before its first frame"))]
    NoFrames,
    #[error("{}", tr!("it was cancelled"))]
    Cancelled,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Fails once the export is cancelled.
pub(super) fn check_cancelled(progress: &Progress) -> Result<()> {
    if progress.is_cancelled() { Err(ExportError::Cancelled) } else { Ok(()) }
}
