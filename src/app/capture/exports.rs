//! Writing clips while the window stays live.

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use tailchaser_render::export::{ExportError, Format};

use super::capturable::{Capturable, CaptureContext, ClipChoices};
use crate::app::{
    core::{
        frame::ClosingSystems,
        job::{BackgroundJob, JobProgress, WritesFile},
        keys::Shortcut,
        notices::{Notices, Notify},
        requests::{Request, RequestEvent},
    },
    files::{choose::ChooseFile, save::saved},
    platform::{
        file_choice::{DialogOptions, DialogPurpose},
        location::Location,
    },
    tasks::{self, writing::ClipSpec},
};

/// More at once would only slow each other, and the window.
const MAX_EXPORTS: usize = 3;

pub const EXPORT: Shortcut<ExportClip> = Shortcut::new("X", msgid!("Export the whole run"), ExportClip::Numbered);

pub fn plugin(app: &mut App) {
    app.add_observer(export_clip)
        .add_observer(write_clip)
        .add_observer(use_gif)
        .add_systems(Last, cancel_all.in_set(ClosingSystems::Cancel));
}

#[derive(Event, Clone, Copy)]
pub enum ExportClip {
    Numbered,
    /// Under a name that the user is asked for.
    Named,
}

/// On the job that writes a clip, which is also [`JobProgress`].
#[derive(Component)]
pub struct Exporting;

#[derive(Event, Clone)]
struct WriteClip {
    clip: ClipSpec,
    choices: ClipChoices,
    /// With none, the next numbered file.
    location: Option<Location>,
}

#[derive(Event, Clone)]
struct UseGif;

fn export_clip(
    asked: On<ExportClip>,
    context: CaptureContext,
    running: Query<(), With<Exporting>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let request = || -> Result<Request> {
        ensure!(
            running.count() < MAX_EXPORTS,
            tr!("{most} exports are running: wait for one, or cancel it", most = MAX_EXPORTS)
        );
        let ((target, Capturable { source, .. }), choices) = (context.target()?, context.choices());
        let clip = source.clip_spec(&target, &choices).context(tr!("There is nothing to export yet"))?;
        let name = format!("{}.{}", source.file_stem(&target).unwrap_or_default(), choices.format.extension());
        let write = WriteClip { clip, choices, location: None };
        let ExportClip::Named = *asked else { return Ok(write.into()) };
        let (purpose, extensions) = (DialogPurpose::Save(name), Format::ALL.map(Format::extension).into());
        let options = DialogOptions { title: tr!("Export as .gif, .mp4, .webm or .png"), purpose, extensions };
        Ok(ChooseFile::new(options, move |location| WriteClip { location: Some(location), ..write.clone() }).into())
    };
    notices.report(request()).into_iter().for_each(|request| commands.queue(request));
}

fn write_clip(asked: On<WriteClip>, context: CaptureContext, mut commands: Commands) {
    let WriteClip { clip, choices, location } = asked.clone();
    let (name, progress) = (context.namer(choices.format.extension()), JobProgress::default());
    let shared = progress.clone();
    let job = BackgroundJob::start(tr!("Cannot write the clip"), async move || {
        let location = location.map_or_else(name, Ok)?;
        let written = tasks::WRITE_CLIP.run_with_progress((clip, choices.options, location.clone()), &shared).await;
        Ok(outcome(written, &location, ExportClip::Numbered))
    });
    commands.spawn((job, progress, Exporting, WritesFile));
}

fn use_gif(_: On<UseGif>, mut choices: ResMut<ClipChoices>) {
    choices.format = Format::Gif;
    choices.options.frame_rate = choices.options.frame_rate.min(Format::Gif.max_frame_rate());
}

/// The notice of how a clip ended. If it failed for want of ffmpeg, that offers to `retry` as a GIF.
pub fn outcome(written: Result<()>, location: &Location, retry: impl RequestEvent) -> Request {
    let Err(error) = written else { return saved(tr!("a clip" => "it"), location) };
    let offer = match error.downcast_ref() {
        Some(ExportError::Cancelled) => return Request::NOTHING,
        Some(ExportError::NoFfmpeg | ExportError::NoEncoder { .. } | ExportError::SizeRefused { .. }) => {
            Some((tr!("Make a GIF instead"), Request::from(UseGif).then(retry)))
        }
        _ => None,
    };
    Notify::Failure(tr!("Cannot write {location}: {error:#}"), offer).into()
}

fn cancel_all(exports: Query<&JobProgress, With<WritesFile>>) {
    exports.iter().for_each(|export| export.cancel());
}
