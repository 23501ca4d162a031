//! What can be filmed, how, and where the clip goes.

use std::io;

use anyhow::{Context, Result};
use bevy::{
    ecs::{resource::IsResource, system::SystemParam},
    prelude::*,
};
use tailchaser_render::{
    export::{Annotations, Format, Options, Snapshot},
    scene::PixelSize,
};

use crate::app::{
    core::{mode::OnShow, settings::Settings},
    platform::{captures::CaptureNames, place::Place},
    tasks::writing::ClipSpec,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(ClipChoices {
        format: Format::Gif,
        options: Options::default(),
        annotations: Annotations { caption: true, ..default() },
    })
    .init_resource::<Names>()
    .add_observer(set_choices);
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct ClipChoices {
    pub format: Format,
    pub options: Options,
    pub annotations: Annotations,
}

#[derive(Event, Clone)]
pub struct SetClipChoices {
    pub choices: ClipChoices,
    pub range: Option<(u64, u64)>,
}

fn set_choices(
    asked: On<SetClipChoices>,
    mut choices: ResMut<ClipChoices>,
    mut subjects: Query<&mut Subject, With<OnShow>>,
) {
    *choices = asked.choices.clone();
    subjects.iter_mut().for_each(|mut subject| subject.range = asked.range);
}

/// The entity that is filmed, among all that are on show.
#[derive(Deref)]
pub struct OnSet<'a> {
    #[deref]
    subject: EntityRef<'a>,
    pub cast: Vec<EntityRef<'a>>,
}

/// How to clip one kind of entity. Each method answers `None` while there is nothing to clip.
pub trait Filming: Sync {
    /// A name for files made of it.
    fn file_stem(&self, subject: &OnSet) -> Option<String>;

    /// The length of its run, if that is a game, of which a part can be exported with a caption.
    fn moves(&self, subject: &OnSet) -> Option<u64>;

    /// Whether an export can give each step a set time.
    fn has_pace(&self) -> bool {
        false
    }

    fn clip_size(&self, subject: &OnSet, choices: &ClipChoices) -> Option<PixelSize>;

    /// What is on show now.
    fn snapshot(&self, subject: &OnSet, choices: &ClipChoices) -> Option<Box<dyn Snapshot>>;

    fn run(&self, subject: &OnSet, choices: &ClipChoices) -> Option<ClipSpec>;
}

#[derive(Component, Clone, Copy)]
pub struct Subject {
    pub filming: &'static dyn Filming,
    /// The first and last move to export, if not all.
    pub range: Option<(u64, u64)>,
}

impl Subject {
    pub fn new(filming: &'static dyn Filming) -> Self {
        Self { filming, range: None }
    }
}

#[derive(Resource, Default)]
struct Names(CaptureNames);

type Filmed = (With<OnShow>, Without<IsResource>);

/// The subject on show, and all that was chosen for filming it.
#[derive(SystemParam)]
pub struct Studio<'w, 's> {
    cast: Query<'w, 's, EntityRef<'static>, Filmed>,
    choices: Res<'w, ClipChoices>,
    settings: Res<'w, Settings>,
    names: Res<'w, Names>,
}

impl Studio<'_, '_> {
    pub fn subject(&self) -> Result<(OnSet<'_>, Subject)> {
        let found = self.cast.iter().find_map(|entity| Some((entity, *entity.get::<Subject>()?)));
        let (entity, subject) = found.context("There is nothing here to make a clip of")?;
        Ok((OnSet { subject: entity, cast: self.cast.iter().collect() }, subject))
    }

    /// With the window's palette.
    pub fn choices(&self) -> ClipChoices {
        ClipChoices { options: Options { palette: self.settings.palette(), ..self.choices.options }, ..*self.choices }
    }

    /// Finds a name that no file has. That may block, so it is for a job.
    pub fn namer(&self, extension: &'static str) -> impl FnOnce() -> io::Result<Place> + Send + Sync + use<> {
        let (names, folder) = (self.names.0.clone(), self.settings.preferences.capture_folder.clone());
        move || names.next(folder.as_deref(), extension)
    }
}
