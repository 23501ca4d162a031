//! Recording what is on show, as it happens.

use std::time::Duration;

use anyhow::{Context, Result};
use bevy::{platform::time::Instant, prelude::*};

use super::{
    exports::{self, Exporting},
    subject::{ClipChoices, Studio},
};
use crate::{
    app::{
        core::{
            activity::Activity,
            frame::DrawSystems,
            job::Errand,
            keys::Shortcut,
            notices::Notices,
            question::Question,
            quit::{self, Quit},
            requests::Request,
        },
        platform::place::Place,
    },
    export::{Format, Recorder},
};

pub const RECORD: Shortcut<ToggleRecording> =
    Shortcut::new("C", "Start or stop a clip of what is shown", ToggleRecording);

pub fn plugin(app: &mut App) {
    app.init_resource::<Recording>().add_observer(toggle).add_systems(PostUpdate, record.in_set(DrawSystems::Draw));
    quit::guard(app, ask_before_quitting);
}

#[derive(Event, Clone, Copy)]
pub struct ToggleRecording;

#[derive(Resource, Default)]
pub struct Recording(Option<Take>);

struct Take {
    recorder: Recorder,
    place: Place,
    started: Instant,
}

/// On the errand that opens a recording's file.
#[derive(Component)]
struct Starting;

impl Recording {
    /// How long the clip is so far, if one is being recorded.
    pub fn length(&self) -> Option<Duration> {
        self.0.as_ref().map(|take| take.started.elapsed())
    }
}

impl Take {
    fn stop(self) -> Request {
        let Self { recorder, place, started } = self;
        let export = recorder.stop(started.elapsed());
        exports::write_clip(|| Ok(place), |_| Ok(export))
    }
}

fn toggle(
    _: On<ToggleRecording>,
    studio: Studio,
    starting: Query<Entity, With<Starting>>,
    mut recording: ResMut<Recording>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if let Some(take) = recording.0.take() {
        commands.queue(take.stop());
    } else if let Some(errand) = starting.iter().next() {
        commands.entity(errand).despawn();
    } else if let Some(errand) = notices.report(start(&studio)) {
        commands.spawn((errand, Starting));
    }
}

fn start(studio: &Studio) -> Result<Errand> {
    let ((entity, subject), choices) = (studio.subject()?, studio.choices());
    let choices =
        ClipChoices { format: if choices.format == Format::Png { Format::Gif } else { choices.format }, ..choices };
    let size = subject.filming.clip_size(entity, &choices).context("There is nothing to record yet")?;
    let name = studio.namer(choices.format.extension());
    Ok(Errand::start("Cannot record", move || {
        let place = name()?;
        Ok(match Recorder::start(&place, choices.options.frame_rate, size) {
            Ok(recorder) => Request::new(|world| {
                world.resource_mut::<Recording>().0 = Some(Take { recorder, place, started: Instant::now() });
            }),
            Err(error) => exports::explain(error, &place, ToggleRecording),
        })
    }))
}

fn record(studio: Studio, mut recording: ResMut<Recording>, mut activity: ResMut<Activity>, mut commands: Commands) {
    activity.moves_if(recording.0.is_some());
    let is_over = |take: &mut Take| take.recorder.has_failed() || take.started.elapsed() >= Recorder::MAX_LENGTH;
    if let Some(take) = recording.0.take_if(is_over) {
        commands.queue(take.stop());
    }
    if let Some(Take { recorder, started, .. }) = &mut recording.0
        && recorder.is_frame_due(started.elapsed())
        && let Ok((entity, subject)) = studio.subject()
        && let Some(shot) = subject.filming.shot(entity, &studio.choices())
    {
        recorder.show(started.elapsed(), || shot);
    }
}

fn ask_before_quitting(
    In(quit): In<Quit>,
    recording: Res<Recording>,
    exports: Query<(), With<Exporting>>,
) -> Option<Question> {
    (recording.0.is_some() || !exports.is_empty()).then(|| Question {
        headline: "Quit before the clip is written?",
        detail: "An unfinished recording or export leaves no file.".to_owned(),
        replies: vec![("Stay", Request::nothing()), ("Quit", quit.into())],
    })
}
