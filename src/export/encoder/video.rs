//! MP4 and WebM, through the user's ffmpeg.
//!
//! It writes into a folder of our own, so it never sees the user's file name.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Write},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use tempfile::TempDir;

use super::colour_table::Pixel;
use crate::{
    export::{ExportError, Format},
    files,
    meter::Meter,
    scene::PixelSize,
};

const CLIP: &str = "clip";
const LOG: &str = "log";
const WATCH: Duration = Duration::from_millis(10);
/// As much of ffmpeg's complaint as is passed on.
const MAX_LOG_BYTES: u64 = 600;

/// Converts to the one pixel format that every player takes, and says how, so that colours stay true.
const COLOURS: &str = "-vf scale=out_color_matrix=bt709:out_range=tv -pix_fmt yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
const MP4: &str = "-c:v libx264 -preset veryfast -crf 20 -movflags +faststart -f mp4";
const WEBM: &str = "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 30 -b:v 0 -f webm";

pub(super) struct Video {
    frames: Option<ChildStdin>,
    /// Dropping this has the keeper kill ffmpeg.
    wanted: Option<Sender<()>>,
    keeper: Option<JoinHandle<Result<ExitStatus, ExportError>>>,
    folder: TempDir,
}

impl Video {
    pub fn start(format: Format, size: PixelSize, frame_rate: u32, meter: &Meter) -> Result<Self, ExportError> {
        let folder = tempfile::Builder::new().prefix("tailchaser-").tempdir()?;
        let PixelSize { width, height } = size;
        let input = format!("-v error -f rawvideo -pix_fmt rgba -s {width}x{height} -r {frame_rate} -i pipe:0");
        let codec = if format == Format::Mp4 { MP4 } else { WEBM };
        let mut clip = OsString::from("file:");
        clip.push(folder.path().join(CLIP));

        let mut command = Command::new("ffmpeg");
        command.args([&input, COLOURS, codec].into_iter().flat_map(str::split_whitespace)).arg(clip);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(folder.path().join(LOG))?);
        // Out of reach of Ctrl-C, which it would take as the sign to finish a shorter clip.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut ffmpeg = command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => ExportError::NoFfmpeg,
            _ => ExportError::Ffmpeg(error.to_string()),
        })?;

        let frames = ffmpeg.stdin.take();
        let (wanted, unwanted) = mpsc::channel();
        let meter = meter.clone();
        let keeper = thread::Builder::new().spawn(move || keep(ffmpeg, &unwanted, &meter))?;
        Ok(Self { frames, wanted: Some(wanted), keeper: Some(keeper), folder })
    }

    pub fn write(&mut self, picture: &[Pixel]) -> Result<(), ExportError> {
        match self.frames.as_mut().map(|pipe| pipe.write_all(picture.as_flattened())) {
            Some(Ok(())) => Ok(()),
            _ => self.wait().and(Err(ExportError::Ffmpeg("it stopped before the last frame".to_owned()))),
        }
    }

    pub fn finish(mut self, output: &mut impl Write) -> Result<(), ExportError> {
        self.wait()?;
        let clip = File::open(self.folder.path().join(CLIP));
        io::copy(&mut clip.map_err(|_| ExportError::Ffmpeg("it wrote no video".to_owned()))?, output)?;
        Ok(())
    }

    /// Closes ffmpeg's input, and waits for it to end well.
    fn wait(&mut self) -> Result<(), ExportError> {
        self.frames = None;
        let status = self.keeper.take().and_then(|keeper| keeper.join().ok()).ok_or(ExportError::Cancelled)??;
        if status.success() {
            return Ok(());
        }
        let mut log = Vec::new();
        File::open(self.folder.path().join(LOG))?.take(MAX_LOG_BYTES).read_to_end(&mut log)?;
        let log = files::text(&log);
        Err(ExportError::Ffmpeg(if log.trim().is_empty() { status.to_string() } else { log.trim().to_owned() }))
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        self.wanted = None;
        if let Some(keeper) = self.keeper.take() {
            let _ = keeper.join();
        }
    }
}

/// Waits for ffmpeg, and kills it on a cancel: the thread that feeds it may be stuck in a write.
fn keep(mut ffmpeg: Child, unwanted: &Receiver<()>, meter: &Meter) -> Result<ExitStatus, ExportError> {
    while unwanted.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) && !meter.is_cancelled() {
        if let Some(status) = ffmpeg.try_wait()? {
            return Ok(status);
        }
    }
    ffmpeg.kill()?;
    ffmpeg.wait()?;
    Err(ExportError::Cancelled)
}
