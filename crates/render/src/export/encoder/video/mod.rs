//! MP4 and WebM, through the user's ffmpeg.
//!
//! It writes into a draft of our own, so it never sees the user's file name.

mod codec;
mod ffmpeg;

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Seek, Write},
    process::Stdio,
};

use tailchaser_common::progress::Progress;
use tempfile::TempPath;

use self::ffmpeg::{Ffmpeg, FrameFormat};
use super::colour_table::Pixel;
use crate::{
    export::{ExportError, Format, Result},
    scene::PixelSize,
};

pub(super) struct Video {
    /// Dropped first, so that it has let go of the draft.
    ffmpeg: Ffmpeg,
    draft: File,
    _name: Option<TempPath>,
}

impl Video {
    pub fn start(format: Format, size: PixelSize, frame_rate: u32, progress: &Progress) -> Result<Self> {
        let input = FrameFormat { size, frame_rate };
        let codec = codec::choose(format, input, progress)?;
        let container = if format == Format::Mp4 { "-movflags +faststart -f mp4" } else { "-f webm" };
        // ffmpeg must seek in its output and open it a second time. Only Linux allows that of a file with no name,
        // which is gone with the last program that has it open, however they end.
        let mut url = OsString::from("file:");
        let (draft, name) = if cfg!(target_os = "linux") {
            url.push("/proc/self/fd/1");
            (tempfile::tempfile()?, None)
        } else {
            let (draft, name) = tempfile::NamedTempFile::with_prefix("tailchaser-")?.into_parts();
            url.push(&name);
            (draft, Some(name))
        };
        let stdout = if name.is_none() { draft.try_clone()?.into() } else { Stdio::null() };
        let ffmpeg = Ffmpeg::start(input, &format!("{codec} {container} -y"), &url, stdout, progress)?;
        Ok(Self { ffmpeg, draft, _name: name })
    }

    pub fn write(&mut self, picture: &[Pixel]) -> Result<()> {
        self.ffmpeg.write(picture)
    }

    pub fn finish(mut self, output: &mut impl Write) -> Result<()> {
        self.ffmpeg.wait()?;
        self.draft.rewind()?;
        match io::copy(&mut self.draft, output)? {
            0 => Err(ExportError::Ffmpeg(tr!("it wrote no video").to_owned())),
            _ => Ok(()),
        }
    }
}
