//! One run of ffmpeg, which is fed pictures and does not outlive a cancel.

use std::{
    ffi::OsStr,
    fs::File,
    io::{self, Read, Seek, Write},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use tailchaser_common::{files, progress::Progress};

use crate::{
    export::{ExportError, Result, encoder::colour_table::Pixel},
    scene::PixelSize,
};

const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// As much of ffmpeg's complaint as is passed on.
const MAX_LOG_BYTES: u64 = 600;

/// Converts to the one pixel format that every player takes, and says how, so that colours stay true.
/// A filter says it, because newer versions ignore `-color_trc` and `-color_primaries`.
const COLOURS: &str = "-pix_fmt yuv420p -vf scale=out_color_matrix=bt709:out_range=tv,\
    setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

/// The size and rate of the frames that ffmpeg is fed.
#[derive(Clone, Copy)]
pub(super) struct FrameFormat {
    pub size: PixelSize,
    pub frame_rate: u32,
}

pub(super) struct Ffmpeg {
    frames: Option<ChildStdin>,
    /// Dropping this has the watchdog kill ffmpeg.
    keep_alive: Option<Sender<()>>,
    watchdog: Option<JoinHandle<Result<ExitStatus>>>,
    log: File,
}

impl Ffmpeg {
    pub fn start(
        input: FrameFormat,
        options: &str,
        output: &OsStr,
        stdout: Stdio,
        progress: &Progress,
    ) -> Result<Self> {
        let FrameFormat { size: PixelSize { width, height }, frame_rate } = input;
        let input_options = format!("-v error -f rawvideo -pix_fmt rgba -s {width}x{height} -r {frame_rate} -i pipe:0");
        let log = tempfile::tempfile()?;

        let mut command = Command::new("ffmpeg");
        command.args([&input_options, COLOURS, options].into_iter().flat_map(str::split_whitespace)).arg(output);
        command.stdin(Stdio::piped()).stdout(stdout).stderr(log.try_clone()?);
        // Out of reach of Ctrl-C, which it would take as the sign to finish a shorter clip.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // To the same end, and so that it opens no console beside a window that has none.
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let mut ffmpeg = command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => ExportError::NoFfmpeg,
            _ => ExportError::Ffmpeg(error.to_string()),
        })?;

        let frames = ffmpeg.stdin.take();
        let (keep_alive, kept_alive) = mpsc::channel();
        let progress = progress.clone();
        let watchdog = thread::Builder::new().spawn(move || watch(ffmpeg, &kept_alive, &progress))?;
        Ok(Self { frames, keep_alive: Some(keep_alive), watchdog: Some(watchdog), log })
    }

    pub fn write(&mut self, picture: &[Pixel]) -> Result<()> {
        match self.frames.as_mut().map(|pipe| pipe.write_all(picture.as_flattened())) {
            Some(Ok(())) => Ok(()),
            _ => self.wait().and(Err(ExportError::Ffmpeg(tr!("it stopped before the last frame").to_owned()))),
        }
    }

    /// Closes ffmpeg's input, and waits for it to end well.
    pub fn wait(&mut self) -> Result<()> {
        self.frames = None;
        let status = self.watchdog.take().and_then(|watchdog| watchdog.join().ok()).ok_or(ExportError::Cancelled)??;
        if status.success() {
            return Ok(());
        }
        let mut log = Vec::new();
        self.log.rewind()?;
        (&self.log).take(MAX_LOG_BYTES).read_to_end(&mut log)?;
        let log = files::text(&log);
        Err(ExportError::Ffmpeg(if log.trim().is_empty() { status.to_string() } else { log.trim().to_owned() }))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.keep_alive = None;
        if let Some(watchdog) = self.watchdog.take() {
            let _ = watchdog.join();
        }
    }
}

/// Waits for ffmpeg, and kills it on a cancel: the thread that feeds it may be stuck in a write.
fn watch(mut ffmpeg: Child, kept_alive: &Receiver<()>, progress: &Progress) -> Result<ExitStatus> {
    while kept_alive.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) && !progress.is_cancelled() {
        if let Some(status) = ffmpeg.try_wait()? {
            return Ok(status);
        }
    }
    ffmpeg.kill()?;
    ffmpeg.wait()?;
    Err(ExportError::Cancelled)
}
