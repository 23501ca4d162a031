//! Asking the user for a file or a folder: in the system's dialog, or in our own prompt where there is none.

use std::sync::Arc;

use bevy::prelude::*;

use super::prompt::Prompt;
use crate::app::{
    core::{
        job::Errand,
        notices::Notify,
        question::{Interrupt, Question},
        requests::Request,
        settings::Settings,
    },
    platform::{
        HAS_FOLDERS, Platform, dialog,
        place::Place,
        wanted::{Answer, Purpose, Wanted},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LastFolder>().add_observer(choose).add_observer(answer);
}

/// As a resource, the last one, which waits for its [`Answer`].
#[derive(Event, Resource, Clone)]
pub struct ChooseFile {
    wanted: Wanted,
    then: Arc<dyn Fn(Place) -> Request + Send + Sync>,
}

impl ChooseFile {
    /// `then` makes the event that follows, unless the user cancels.
    pub fn new<R: Into<Request>>(wanted: Wanted, then: impl Fn(Place) -> R + Send + Sync + 'static) -> Self {
        Self { wanted, then: Arc::new(move |place| then(place).into()) }
    }
}

/// Where the next dialog starts.
#[derive(Resource, Default)]
struct LastFolder(Option<Place>);

#[derive(Component)]
struct SystemDialog;

fn choose(
    asked: On<ChooseFile>,
    open: Query<&SystemDialog>,
    settings: Res<Settings>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    commands.trigger(Interrupt);
    if !open.is_empty() {
        return commands.trigger(Notify::News("A file dialog is open already.".to_owned()));
    }
    commands.insert_resource(asked.clone());
    match which_kind(&asked.wanted) {
        Some(question) => commands.trigger(question),
        None if platform.has_dialogs && !(dialog::MAY_BE_MISSING && settings.preferences.plain_file_prompt) => {
            commands.run_system_cached_with(show_system_dialog, asked.wanted.clone());
        }
        None => commands.trigger(Answer::NoDialog),
    }
}

fn show_system_dialog(In(wanted): In<Wanted>, world: &mut World) {
    let folder = world.resource::<LastFolder>().0.clone();
    let show = dialog::prepare(world, &wanted, folder.as_ref());
    world.spawn((Errand::start("Cannot show the file dialog", async || Ok(show().await?.into())), SystemDialog));
}

fn answer(answer: On<Answer>, asked: If<Res<ChooseFile>>, mut folder: ResMut<LastFolder>, mut commands: Commands) {
    commands.remove_resource::<Prompt>();
    match &*answer {
        Answer::NoDialog => commands.insert_resource(Prompt::new(asked.wanted.clone(), folder.0.clone())),
        Answer::Cancelled => commands.remove_resource::<ChooseFile>(),
        Answer::Chosen(place) => {
            folder.0 = place.folder();
            commands.remove_resource::<ChooseFile>();
            commands.queue((asked.then)(place.clone()));
        }
    }
}

/// A download has no dialog in which to type another ending.
fn which_kind(wanted: &Wanted) -> Option<Question> {
    let Purpose::Save(offered) = &wanted.purpose else { return None };
    let stem = Place::named(offered).stem();
    let reply = |&extension| (extension, Answer::Chosen(Place::named(&format!("{stem}.{extension}"))).into());
    (!HAS_FOLDERS && wanted.extensions.len() > 1).then(|| Question {
        headline: "Which kind of file?",
        detail: format!("{stem} goes to your downloads. Each kind opens here again, and the first suits most uses."),
        replies: wanted.extensions.iter().map(reply).chain([("Cancel", Answer::Cancelled.into())]).collect(),
    })
}
