//! The best encoder that works in the user's ffmpeg.
//!
//! Each is tried on a blank picture. ffmpeg's own list proves nothing: it names encoders whose hardware is
//! missing, and on Fedora one whose library is a stub.

use std::process::Stdio;

use tailchaser_common::progress::Progress;

use super::ffmpeg::{Ffmpeg, FrameFormat};
use crate::{
    export::{ExportError, Format, Result},
    scene::PixelSize,
};

/// A size that every encoder takes.
const SAFE_SIZE: PixelSize = PixelSize::new(640, 480);
/// For an encoder that has no `-crf` to set its quality by.
const PIXELS_PER_BIT: u64 = 5;
const MIN_BIT_RATE: u64 = 1_000_000;
const MAX_BIT_RATE: u64 = 50_000_000;

struct Codec {
    name: &'static str,
    settings: &'static str,
}

/// Best first.
const MP4: &[Codec] = &[
    Codec::new("libx264", "-preset veryfast -crf 20"),
    Codec::new("libopenh264", ""),
    Codec::new("h264_videotoolbox", "-allow_sw 1"),
    Codec::new("h264_mf", ""),
    Codec::new("h264_nvenc", ""),
    Codec::new("h264_amf", ""),
    Codec::new("h264_qsv", ""),
];
const WEBM: &[Codec] = &[
    Codec::new("libvpx-vp9", "-deadline realtime -cpu-used 6 -row-mt 1 -crf 30 -b:v 0"),
    Codec::new("libvpx", "-deadline realtime -cpu-used 6"),
];

impl Codec {
    const fn new(name: &'static str, settings: &'static str) -> Self {
        Self { name, settings }
    }

    fn options(&self, FrameFormat { size, frame_rate }: FrameFormat) -> String {
        let pixel_rate = u64::from(size.width) * u64::from(size.height) * u64::from(frame_rate);
        let bit_rate = (pixel_rate / PIXELS_PER_BIT).clamp(MIN_BIT_RATE, MAX_BIT_RATE);
        let rate = if self.settings.contains("-crf") { String::new() } else { format!("-b:v {bit_rate}") };
        format!("-c:v {} {} {rate}", self.name, self.settings)
    }
}

/// ffmpeg's options for the best encoder of `format` that takes this input.
pub(super) fn choose(format: Format, input: FrameFormat, progress: &Progress) -> Result<String> {
    let (codecs, library, other) =
        if format == Format::Mp4 { (MP4, "libx264", Format::WebM) } else { (WEBM, "libvpx", Format::Mp4) };
    if let Some(codec) = first_working(codecs, input, progress)? {
        return Ok(codec.options(input));
    }
    let safe = FrameFormat { size: SAFE_SIZE, ..input };
    // If it fails with no encoder at all, its own complaint is the one to show.
    try_encoder("-c:v rawvideo", safe, progress)?;
    Err(match first_working(codecs, safe, progress)? {
        Some(codec) => ExportError::SizeRefused { encoder: codec.name, size: input.size },
        None => ExportError::NoEncoder { format: format.name(), library, other: other.name() },
    })
}

fn first_working<'a>(codecs: &'a [Codec], input: FrameFormat, progress: &Progress) -> Result<Option<&'a Codec>> {
    for codec in codecs {
        match try_encoder(&codec.options(input), input, progress) {
            Err(ExportError::Ffmpeg(_)) => {}
            result => return result.map(|()| Some(codec)),
        }
    }
    Ok(None)
}

fn try_encoder(options: &str, input: FrameFormat, progress: &Progress) -> Result<()> {
    let mut ffmpeg = Ffmpeg::start(input, &format!("{options} -f null"), "-".as_ref(), Stdio::null(), progress)?;
    let row = vec![[0; 4]; input.size.width as usize];
    (0..input.size.height).try_for_each(|_| ffmpeg.write(&row))?;
    ffmpeg.wait()
}
