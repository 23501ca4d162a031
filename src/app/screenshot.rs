//! Saving a picture of the window.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, mpsc},
    thread,
};

use anyhow::{Context, Result};
use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::{FrameSystems, notices::Notices};
use crate::files;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (capture, report).in_set(FrameSystems::Show)).add_observer(save);
}

#[derive(Resource)]
pub(super) struct Screenshots {
    wanted: u32,
    done: mpsc::Sender<Result<PathBuf>>,
    results: Mutex<mpsc::Receiver<Result<PathBuf>>>,
}

impl Default for Screenshots {
    fn default() -> Self {
        let (done, results) = mpsc::channel();
        Self { wanted: 0, done, results: Mutex::new(results) }
    }
}

impl Screenshots {
    pub fn request(&mut self) {
        self.wanted += 1;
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
    encoder.write_header()?.write_image_data(&picture)?;
    let folder = std::env::current_dir().context("Cannot save the screenshot in the working folder")?;
    files::write_new(numbered(&folder, "png"), &bytes)
        .with_context(|| format!("Cannot save the screenshot in {}", folder.display()))
}

/// The names that pictures and clips take, in turn.
pub(super) fn numbered(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |number: u32| folder.join(format!("tailchaser-{number:03}.{extension}")))
}

fn report(screenshots: Res<Screenshots>, mut notices: ResMut<Notices>) {
    for result in screenshots.results.lock().iter().flat_map(|results| results.try_iter()) {
        match result {
            Ok(path) => notices.saved("the screenshot", &path),
            Err(error) => notices.failure(&error),
        }
    }
}
