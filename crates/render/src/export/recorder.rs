//! A clip of what a window shows, encoded as it happens.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    time::Duration,
};

use tailchaser_common::progress::Progress;
use tailchaser_maze::{Script, Show};

use super::{
    Destination, ExportError, Format, Options,
    easel::Easel,
    encoder::Encoder,
    options::{check_frame_rate, encodable},
};
use crate::scene::PixelSize;

/// The most shots that wait for the encoder.
const QUEUE: usize = 8;

/// One moment on the screen, with everything that it takes to paint it later.
pub trait Shot: Send + Sync + 'static {
    /// The script of a maze that it shows a step of, if any.
    fn script(&self) -> Option<&Arc<Script>> {
        None
    }

    /// Paints a picture of `size`, with the scene as large as fits.
    fn paint(&self, size: PixelSize, easel: &mut Easel);
}

/// A shot and the frame at which it appears. With no shot, the frame at which the clip ends.
type Cue = (u32, Option<Box<dyn Shot>>);

/// The window's end of a recording. No method blocks, and dropping it leaves no file.
pub struct Recorder {
    cues: Sender<Cue>,
    /// The queue is bounded by counting, so that the last cues always get in.
    waiting: Arc<AtomicUsize>,
    progress: Progress,
    frame_rate: u32,
    next_frame: u32,
    /// The newest shot, if the queue had no room for it. The clip must still end on it.
    missed: Option<Cue>,
}

/// The other end, until it has a file.
pub struct Feed {
    cues: Receiver<Cue>,
    waiting: Arc<AtomicUsize>,
    progress: Progress,
    frame_rate: u32,
}

/// Encodes a recording, a shot at a time.
pub struct Reel {
    feed: Feed,
    encoder: Encoder,
    easel: Easel,
    size: PixelSize,
    shown_since: Option<u32>,
    /// The cue that waits for its search.
    held: Option<Cue>,
}

pub enum Winding {
    /// A shot was encoded, and another may be waiting.
    Busy(Box<Reel>),
    Idle(Box<Reel>),
    /// The next shot is of a new search, which may take long, so it is to be [supplied](Reel::supply).
    Needs(Box<Reel>, Arc<Script>),
    Written,
}

impl Recorder {
    /// A clip ends here, however late it is stopped.
    pub const MAX_LENGTH: Duration = Duration::from_secs(*Options::SECONDS.end() as u64);

    pub fn new(frame_rate: u32, progress: &Progress) -> (Self, Feed) {
        let ((sender, receiver), waiting) = (mpsc::channel(), Arc::default());
        let feed = Feed { cues: receiver, waiting: Arc::clone(&waiting), progress: progress.clone(), frame_rate };
        (Self { cues: sender, waiting, progress: progress.clone(), frame_rate, next_frame: 0, missed: None }, feed)
    }

    pub fn is_frame_due(&self, elapsed: Duration) -> bool {
        self.frame_at(elapsed) >= self.next_frame && elapsed < Self::MAX_LENGTH
    }

    /// Notes what is on the screen, `elapsed` after the start, if a frame is due.
    ///
    /// If the encoder has fallen behind, the shot before this one stays for longer.
    pub fn show(&mut self, elapsed: Duration, shot: Box<dyn Shot>) {
        if !self.is_frame_due(elapsed) {
            return;
        }
        let frame = self.frame_at(elapsed);
        let cue: Cue = (if self.next_frame == 0 { 0 } else { frame }, Some(shot));
        self.next_frame = frame + 1;
        self.missed = None;
        if self.waiting.load(Relaxed) < QUEUE {
            self.send(cue);
        } else {
            self.missed = Some(cue);
        }
    }

    /// Ends the clip, `elapsed` after its start. What is still queued has yet to be encoded.
    pub fn stop(mut self, elapsed: Duration) {
        let end = self.frame_at(elapsed).max(self.next_frame);
        self.progress.set_total(end.into());
        self.missed.take().into_iter().chain([(end, None)]).for_each(|cue| self.send(cue));
    }

    fn send(&self, cue: Cue) {
        self.waiting.fetch_add(1, Relaxed);
        // It fails only if the encoder has, which tells of that itself.
        let _ = self.cues.send(cue);
    }

    fn frame_at(&self, elapsed: Duration) -> u32 {
        (elapsed.min(Self::MAX_LENGTH) * self.frame_rate).as_secs() as u32
    }
}

impl Feed {
    pub fn open(self, destination: &(impl Destination + ?Sized), size: PixelSize) -> Result<Box<Reel>, ExportError> {
        let format = Format::of(destination.name())?;
        if format == Format::Png {
            return Err(ExportError::NotAClip);
        }
        check_frame_rate(self.frame_rate, format)?;
        let size = encodable(size)?;
        let encoder = Encoder::create(destination.open()?, format, size, self.frame_rate, &self.progress)?;
        Ok(Box::new(Reel { feed: self, encoder, easel: Easel::default(), size, shown_since: None, held: None }))
    }
}

impl Reel {
    pub fn supply(&mut self, script: Arc<Script>, show: Show) {
        self.easel.show.keep(script, show);
    }

    /// Takes the next cue, without waiting for one. Each shot is written when the next tells how long it stayed.
    pub fn wind(mut self: Box<Self>) -> Result<Winding, ExportError> {
        let (frame, shot) = match self.held.take().map_or_else(|| self.feed.cues.try_recv(), Ok) {
            Ok(cue) => cue,
            Err(TryRecvError::Empty) if !self.feed.progress.is_cancelled() => return Ok(Winding::Idle(self)),
            Err(_) => return Err(ExportError::Cancelled),
        };
        if let Some(script) =
            shot.as_ref().and_then(|shot| shot.script()).filter(|one| !self.easel.show.is(one)).cloned()
        {
            self.held = Some((frame, shot));
            return Ok(Winding::Needs(self, script));
        }
        self.feed.waiting.fetch_sub(1, Relaxed);
        if let Some(since) = self.shown_since {
            self.encoder.write(&self.easel.picture, frame - since)?;
        }
        match shot {
            Some(shot) => shot.paint(self.size, &mut self.easel),
            None if self.shown_since.is_none() => return Err(ExportError::NoFrames),
            None => return self.encoder.finish().map(|()| Winding::Written),
        }
        self.shown_since = Some(frame);
        Ok(Winding::Busy(self))
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use tailchaser_grid::Grid;
    use tailchaser_maze as maze;
    use tailchaser_snake::game::{Game, Outcome, Seed};

    use super::*;
    use crate::{
        export::{Caption, MazeShot, MazeTrimmings, SnakeShot},
        scene::{Colour, MazeView, Overlays, Palette},
    };

    const SIZE: PixelSize = PixelSize::new(99, 70);

    struct Grey(u8);

    impl Shot for Grey {
        fn paint(&self, size: PixelSize, easel: &mut Easel) {
            easel.picture.reset(size, Colour([self.0; 3]));
        }
    }

    fn at(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    /// Nothing is encoded until `film` has returned.
    fn record(path: &Path, frame_rate: u32, film: impl FnOnce(Recorder, &Progress)) -> Result<(), ExportError> {
        let progress = Progress::default();
        let (recorder, feed) = Recorder::new(frame_rate, &progress);
        let mut reel = feed.open(path, SIZE)?;
        film(recorder, &progress);
        while let Winding::Busy(rest) = reel.wind()? {
            reel = rest;
        }
        Ok(())
    }

    /// The red of each frame's first colour, and its delay in hundredths of a second.
    fn frames(frame_rate: u32, film: impl FnOnce(Recorder)) -> Vec<(u8, u16)> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("clip.gif");
        record(&path, frame_rate, |recorder, _| film(recorder)).unwrap();
        let decoder = gif::Decoder::new(fs::File::open(path).unwrap()).unwrap();
        decoder
            .into_iter()
            .map(Result::unwrap)
            .map(|frame| (*frame.palette.unwrap().get(3).unwrap_or(&0), frame.delay))
            .collect()
    }

    #[test]
    fn shots_keep_their_times() {
        let frames = frames(10, |mut recorder| {
            for (time, grey) in [(120, 10), (150, 20), (210, 30), (900, 40)] {
                recorder.show(at(time), Box::new(Grey(grey)));
            }
            recorder.stop(at(1500));
        });
        assert_eq!(frames, [(10, 20), (30, 70), (40, 60)]);
    }

    #[test]
    fn a_slow_encoder_costs_frames_but_not_time_or_the_last_picture() {
        let frames = frames(10, |mut recorder| {
            (0..100).for_each(|grey| recorder.show(at(100 * u64::from(grey)), Box::new(Grey(grey))));
            recorder.stop(at(10_000));
        });
        assert!(frames.len() <= QUEUE + 2);
        assert_eq!((frames.iter().map(|frame| frame.1).sum::<u16>(), frames.last()), (1000, Some(&(99, 10))));
    }

    #[test]
    fn a_clip_that_is_stopped_very_late_ends_at_the_limit() {
        let frames = frames(50, |mut recorder| {
            recorder.show(at(0), Box::new(Grey(9)));
            recorder.stop(Duration::MAX);
        });
        assert_eq!(frames.iter().map(|frame| u32::from(frame.1)).sum::<u32>(), 360_000);
    }

    #[test]
    fn the_board_may_change_even_to_one_with_more_cells_than_pixels() {
        let frames = frames(1, |mut recorder| {
            for (second, size) in (0..).zip(["3x3", "256x256", "3x256"]) {
                let shot = SnakeShot {
                    position: Game::new(&Grid::open(size.parse().unwrap()), Seed(1)).unwrap().position().clone(),
                    glide: None,
                    appetite: None,
                    effects: Vec::new(),
                    overlays: Overlays::default(),
                    subtitle: None,
                    legend: Default::default(),
                    palette: Palette::DARK,
                    caption: Some(Caption { player: "human".to_owned(), outcome: Outcome::Unfinished }),
                };
                recorder.show(at(1000 * second), Box::new(shot));
            }
            recorder.stop(at(3000));
        });
        assert_eq!(frames.len(), 3);
    }

    #[test]
    fn a_maze_clip_follows_the_step_and_the_search_at_any_size() {
        let search = |solver| {
            let solver = maze::Catalog::default().solver(solver).unwrap().clone();
            Arc::new(Script::Search {
                maze: maze::Maze::classroom(),
                solvers: vec![solver],
                options: Default::default(),
            })
        };
        let (stack, queue) = (search("backtrack"), search("bfs"));
        let paint = |easel: &mut Easel, script: &Arc<Script>, step, size| {
            let trimmings = MazeTrimmings { pseudocode: true, numbers: true };
            MazeShot { script: Arc::clone(script), step, view: MazeView::default(), trimmings, palette: Palette::DARK }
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
        let path = folder.path().join("clip.gif");
        let dropped = record(&path, 10, |mut recorder, _| recorder.show(at(0), Box::new(Grey(1))));
        let empty = record(&path, 10, |recorder, _| recorder.stop(at(500)));
        let cancelled = record(&path, 10, |mut recorder, progress| {
            recorder.show(at(0), Box::new(Grey(1)));
            recorder.stop(at(500));
            progress.cancel();
        });
        use ExportError::{Cancelled, NoFrames};
        assert!(matches!((dropped, empty, cancelled), (Err(Cancelled), Err(NoFrames), Err(Cancelled))));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
