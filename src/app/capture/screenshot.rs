//! Saving a picture of the window.

use std::{
    path::PathBuf,
    sync::{Mutex, mpsc},
    thread,
};

use anyhow::{Context, Result};
use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::numbered;
use crate::{
    app::{FrameSystems, notices::Notices},
    files, maze,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (capture, report).in_set(FrameSystems::Show)).add_observer(save);
}

#[derive(Resource)]
pub(in crate::app) struct Screenshots {
    wanted: u32,
    /// Asked for, and not yet reported.
    pending: u32,
    done: mpsc::Sender<Result<PathBuf>>,
    results: Mutex<mpsc::Receiver<Result<PathBuf>>>,
}

impl Default for Screenshots {
    fn default() -> Self {
        let (done, results) = mpsc::channel();
        Self { wanted: 0, pending: 0, done, results: Mutex::new(results) }
    }
}

impl Screenshots {
    pub fn request(&mut self) {
        self.wanted += 1;
        self.pending += 1;
    }

    pub fn is_busy(&self) -> bool {
        self.pending > 0
    }
}

/// One a frame, because Bevy drops a second.
fn capture(mut commands: Commands, mut screenshots: ResMut<Screenshots>) {
    if screenshots.wanted > 0 {
        screenshots.wanted -= 1;
        commands.spawn(Screenshot::primary_window());
    }
}

fn save(captured: On<ScreenshotCaptured>, screenshots: Res<Screenshots>) {
    let (image, done) = (captured.image.clone(), screenshots.done.clone());
    thread::spawn(move || done.send(write_png(image)));
}

fn write_png(image: Image) -> Result<PathBuf> {
    // The window's alpha channel is not transparency.
    let picture = image.try_into_dynamic().context("Cannot read the screenshot")?.into_rgb8();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk(maze::ILLUSTRATION_KEYWORD.into(), "A screenshot".into())?;
    encoder.write_header()?.write_image_data(&picture)?;
    let folder = std::env::current_dir().context("Cannot save the screenshot in the working folder")?;
    files::write_new(numbered(&folder, "png"), &bytes)
        .with_context(|| format!("Cannot save the screenshot in {}", folder.display()))
}

fn report(mut screenshots: ResMut<Screenshots>, mut notices: ResMut<Notices>) {
    let Screenshots { results, pending, .. } = &mut *screenshots;
    for result in results.get_mut().iter().flat_map(|results| results.try_iter()) {
        *pending = pending.saturating_sub(1);
        match result {
            Ok(path) => notices.saved("the screenshot", &path),
            Err(error) => notices.failure(&error),
        }
    }
}
