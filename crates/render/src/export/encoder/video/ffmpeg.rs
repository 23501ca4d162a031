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
    export::{ExportError, encoder::colour_table::Pixel},
    scene::PixelSize,
};

const WATCH: Duration = Duration::from_millis(10);
/// As much of ffmpeg's complaint as is passed on.
const MAX_LOG_BYTES: u64 = 600;

/// Converts to the one pixel format that every player takes, and says how, so that colours stay true.
/// A filter says it, because newer versions ignore `-color_trc` and `-color_primaries`.
const COLOURS: &str = "-pix_fmt yuv420p -vf scale=out_color_matrix=bt709:out_range=tv,\
    setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

/// The pictures that ffmpeg is to expect.
#[derive(Clone, Copy)]
pub(super) struct Footage {
    pub size: PixelSize,
    pub frame_rate: u32,
}

pub(super) struct Ffmpeg {
    frames: Option<ChildStdin>,
    /// Dropping this has the keeper kill ffmpeg.
    wanted: Option<Sender<()>>,
    keeper: Option<JoinHandle<Result<ExitStatus, ExportError>>>,
    log: File,
}

impl Ffmpeg {
    pub fn start(
        footage: Footage,
        options: &str,
        output: &OsStr,
        stdout: Stdio,
        progress: &Progress,
    ) -> Result<Self, ExportError> {
        let Footage { size: PixelSize { width, height }, frame_rate } = footage;
        let input = format!("-v error -f rawvideo -pix_fmt rgba -s {width}x{height} -r {frame_rate} -i pipe:0");
        let log = tempfile::tempfile()?;

        let mut command = Command::new("ffmpeg");
        command.args([&input, COLOURS, options].into_iter().flat_map(str::split_whitespace)).arg(output);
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
        let (wanted, unwanted) = mpsc::channel();
        let progress = progress.clone();
        let keeper = thread::Builder::new().spawn(move || keep(ffmpeg, &unwanted, &progress))?;
        Ok(Self { frames, wanted: Some(wanted), keeper: Some(keeper), log })
    }

    pub fn write(&mut self, picture: &[Pixel]) -> Result<(), ExportError> {
        match self.frames.as_mut().map(|pipe| pipe.write_all(picture.as_flattened())) {
            Some(Ok(())) => Ok(()),
            _ => self.wait().and(Err(ExportError::Ffmpeg("it stopped before the last frame".to_owned()))),
        }
    }

    /// Closes ffmpeg's input, and waits for it to end well.
    pub fn wait(&mut self) -> Result<(), ExportError> {
        self.frames = None;
        let status = self.keeper.take().and_then(|keeper| keeper.join().ok()).ok_or(ExportError::Cancelled)??;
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
        self.wanted = None;
        if let Some(keeper) = self.keeper.take() {
            let _ = keeper.join();
        }
    }
}

/// Waits for ffmpeg, and kills it on a cancel: the thread that feeds it may be stuck in a write.
fn keep(mut ffmpeg: Child, unwanted: &Receiver<()>, progress: &Progress) -> Result<ExitStatus, ExportError> {
    while unwanted.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) && !progress.is_cancelled() {
        if let Some(status) = ffmpeg.try_wait()? {
            return Ok(status);
        }
    }
    ffmpeg.kill()?;
    ffmpeg.wait()?;
    Err(ExportError::Cancelled)
}
