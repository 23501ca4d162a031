//! Recording what is on show, as it happens.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result};
use bevy::{platform::time::Instant, prelude::*};
use tailchaser_render::{
    export::{EncoderStep, Format, Recorder, RecorderQueue},
    scene::PixelSize,
};

use super::{
    capturable::{CaptureContext, ClipChoices},
    exports::{self, Exporting},
};
use crate::app::{
    core::{
        activity::Activity,
        frame::DrawSystems,
        job::{BackgroundJob, JobProgress, WritesFile},
        keys::Shortcut,
        notices::Notices,
        question::Question,
        quit::{self, Quit},
        requests::Request,
    },
    platform::{location::Location, work},
    tasks,
};

/// How long the encoder waits when it has caught up.
const IDLE: Duration = Duration::from_millis(10);

pub const RECORD: Shortcut<ToggleRecording> =
    Shortcut::new("C", msgid!("Start or stop a clip of what is shown"), ToggleRecording);

pub fn plugin(app: &mut App) {
    app.init_resource::<Recording>().add_observer(toggle).add_systems(PostUpdate, record.in_set(DrawSystems::Draw));
    quit::guard(app, ask_before_quitting);
}

#[derive(Event, Clone, Copy)]
pub struct ToggleRecording;

#[derive(Resource, Default)]
pub struct Recording(Option<ActiveRecording>);

struct ActiveRecording {
    recorder: Recorder,
    /// The job that encodes it.
    job: Entity,
    started: Instant,
}

impl Recording {
    /// How long the clip is so far, if one is being recorded.
    pub fn length(&self) -> Option<Duration> {
        self.0.as_ref().map(|active| active.started.elapsed())
    }
}

impl ActiveRecording {
    fn stop(self, commands: &mut Commands) {
        self.recorder.stop(self.started.elapsed());
        commands.entity(self.job).try_insert(Exporting);
    }
}

fn toggle(
    _: On<ToggleRecording>,
    context: CaptureContext,
    mut recording: ResMut<Recording>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    match recording.0.take() {
        Some(active) => active.stop(&mut commands),
        None => recording.0 = notices.report(start(&context, &mut commands)),
    }
}

fn start(context: &CaptureContext, commands: &mut Commands) -> Result<ActiveRecording> {
    let ((target, capturable), choices) = (context.target()?, context.choices());
    let choices =
        ClipChoices { format: if choices.format == Format::Png { Format::Gif } else { choices.format }, ..choices };
    let size = capturable.source.clip_size(&target, &choices).context(tr!("There is nothing to record yet"))?;
    let (name, progress) = (context.namer(choices.format.extension()), JobProgress::default());
    let (recorder, queue) = Recorder::new(choices.options.frame_rate, &progress);
    let job = BackgroundJob::start(tr!("Cannot record"), async move || {
        let location = name()?;
        Ok(exports::outcome(encode(queue, &location, size).await, &location, ToggleRecording))
    });
    Ok(ActiveRecording { recorder, job: commands.spawn((job, progress, WritesFile)).id(), started: Instant::now() })
}

/// A snapshot holds much of the game, so it is not sent to a worker. In a browser this takes turns with the frames.
async fn encode(queue: RecorderQueue, location: &Location, size: PixelSize) -> Result<()> {
    let mut encoder = queue.open(location, size)?;
    loop {
        encoder = match encoder.step()? {
            EncoderStep::Busy(encoder) => encoder,
            EncoderStep::Idle(encoder) => {
                work::pause(IDLE).await;
                encoder
            }
            EncoderStep::NeedsAnimation(mut encoder, spec) => {
                let animation = tasks::ANIMATE.run(Arc::clone(&spec)).await?;
                encoder.supply(spec, animation);
                encoder
            }
            EncoderStep::Finished => return Ok(()),
        };
        work::pause(Duration::ZERO).await;
    }
}

fn record(
    context: CaptureContext,
    jobs: Query<(), With<BackgroundJob>>,
    mut recording: ResMut<Recording>,
    mut activity: ResMut<Activity>,
    mut commands: Commands,
) {
    activity.moves_if(recording.0.is_some());
    let is_over =
        |active: &mut ActiveRecording| !jobs.contains(active.job) || active.started.elapsed() >= Recorder::MAX_LENGTH;
    if let Some(active) = recording.0.take_if(is_over) {
        active.stop(&mut commands);
    }
    if let Some(ActiveRecording { recorder, started, .. }) = &mut recording.0
        && recorder.is_frame_due(started.elapsed())
        && let Ok((target, capturable)) = context.target()
        && let Some(snapshot) = capturable.source.snapshot(&target, &context.choices())
    {
        recorder.capture(started.elapsed(), snapshot);
    }
}

fn ask_before_quitting(
    In(quit): In<Quit>,
    recording: Res<Recording>,
    exports: Query<(), With<Exporting>>,
) -> Option<Question> {
    (recording.0.is_some() || !exports.is_empty()).then(|| Question {
        headline: tr!("Quit before the clip is written?"),
        detail: tr!("An unfinished recording or export leaves no file.").to_owned(),
        replies: vec![(tr!("Stay"), Request::NOTHING), (tr!("Quit"), quit.into())],
    })
}
