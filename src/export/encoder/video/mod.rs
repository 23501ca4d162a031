//! MP4 and WebM, through the user's ffmpeg.
//!
//! It writes into a folder of our own, so it never sees the user's file name.

mod codec;
mod ffmpeg;

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Write},
};

use tempfile::TempDir;

use self::ffmpeg::{Ffmpeg, Footage};
use super::colour_table::Pixel;
use crate::{
    export::{ExportError, Format},
    meter::Meter,
    scene::PixelSize,
};

const CLIP: &str = "clip";

pub(super) struct Video {
    /// Dropped first, so that it has let go of the folder.
    ffmpeg: Ffmpeg,
    folder: TempDir,
}

impl Video {
    pub fn start(format: Format, size: PixelSize, frame_rate: u32, meter: &Meter) -> Result<Self, ExportError> {
        let footage = Footage { size, frame_rate };
        let codec = codec::choose(format, footage, meter)?;
        let container = if format == Format::Mp4 { "-movflags +faststart -f mp4" } else { "-f webm" };
        let folder = tempfile::Builder::new().prefix("tailchaser-").tempdir()?;
        let mut clip = OsString::from("file:");
        clip.push(folder.path().join(CLIP));
        Ok(Self { ffmpeg: Ffmpeg::start(footage, &format!("{codec} {container}"), &clip, meter)?, folder })
    }

    pub fn write(&mut self, picture: &[Pixel]) -> Result<(), ExportError> {
        self.ffmpeg.write(picture)
    }

    pub fn finish(mut self, output: &mut impl Write) -> Result<(), ExportError> {
        self.ffmpeg.wait()?;
        let clip = File::open(self.folder.path().join(CLIP));
        io::copy(&mut clip.map_err(|_| ExportError::Ffmpeg("it wrote no video".to_owned()))?, output)?;
        Ok(())
    }
}
