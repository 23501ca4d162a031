//! Saving a picture of the window.

use std::sync::Arc;

use anyhow::Context;
use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::subject::Studio;
use crate::app::{
    core::{
        activity::Activity,
        frame::FrameSystems,
        job::{Errand, Writing},
        keys::Shortcut,
    },
    files::save::saved,
    tasks::{self, writing::Contents},
};

pub const SCREENSHOT: Shortcut<TakeScreenshot> = Shortcut::new("P", "Save a picture of the window", TakeScreenshot);

pub fn plugin(app: &mut App) {
    app.init_resource::<Wanted>()
        .add_systems(Update, capture.in_set(FrameSystems::Show))
        .add_observer(|_: On<TakeScreenshot>, mut wanted: ResMut<Wanted>| wanted.0 += 1)
        .add_observer(save);
}

#[derive(Event, Clone, Copy)]
pub struct TakeScreenshot;

#[derive(Resource, Default)]
struct Wanted(u32);

/// One a frame, because Bevy drops a second.
fn capture(
    mut wanted: ResMut<Wanted>,
    coming: Query<(), With<Screenshot>>,
    mut activity: ResMut<Activity>,
    mut commands: Commands,
) {
    activity.moves_if(wanted.0 > 0 || !coming.is_empty());
    if wanted.0 > 0 {
        wanted.0 -= 1;
        commands.spawn(Screenshot::primary_window());
    }
}

fn save(mut captured: On<ScreenshotCaptured>, studio: Studio, mut commands: Commands) {
    let (image, name) = (std::mem::take(&mut captured.event_mut().image), studio.namer("png"));
    let errand = Errand::start("Cannot save the screenshot", async move || {
        // The window's alpha channel is not transparency.
        let (picture, place) = (image.try_into_dynamic()?.into_rgb8(), name()?);
        let ((width, height), rgb) = (picture.dimensions(), picture.into_raw());
        let written =
            tasks::WRITE_FILE.run((Arc::new(Contents::Screenshot { width, height, rgb }), place.clone())).await;
        written.with_context(|| place.to_string()).map(|()| saved("the screenshot", &place))
    });
    commands.spawn((errand, Writing));
}
