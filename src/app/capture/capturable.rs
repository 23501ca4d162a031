//! What can be captured, how, and where the clip goes.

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
    core::{mode::Active, settings::Settings},
    platform::{captures::CaptureNames, location::Location},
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
    mut targets: Query<&mut Capturable, With<Active>>,
) {
    *choices = asked.choices.clone();
    targets.iter_mut().for_each(|mut capturable| capturable.range = asked.range);
}

/// The entity that is captured, among all that are on show.
#[derive(Deref)]
pub struct CaptureTarget<'a> {
    #[deref]
    entity: EntityRef<'a>,
    pub active: Vec<EntityRef<'a>>,
}

/// How to clip one kind of entity. Each method answers `None` while there is nothing to clip.
pub trait ClipSource: Sync {
    /// A name for files made of it.
    fn file_stem(&self, target: &CaptureTarget) -> Option<String>;

    /// The length of its run, if that is a game, of which a part can be exported with a caption.
    fn moves(&self, target: &CaptureTarget) -> Option<u64>;

    /// Whether an export can give each step a set time.
    fn has_pace(&self) -> bool {
        false
    }

    fn clip_size(&self, target: &CaptureTarget, choices: &ClipChoices) -> Option<PixelSize>;

    /// What is on show now.
    fn snapshot(&self, target: &CaptureTarget, choices: &ClipChoices) -> Option<Box<dyn Snapshot>>;

    fn clip_spec(&self, target: &CaptureTarget, choices: &ClipChoices) -> Option<ClipSpec>;
}

#[derive(Component, Clone, Copy)]
pub struct Capturable {
    pub source: &'static dyn ClipSource,
    /// The first and last move to export, if not all.
    pub range: Option<(u64, u64)>,
}

impl Capturable {
    pub fn new(source: &'static dyn ClipSource) -> Self {
        Self { source, range: None }
    }
}

#[derive(Resource, Default)]
struct Names(CaptureNames);

type ActiveEntities = (With<Active>, Without<IsResource>);

/// The target on show, and all that was chosen for capturing it.
#[derive(SystemParam)]
pub struct CaptureContext<'w, 's> {
    active: Query<'w, 's, EntityRef<'static>, ActiveEntities>,
    choices: Res<'w, ClipChoices>,
    settings: Res<'w, Settings>,
    names: Res<'w, Names>,
}

impl CaptureContext<'_, '_> {
    pub fn target(&self) -> Result<(CaptureTarget<'_>, Capturable)> {
        let found = self.active.iter().find_map(|entity| Some((entity, *entity.get::<Capturable>()?)));
        let (entity, capturable) = found.context(tr!("There is nothing here to make a clip of"))?;
        Ok((CaptureTarget { entity, active: self.active.iter().collect() }, capturable))
    }

    /// With the window's palette.
    pub fn choices(&self) -> ClipChoices {
        ClipChoices {
            options: Options { palette: self.settings.palette(), ..self.choices.options.clone() },
            ..*self.choices
        }
    }

    /// Finds a name that no file has. That may block, so it is for a job.
    pub fn namer(&self, extension: &'static str) -> impl FnOnce() -> io::Result<Location> + Send + Sync + use<> {
        let (names, folder) = (self.names.0.clone(), self.settings.preferences.capture_folder.clone());
        move || names.next(folder.as_deref(), extension)
    }
}
