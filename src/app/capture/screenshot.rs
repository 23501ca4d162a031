//! Saving a picture of the window.

use std::sync::Arc;

use anyhow::Context;
use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::capturable::CaptureContext;
use crate::app::{
    core::{
        activity::Activity,
        frame::FrameSystems,
        job::{BackgroundJob, WritesFile},
        keys::Shortcut,
    },
    files::save::saved,
    tasks::{self, writing::Contents},
};

pub const SCREENSHOT: Shortcut<TakeScreenshot> =
    Shortcut::new("P", msgid!("Save a picture of the window"), TakeScreenshot);

pub fn plugin(app: &mut App) {
    app.init_resource::<PendingScreenshots>()
        .add_systems(Update, capture.in_set(FrameSystems::Show))
        .add_observer(|_: On<TakeScreenshot>, mut pending: ResMut<PendingScreenshots>| pending.0 += 1)
        .add_observer(save);
}

#[derive(Event, Clone, Copy)]
pub struct TakeScreenshot;

#[derive(Resource, Default)]
struct PendingScreenshots(u32);

/// One a frame, because Bevy drops a second.
fn capture(
    mut pending: ResMut<PendingScreenshots>,
    coming: Query<(), With<Screenshot>>,
    mut activity: ResMut<Activity>,
    mut commands: Commands,
) {
    activity.moves_if(pending.0 > 0 || !coming.is_empty());
    if pending.0 > 0 {
        pending.0 -= 1;
        commands.spawn(Screenshot::primary_window());
    }
}

fn save(mut captured: On<ScreenshotCaptured>, context: CaptureContext, mut commands: Commands) {
    let (image, name) = (std::mem::take(&mut captured.event_mut().image), context.namer("png"));
    let job = BackgroundJob::start(tr!("Cannot save the screenshot"), async move || {
        // The window's alpha channel is not transparency.
        let (picture, location) = (image.try_into_dynamic()?.into_rgb8(), name()?);
        let ((width, height), rgb) = (picture.dimensions(), picture.into_raw());
        let written =
            tasks::WRITE_FILE.run((Arc::new(Contents::Screenshot { width, height, rgb }), location.clone())).await;
        written.with_context(|| location.to_string()).map(|()| saved(tr!("the screenshot"), &location))
    });
    commands.spawn((job, WritesFile));
}
