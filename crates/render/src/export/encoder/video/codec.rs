//! The best encoder that works in the user's ffmpeg.
//!
//! Each is tried on a blank picture. ffmpeg's own list proves nothing: it names encoders whose hardware is
//! missing, and on Fedora one whose library is a stub.

use std::process::Stdio;

use tailchaser_common::progress::Progress;

use super::ffmpeg::{Ffmpeg, Footage};
use crate::{
    export::{ExportError, Format},
    scene::PixelSize,
};

/// A size that every encoder takes.
const PLAIN_SIZE: PixelSize = PixelSize::new(640, 480);
/// For an encoder that has no setting for quality.
const PIXELS_PER_BIT: u64 = 5;
const LEAST_BIT_RATE: u64 = 1_000_000;
const MOST_BIT_RATE: u64 = 50_000_000;

struct Codec {
    name: &'static str,
    settings: &'static str,
    needs_bit_rate: bool,
}

/// Best first.
const MP4: &[Codec] = &[
    Codec::by_quality("libx264", "-preset veryfast -crf 20"),
    Codec::by_bit_rate("libopenh264", ""),
    Codec::by_bit_rate("h264_videotoolbox", "-allow_sw 1"),
    Codec::by_bit_rate("h264_mf", ""),
    Codec::by_bit_rate("h264_nvenc", ""),
    Codec::by_bit_rate("h264_amf", ""),
    Codec::by_bit_rate("h264_qsv", ""),
];
const WEBM: &[Codec] = &[
    Codec::by_quality("libvpx-vp9", "-deadline realtime -cpu-used 6 -row-mt 1 -crf 30 -b:v 0"),
    Codec::by_bit_rate("libvpx", "-deadline realtime -cpu-used 6"),
];

impl Codec {
    const fn by_quality(name: &'static str, settings: &'static str) -> Self {
        Self { name, settings, needs_bit_rate: false }
    }

    const fn by_bit_rate(name: &'static str, settings: &'static str) -> Self {
        Self { name, settings, needs_bit_rate: true }
    }

    fn options(&self, Footage { size, frame_rate }: Footage) -> String {
        let pixel_rate = u64::from(size.width) * u64::from(size.height) * u64::from(frame_rate);
        let bit_rate = (pixel_rate / PIXELS_PER_BIT).clamp(LEAST_BIT_RATE, MOST_BIT_RATE);
        let rate = if self.needs_bit_rate { format!("-b:v {bit_rate}") } else { String::new() };
        format!("-c:v {} {} {rate}", self.name, self.settings)
    }
}

/// ffmpeg's options for the best encoder of `format` that takes this footage.
pub(super) fn choose(format: Format, footage: Footage, progress: &Progress) -> Result<String, ExportError> {
    let (codecs, library, other) =
        if format == Format::Mp4 { (MP4, "libx264", Format::WebM) } else { (WEBM, "libvpx", Format::Mp4) };
    if let Some(codec) = first_working(codecs, footage, progress)? {
        return Ok(codec.options(footage));
    }
    let plain = Footage { size: PLAIN_SIZE, ..footage };
    // If it fails with no encoder at all, its own complaint is the one to show.
    try_out("-c:v rawvideo", plain, progress)?;
    Err(match first_working(codecs, plain, progress)? {
        Some(codec) => ExportError::SizeRefused { encoder: codec.name, size: footage.size },
        None => ExportError::NoEncoder { format: format.name(), library, other: other.name() },
    })
}

fn first_working<'a>(
    codecs: &'a [Codec],
    footage: Footage,
    progress: &Progress,
) -> Result<Option<&'a Codec>, ExportError> {
    for codec in codecs {
        match try_out(&codec.options(footage), footage, progress) {
            Err(ExportError::Ffmpeg(_)) => {}
            result => return result.map(|()| Some(codec)),
        }
    }
    Ok(None)
}

fn try_out(options: &str, footage: Footage, progress: &Progress) -> Result<(), ExportError> {
    let mut ffmpeg = Ffmpeg::start(footage, &format!("{options} -f null"), "-".as_ref(), Stdio::null(), progress)?;
    let row = vec![[0; 4]; footage.size.width as usize];
    (0..footage.size.height).try_for_each(|_| ffmpeg.write(&row))?;
    ffmpeg.wait()
}
