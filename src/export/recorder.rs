//! A clip of what a window shows, encoded as it happens.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    time::Duration,
};

use super::{
    Export, ExportError, Format, Options,
    encoder::Encoder,
    film::Easel,
    job::Control,
    options::{check_frame_rate, encodable},
};
use crate::scene::PixelSize;

/// The most shots that wait for the encoder.
const QUEUE: usize = 8;

/// One moment on the screen, with everything that it takes to paint it later.
pub(crate) trait Shot: Send + Sync + 'static {
    /// Paints a picture of `size`, with the scene as large as fits.
    fn paint(&self, size: PixelSize, easel: &mut Easel);
}

/// A shot and the frame at which it appears. With no shot, the frame at which the clip ends.
type Cue = (u32, Option<Box<dyn Shot>>);

/// A clip being recorded. No method blocks, and dropping it leaves no file.
pub(crate) struct Recorder {
    // Dropped before `export`, which waits for the thread that listens to it.
    cues: Cues,
    export: Export,
    frame_rate: u32,
    next_frame: u32,
    /// The newest shot, if the queue had no room for it. The clip must still end on it.
    missed: Option<Cue>,
}

/// Bounded by counting, so that the last cues always get in.
struct Cues {
    sender: Sender<Cue>,
    waiting: Arc<AtomicUsize>,
}

impl Cues {
    fn send(&self, cue: Cue) {
        self.waiting.fetch_add(1, Relaxed);
        // It fails only if the encoder has, which the result will tell.
        let _ = self.sender.send(cue);
    }
}

impl Recorder {
    /// A clip ends here, however late it is stopped.
    pub const MAX_LENGTH: Duration = Duration::from_secs(*Options::SECONDS.end() as u64);

    pub fn start(path: &Path, frame_rate: u32, size: PixelSize) -> Result<Self, ExportError> {
        let format = Format::of(path)?;
        if format == Format::Png {
            return Err(ExportError::NotAClip);
        }
        check_frame_rate(frame_rate, format)?;
        let size = encodable(size)?;
        let control = Arc::new(Control::default());
        let encoder = Encoder::create(path, format, size, frame_rate, &control)?;
        let (sender, receiver) = mpsc::channel();
        let waiting = Arc::new(AtomicUsize::new(0));
        let cues = Cues { sender, waiting: Arc::clone(&waiting) };
        let export = Export::spawn(path, control, move || encode(&receiver, &waiting, size, encoder))?;
        Ok(Self { cues, export, frame_rate, next_frame: 0, missed: None })
    }

    /// Notes what is on the screen, `elapsed` after the start. `shot` is called only if a frame is due.
    ///
    /// If the encoder has fallen behind, the shot before this one stays for longer.
    pub fn show<S: Shot>(&mut self, elapsed: Duration, shot: impl FnOnce() -> S) {
        let frame = self.frame_at(elapsed);
        if frame < self.next_frame || elapsed >= Self::MAX_LENGTH {
            return;
        }
        let cue: Cue = (if self.next_frame == 0 { 0 } else { frame }, Some(Box::new(shot())));
        self.next_frame = frame + 1;
        self.missed = None;
        if self.cues.waiting.load(Relaxed) < QUEUE {
            self.cues.send(cue);
        } else {
            self.missed = Some(cue);
        }
    }

    /// Whether encoding has broken off. [`stop`](Self::stop) then gives the cause.
    pub fn has_failed(&self) -> bool {
        self.export.is_finished()
    }

    /// Ends the clip, `elapsed` after its start. What is still queued is encoded in the background.
    pub fn stop(self, elapsed: Duration) -> Export {
        let end = self.frame_at(elapsed).max(self.next_frame);
        self.export.control().expect_frames(end);
        self.missed.into_iter().chain([(end, None)]).for_each(|cue| self.cues.send(cue));
        self.export
    }

    fn frame_at(&self, elapsed: Duration) -> u32 {
        (elapsed.min(Self::MAX_LENGTH) * self.frame_rate).as_secs() as u32
    }
}

/// Each shot is written when the next cue tells how long it stayed.
fn encode(
    cues: &Receiver<Cue>,
    waiting: &AtomicUsize,
    size: PixelSize,
    mut encoder: Encoder,
) -> Result<(), ExportError> {
    let mut easel = Easel::default();
    let mut shown_since = None;
    for (frame, shot) in cues {
        waiting.fetch_sub(1, Relaxed);
        if let Some(since) = shown_since {
            encoder.write(&easel.picture, frame - since)?;
        }
        match shot {
            Some(shot) => shot.paint(size, &mut easel),
            None if shown_since.is_none() => return Err(ExportError::NoFrames),
            None => return encoder.finish(),
        }
        shown_since = Some(frame);
    }
    Err(ExportError::Cancelled)
}
