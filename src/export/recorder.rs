//! A clip of what a window shows, encoded as it happens.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    time::Duration,
};

use super::{
    Destination, Export, ExportError, Format, Options,
    easel::Easel,
    encoder::Encoder,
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

impl Shot for Box<dyn Shot> {
    fn paint(&self, size: PixelSize, easel: &mut Easel) {
        (**self).paint(size, easel);
    }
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

    pub fn start(
        destination: &(impl Destination + ?Sized),
        frame_rate: u32,
        size: PixelSize,
    ) -> Result<Self, ExportError> {
        let format = Format::of(destination.name())?;
        if format == Format::Png {
            return Err(ExportError::NotAClip);
        }
        check_frame_rate(frame_rate, format)?;
        let size = encodable(size)?;
        let control = Arc::new(Control::default());
        let encoder = Encoder::create(destination.open()?, format, size, frame_rate, &control)?;
        let (sender, receiver) = mpsc::channel();
        let waiting = Arc::new(AtomicUsize::new(0));
        let cues = Cues { sender, waiting: Arc::clone(&waiting) };
        let export = Export::spawn(control, move || encode(&receiver, &waiting, size, encoder))?;
        Ok(Self { cues, export, frame_rate, next_frame: 0, missed: None })
    }

    pub fn is_frame_due(&self, elapsed: Duration) -> bool {
        self.frame_at(elapsed) >= self.next_frame && elapsed < Self::MAX_LENGTH
    }

    /// Notes what is on the screen, `elapsed` after the start. `shot` is called only if a frame is due.
    ///
    /// If the encoder has fallen behind, the shot before this one stays for longer.
    pub fn show<S: Shot>(&mut self, elapsed: Duration, shot: impl FnOnce() -> S) {
        if !self.is_frame_due(elapsed) {
            return;
        }
        let frame = self.frame_at(elapsed);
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

#[cfg(test)]
mod tests {
    use std::{fs, path::Path, sync::Barrier};

    use super::*;
    use crate::{
        export::{Caption, MazeSearch, MazeShot, SnakeShot},
        game::{Game, Outcome, Seed},
        grid::Grid,
        maze,
        scene::{Colour, MazeView, Overlays, Palette},
    };

    const SIZE: PixelSize = PixelSize::new(99, 70);

    /// A picture of one grey, which can hold the encoder up.
    struct Grey(u8, Option<Arc<Barrier>>);

    impl Shot for Grey {
        fn paint(&self, size: PixelSize, easel: &mut Easel) {
            self.1.as_deref().map(Barrier::wait);
            easel.picture.reset(size, Colour([self.0; 3]));
        }
    }

    fn at(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn result(export: Export) -> Result<(), ExportError> {
        export.wait(|_| true)
    }

    /// The red of each frame's first colour, and its delay in hundredths of a second.
    fn frames(path: &Path) -> Vec<(u8, u16)> {
        let decoder = gif::Decoder::new(fs::File::open(path).unwrap()).unwrap();
        decoder
            .into_iter()
            .map(Result::unwrap)
            .map(|frame| (*frame.palette.unwrap().get(3).unwrap_or(&0), frame.delay))
            .collect()
    }

    #[test]
    fn handles_can_be_kept_by_a_window() {
        fn shared<T: Send + Sync>() {}
        shared::<(Recorder, Export, ExportError)>();
    }

    #[test]
    fn shots_keep_their_times() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("clip.gif");
        let mut recorder = Recorder::start(&path, 10, SIZE).unwrap();
        for (time, grey) in [(120, 10), (150, 20), (210, 30), (900, 40)] {
            recorder.show(at(time), || Grey(grey, None));
        }
        result(recorder.stop(at(1500))).unwrap();
        assert_eq!(frames(&path), [(10, 20), (30, 70), (40, 60)]);
    }

    #[test]
    fn a_slow_encoder_costs_frames_but_not_time_or_the_last_picture() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("clip.gif");
        let (mut recorder, gate) = (Recorder::start(&path, 10, SIZE).unwrap(), Arc::new(Barrier::new(2)));
        for grey in 0..100 {
            recorder.show(at(100 * u64::from(grey)), || Grey(grey, (grey == 0).then(|| Arc::clone(&gate))));
        }
        let export = recorder.stop(at(10_000));
        gate.wait();
        result(export).unwrap();
        let frames = frames(&path);
        assert!(frames.len() <= QUEUE + 2);
        assert_eq!((frames.iter().map(|frame| frame.1).sum::<u16>(), frames.last()), (1000, Some(&(99, 10))));
    }

    #[test]
    fn a_clip_that_is_stopped_very_late_ends_at_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("clip.gif");
        let mut recorder = Recorder::start(&path, 50, SIZE).unwrap();
        recorder.show(at(0), || Grey(9, None));
        result(recorder.stop(Duration::MAX)).unwrap();
        assert_eq!(frames(&path).iter().map(|frame| u32::from(frame.1)).sum::<u32>(), 360_000);
    }

    #[test]
    fn the_board_may_change_even_to_one_with_more_cells_than_pixels() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("clip.gif");
        let mut recorder = Recorder::start(&path, 1, SIZE).unwrap();
        for (second, size) in (0..).zip(["3x3", "256x256", "3x256"]) {
            recorder.show(at(1000 * second), || SnakeShot {
                position: Game::new(&Grid::open(size.parse().unwrap()), Seed(1)).unwrap().position().clone(),
                glide: None,
                overlays: Overlays::default(),
                palette: Palette::DARK,
                caption: Some(Caption { player: "human".to_owned(), outcome: Outcome::Unfinished }),
            });
        }
        result(recorder.stop(at(3000))).unwrap();
        assert_eq!(frames(&path).len(), 3);
    }

    #[test]
    fn a_maze_clip_follows_the_step_and_the_search_at_any_size() {
        let search = |solver| {
            let solver = maze::Catalog::default().solver(solver).unwrap().clone();
            Arc::new(MazeSearch { maze: maze::Maze::classroom(), solver, order: maze::Order::default() })
        };
        let (stack, queue) = (search("backtrack"), search("bfs"));
        let paint = |easel: &mut Easel, search: &Arc<MazeSearch>, step, size| {
            MazeShot { search: Arc::clone(search), step, view: MazeView::default(), palette: Palette::DARK }
                .paint(size, easel);
            easel.picture.pixels().to_vec()
        };
        for size in [PixelSize::new(2, 2), SIZE, PixelSize::new(640, 480)] {
            let mut used = Easel::default();
            for (search, step) in [(&stack, 9), (&stack, 3), (&queue, 3), (&stack, 999)] {
                assert!(paint(&mut used, search, step, size) == paint(&mut Easel::default(), search, step, size));
            }
        }
    }

    #[test]
    fn a_clip_that_is_dropped_cancelled_or_empty_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let start = || Recorder::start(&folder.path().join("clip.gif"), 10, SIZE).unwrap();
        start().show(at(0), || Grey(1, None));
        assert!(matches!(result(start().stop(at(500))), Err(ExportError::NoFrames)));

        let (mut recorder, gate) = (start(), Arc::new(Barrier::new(2)));
        recorder.show(at(0), || Grey(1, Some(Arc::clone(&gate))));
        let export = recorder.stop(at(500));
        export.cancel();
        gate.wait();
        assert!(matches!(result(export), Err(ExportError::Cancelled)));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
