//! Writing clips while the window stays live.

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use tailchaser_common::progress::Progress;
use tailchaser_render::export::{self, ExportError, Format, Options};

use super::subject::{ClipChoices, Run, Studio};
use crate::app::{
    core::{
        frame::ClosingSystems,
        job::{Errand, Watched, Writing},
        keys::Shortcut,
        notices::Notices,
        requests::{Askable, Request},
    },
    files::{choose::choose, save::saved},
    platform::{
        place::Place,
        wanted::{Kind, Purpose, Wanted},
        work,
    },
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

/// On the errand that writes a clip, which is also [`Watched`].
#[derive(Component)]
pub struct Exporting;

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
        let run = subject.filming.run(&entity, &choices).context("There is nothing to export yet")?;
        let ClipChoices { format, options, .. } = choices;
        Ok(match *asked {
            ExportRun::Numbered => write_clip(studio.namer(format.extension()), run, options),
            ExportRun::Named => {
                let name = format!("{}.{}", subject.filming.file_stem(&entity).unwrap_or_default(), format.extension());
                let kinds =
                    vec![Kind { name: "Pictures and clips", extensions: Format::ALL.map(Format::extension).into() }];
                let wanted =
                    Wanted { title: "Export as .gif, .mp4, .webm or .png", purpose: Purpose::Save(name), kinds };
                choose(wanted, |place| write_clip(|| Ok(place), run, options))
            }
        })
    };
    notices.report(request()).into_iter().for_each(|request| commands.queue(request));
}

fn write_clip(
    name: impl FnOnce() -> std::io::Result<Place> + Send + Sync + 'static,
    run: Run,
    options: Options,
) -> Request {
    Request::new(|world| {
        let watched = Watched::default();
        let progress = watched.clone();
        let errand = Errand::start("Cannot write the clip", async move || {
            let place = name()?;
            Ok(outcome(
                work::watched((run, options, place.clone()), &progress, write).await,
                &place,
                ExportRun::Numbered,
            ))
        });
        world.spawn((errand, watched, Exporting, Writing));
    })
}

fn write((run, options, place): (Run, Options, Place), progress: &Progress) -> Result<()> {
    Ok(match run {
        Run::Game(replay, catalog, shown) => export::replay(replay, &catalog, shown, &options, &place, progress),
        Run::Race(race, catalog, shown) => export::race(&race, &catalog, shown, &options, &place, progress),
        Run::Maze(spec, annotations) => export::animation(spec, annotations, &options, &place, progress),
    }?)
}

/// The notice of how a clip ended. If it failed for want of ffmpeg, that offers to `retry` as a GIF.
pub fn outcome(written: Result<()>, place: &Place, retry: impl Askable) -> Request {
    let Err(error) = written else { return saved("it", place) };
    let as_gif = Request::new(|world| {
        let mut choices = world.resource_mut::<ClipChoices>();
        choices.format = Format::Gif;
        choices.options.frame_rate = choices.options.frame_rate.min(Format::Gif.max_frame_rate());
    });
    let offer = match error.downcast_ref() {
        Some(ExportError::Cancelled) => return Request::nothing(),
        Some(ExportError::NoFfmpeg | ExportError::NoEncoder { .. } | ExportError::SizeRefused { .. }) => {
            Some(("Make a GIF instead", as_gif.then(retry)))
        }
        _ => None,
    };
    let error = error.context(format!("Cannot write {place}"));
    Request::new(move |world| world.resource_mut::<Notices>().fail_and_offer(&error, offer))
}

fn cancel_all(exports: Query<&Watched, With<Writing>>) {
    exports.iter().for_each(|export| export.cancel());
}
