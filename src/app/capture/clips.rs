//! Recording what is on show, and exporting whole runs, while the window stays live.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use bevy::prelude::*;

use super::numbered;
use crate::{
    app::{FrameSystems, intent::Intent, mode::Mode, modes::Modes, notices::Notices, screens::Screens},
    export::{Caption, Export, ExportError, Format, MazeShot, Options, Recorder, SnakeOptions, SnakeShot},
    game::Outcome,
    scene::Palette,
};

/// More at once would only slow each other, and the window.
const MOST_EXPORTS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (record, report).chain().in_set(FrameSystems::Show));
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) enum CaptureIntent {
    Choose(ClipChoices),
    /// Cancels the export to this file.
    Cancel(PathBuf),
    /// Does again as a GIF what failed for want of ffmpeg.
    RetryAsGif {
        live: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) struct ClipChoices {
    pub format: Format,
    pub options: Options,
    pub caption: bool,
    /// The first and last move of an exported game, if not all of it.
    pub range: Option<(u64, u64)>,
}

#[derive(Resource)]
pub(in crate::app) struct Clips {
    pub choices: ClipChoices,
    pub shows_options: bool,
    pub exports: Vec<Export>,
    recording: Option<Recording>,
}

struct Recording {
    recorder: Recorder,
    path: PathBuf,
    started: Instant,
}

impl Default for Clips {
    fn default() -> Self {
        let choices = ClipChoices { format: Format::Gif, options: Options::default(), caption: true, range: None };
        Self { choices, shows_options: false, exports: Vec::new(), recording: None }
    }
}

impl Clips {
    /// How long the clip being recorded is so far.
    pub fn recorded(&self) -> Option<Duration> {
        self.recording.as_ref().map(|recording| recording.started.elapsed())
    }

    pub fn is_busy(&self) -> bool {
        self.recording.is_some() || !self.exports.is_empty()
    }

    pub fn toggle_recording(&mut self, modes: &Modes) -> Result<()> {
        if let Some(Recording { recorder, started, .. }) = self.recording.take() {
            self.exports.push(recorder.stop(started.elapsed()));
            return Ok(());
        }
        let ClipChoices { format, ref options, caption, .. } = self.choices;
        let format = if format == Format::Png { Format::Gif } else { format };
        let size = match *modes.mode {
            Mode::Snake => {
                let board = modes.snake.present().position().size();
                SnakeShot::picture_size(board, options.cell_pixels, caption, format)
            }
            Mode::Maze => MazeShot::picture_size(modes.maze.editor.maze().size(), format),
            Mode::Race | Mode::Benchmark => bail!("Clips are recorded in Snake and Maze mode"),
        };
        let path = self.unused_path(format)?;
        let recorder = Recorder::start(&path, options.frame_rate, size).map_err(|error| explain(error, &path))?;
        self.recording = Some(Recording { recorder, path, started: Instant::now() });
        Ok(())
    }

    /// Exports the whole run, to a name of its own unless one is given.
    pub fn export(&mut self, modes: &Modes, palette: Palette, path: Option<&Path>) -> Result<()> {
        ensure!(self.exports.len() < MOST_EXPORTS, "{MOST_EXPORTS} exports are running: wait for one, or cancel it");
        let path = path.map_or_else(|| self.unused_path(self.choices.format), |path| Ok(path.to_owned()))?;
        let options = Options { palette, ..self.choices.options.clone() };
        let export = match *modes.mode {
            Mode::Snake => {
                let (snake, range) = (&modes.snake, self.choices.range);
                let (from, to) = (range.map_or(0, |(from, _)| from), range.map(|(_, to)| to));
                let shown = SnakeOptions { from, to, caption: self.choices.caption, overlays: snake.overlays };
                Export::replay(snake.replay().into_owned(), &snake.setup.catalog, shown, &options, &path)
            }
            Mode::Maze => {
                let search = modes.maze.searches.source().context("The search is not ready yet")?;
                Export::maze(search.clone(), &options, &path)
            }
            Mode::Race | Mode::Benchmark => bail!("Runs are exported from Snake and Maze mode"),
        };
        self.exports.push(export.map_err(|error| explain(error, &path))?);
        Ok(())
    }

    pub fn apply(&mut self, intent: CaptureIntent, modes: &Modes, palette: Palette) -> Result<()> {
        match intent {
            CaptureIntent::Choose(choices) => self.choices = choices,
            CaptureIntent::Cancel(path) => {
                self.exports.iter().filter(|export| export.path() == path).for_each(Export::cancel);
            }
            CaptureIntent::RetryAsGif { live } => {
                self.choices.format = Format::Gif;
                self.choices.options.frame_rate = self.choices.options.frame_rate.min(Format::Gif.max_frame_rate());
                if live { self.toggle_recording(modes)? } else { self.export(modes, palette, None)? }
            }
        }
        Ok(())
    }

    fn unused_path(&self, format: Format) -> Result<PathBuf> {
        let folder = std::env::current_dir()?;
        let in_work = self.exports.iter().map(Export::path).chain(self.recording.iter().map(|clip| &*clip.path));
        let in_work: Vec<&Path> = in_work.collect();
        let is_unused = |path: &PathBuf| path.symlink_metadata().is_err() && !in_work.contains(&&**path);
        Ok(numbered(&folder, format.extension()).find(is_unused).unwrap_or_default())
    }
}

fn explain(error: ExportError, path: &Path) -> anyhow::Error {
    anyhow::Error::from(error).context(format!("Cannot write {}", path.display()))
}

/// What to offer with the message, if `error` is the lack of ffmpeg.
pub(in crate::app) fn gif_offer(error: &anyhow::Error, live: bool) -> Option<(&'static str, Intent)> {
    matches!(error.downcast_ref(), Some(ExportError::NoFfmpeg))
        .then(|| ("Make a GIF instead", Intent::Capture(CaptureIntent::RetryAsGif { live })))
}

fn record(mut clips: ResMut<Clips>, modes: Modes, screens: Res<Screens>) {
    let Clips { recording, choices, exports, .. } = &mut *clips;
    let is_over = |clip: &mut Recording| clip.recorder.has_failed() || clip.started.elapsed() >= Recorder::MAX_LENGTH;
    exports.extend(recording.take_if(is_over).map(|clip| clip.recorder.stop(clip.started.elapsed())));
    let Some(Recording { recorder, started, .. }) = recording else { return };
    match *modes.mode {
        Mode::Snake => recorder.show(started.elapsed(), || {
            let (snake, seat) = (&modes.snake, modes.snake.shown());
            let outcome = if snake.is_reviewing() { Outcome::Unfinished } else { seat.playthrough.outcome() };
            SnakeShot {
                position: seat.playthrough.position().clone(),
                glide: seat.glide(&snake.arena.clock),
                overlays: screens.overlays().clone(),
                palette: screens.palette,
                caption: choices.caption.then(|| Caption { player: snake.shown_player(), outcome }),
            }
        }),
        Mode::Maze => {
            let (searches, view, palette) = (&modes.maze.searches, modes.maze.view, screens.palette);
            if let Some((search, playback)) = searches.source().zip(searches.playback()) {
                let shot = || MazeShot { search: search.clone(), step: playback.step(), view, palette };
                recorder.show(started.elapsed(), shot);
            }
        }
        Mode::Race | Mode::Benchmark => {}
    }
}

fn report(mut clips: ResMut<Clips>, mut notices: ResMut<Notices>) {
    clips.exports.retain_mut(|export| {
        match export.poll() {
            None => return true,
            Some(Ok(())) => notices.saved("it", export.path()),
            Some(Err(ExportError::Cancelled)) => {}
            Some(Err(error)) => notices.failure(&explain(error, export.path())),
        }
        false
    });
}
