//! Writing clips while the window stays live.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;

use super::subject::{ClipChoices, Studio};
use crate::{
    app::{
        core::{
            frame::ClosingSystems,
            job::{Errand, Writing},
            keys::Shortcut,
            notices::Notices,
            requests::{Askable, Request},
        },
        files::{choose::choose, save::saved},
        platform::{
            dialog::{Kind, Purpose, Wanted},
            place::Place,
        },
    },
    export::{Export, ExportError, Format},
};

/// More at once would only slow each other, and the window.
const MOST_EXPORTS: usize = 3;

pub const EXPORT: Shortcut<ExportRun> = Shortcut::new("X", "Export the whole run", ExportRun::Numbered);

pub fn plugin(app: &mut App) {
    app.add_observer(export_run).add_systems(Last, cancel_all.in_set(ClosingSystems::Cancel));
}

#[derive(Event, Clone, Copy)]
pub enum ExportRun {
    Numbered,
    /// Under a name that the user is asked for.
    Named,
}

/// On the errand that writes a clip.
#[derive(Component, Clone, Default, Deref)]
pub struct Exporting(Arc<Watch>);

#[derive(Default)]
pub struct Watch {
    file_name: OnceLock<String>,
    per_mille: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Watch {
    pub fn file_name(&self) -> &str {
        self.file_name.get().map_or("a clip", String::as_str)
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        self.per_mille.load(Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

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
        let start = subject.filming.export(entity, &choices).context("There is nothing to export yet")?;
        let (format, start) = (choices.format, move |place: &Place| start(&choices.options, place));
        Ok(match *asked {
            ExportRun::Numbered => write_clip(studio.namer(format.extension()), start),
            ExportRun::Named => {
                let name = format!("{}.{}", subject.filming.file_stem(entity).unwrap_or_default(), format.extension());
                let kinds =
                    vec![Kind { name: "Pictures and clips", extensions: Format::ALL.map(Format::extension).into() }];
                let wanted =
                    Wanted { title: "Export as .gif, .mp4, .webm or .png", purpose: Purpose::Save(name), kinds };
                choose(wanted, |place| write_clip(|| Ok(place), start))
            }
        })
    };
    notices.report(request()).into_iter().for_each(|request| commands.queue(request));
}

/// Sees an export through, in an errand that can be watched and cancelled.
pub fn write_clip(
    name: impl FnOnce() -> std::io::Result<Place> + Send + Sync + 'static,
    start: impl FnOnce(&Place) -> Result<Export, ExportError> + Send + Sync + 'static,
) -> Request {
    Request::new(|world| {
        let exporting = Exporting::default();
        let watch = Arc::clone(&exporting.0);
        let errand = Errand::start("Cannot write the clip", move || {
            let place = name()?;
            watch.file_name.get_or_init(|| place.file_name());
            let written = start(&place).and_then(|export| {
                export.wait(|progress| {
                    watch.per_mille.store((1000.0 * progress.share()) as u32, Relaxed);
                    !watch.is_cancelled.load(Relaxed)
                })
            });
            Ok(match written {
                Ok(()) => saved("it", &place),
                Err(error) => explain(error, &place, ExportRun::Numbered),
            })
        });
        world.spawn((errand, exporting, Writing));
    })
}

/// The notice of a clip that failed. If that was for want of ffmpeg, it offers to `retry` as a GIF.
pub fn explain(error: ExportError, place: &Place, retry: impl Askable) -> Request {
    let as_gif = Request::new(|world| {
        let mut choices = world.resource_mut::<ClipChoices>();
        choices.format = Format::Gif;
        choices.options.frame_rate = choices.options.frame_rate.min(Format::Gif.max_frame_rate());
    });
    let offer = match error {
        ExportError::Cancelled => return Request::nothing(),
        ExportError::NoFfmpeg => Some(("Make a GIF instead", as_gif.then(retry))),
        _ => None,
    };
    let error = anyhow::Error::from(error).context(format!("Cannot write {place}"));
    Request::new(move |world| world.resource_mut::<Notices>().fail_and_offer(&error, offer))
}

fn cancel_all(exports: Query<&Exporting>) {
    exports.iter().for_each(|export| export.cancel());
}
