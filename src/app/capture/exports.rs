//! Writing clips while the window stays live.

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use tailchaser_render::export::{ExportError, Format};

use super::subject::{ClipChoices, Studio};
use crate::app::{
    core::{
        frame::ClosingSystems,
        job::{Errand, Watched, Writing},
        keys::Shortcut,
        notices::{Notices, Notify},
        requests::{Request, RequestEvent},
    },
    files::{choose::ChooseFile, save::saved},
    platform::{
        place::Place,
        wanted::{Purpose, Wanted},
    },
    tasks::{self, writing::ClipSpec},
};

/// More at once would only slow each other, and the window.
const MOST_EXPORTS: usize = 3;

pub const EXPORT: Shortcut<ExportRun> = Shortcut::new("X", "Export the whole run", ExportRun::Numbered);

pub fn plugin(app: &mut App) {
    app.add_observer(export_run)
        .add_observer(write_clip)
        .add_observer(use_gif)
        .add_systems(Last, cancel_all.in_set(ClosingSystems::Cancel));
}

#[derive(Event, Clone, Copy)]
pub enum ExportRun {
    Numbered,
    /// Under a name that the user is asked for.
    Named,
}

/// On the errand that writes a clip, which is also [`Watched`].
#[derive(Component)]
pub struct Exporting;

#[derive(Event, Clone)]
struct WriteClip {
    clip: ClipSpec,
    choices: ClipChoices,
    /// With none, the next numbered file.
    place: Option<Place>,
}

#[derive(Event, Clone)]
struct UseGif;

fn export_run(
    asked: On<ExportRun>,
    studio: Studio,
    running: Query<(), With<Exporting>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let request = || -> Result<Request> {
        ensure!(running.count() < MOST_EXPORTS, "{MOST_EXPORTS} exports are running: wait for one, or cancel it");
        let ((entity, subject), choices) = (studio.subject()?, studio.choices());
        let clip = subject.filming.run(&entity, &choices).context("There is nothing to export yet")?;
        let format = choices.format;
        Ok(match *asked {
            ExportRun::Numbered => WriteClip { clip, choices, place: None }.into(),
            ExportRun::Named => {
                let name = format!("{}.{}", subject.filming.file_stem(&entity).unwrap_or_default(), format.extension());
                let extensions = Format::ALL.map(Format::extension).into();
                let wanted =
                    Wanted { title: "Export as .gif, .mp4, .webm or .png", purpose: Purpose::Save(name), extensions };
                let write = move |place| WriteClip { clip: clip.clone(), choices: choices.clone(), place: Some(place) };
                ChooseFile::new(wanted, write).into()
            }
        })
    };
    notices.report(request()).into_iter().for_each(|request| commands.queue(request));
}

fn write_clip(asked: On<WriteClip>, studio: Studio, mut commands: Commands) {
    let WriteClip { clip, choices, place } = asked.clone();
    let (name, watched) = (studio.namer(choices.format.extension()), Watched::default());
    let progress = watched.clone();
    let errand = Errand::start("Cannot write the clip", async move || {
        let place = place.map_or_else(name, Ok)?;
        let written = tasks::WRITE_CLIP.run_with_progress((clip, choices.options, place.clone()), &progress).await;
        Ok(outcome(written, &place, ExportRun::Numbered))
    });
    commands.spawn((errand, watched, Exporting, Writing));
}

fn use_gif(_: On<UseGif>, mut choices: ResMut<ClipChoices>) {
    choices.format = Format::Gif;
    choices.options.frame_rate = choices.options.frame_rate.min(Format::Gif.max_frame_rate());
}

/// The notice of how a clip ended. If it failed for want of ffmpeg, that offers to `retry` as a GIF.
pub fn outcome(written: Result<()>, place: &Place, retry: impl RequestEvent) -> Request {
    let Err(error) = written else { return saved("it", place) };
    let offer = match error.downcast_ref() {
        Some(ExportError::Cancelled) => return Request::NOTHING,
        Some(ExportError::NoFfmpeg | ExportError::NoEncoder { .. } | ExportError::SizeRefused { .. }) => {
            Some(("Make a GIF instead", Request::from(UseGif).then(retry)))
        }
        _ => None,
    };
    Notify::Failure(format!("Cannot write {place}: {error:#}"), offer).into()
}

fn cancel_all(exports: Query<&Watched, With<Writing>>) {
    exports.iter().for_each(|export| export.cancel());
}
