//! Asking the user for a file or a folder: in the system's dialog, or in our own prompt where there is none.

use std::sync::Arc;

use bevy::prelude::*;

use super::prompt::Prompt;
use crate::app::{
    core::{
        job::BackgroundJob,
        notices::Notify,
        question::{Interrupt, Question},
        requests::{self, Request},
        settings::Settings,
    },
    platform::{
        HAS_FOLDERS, Platform,
        file_choice::{DialogAnswer, DialogOptions, DialogPurpose},
        file_dialog,
        location::Location,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LastFolder>()
        .add_observer(choose)
        .add_observer(requests::store::<Pending>)
        .add_observer(answer);
}

#[derive(Event, Clone)]
pub struct ChooseFile {
    options: DialogOptions,
    then: Arc<dyn Fn(Location) -> Request + Send + Sync>,
}

impl ChooseFile {
    /// `then` makes the event that follows, unless the user cancels.
    pub fn new<R: Into<Request>>(options: DialogOptions, then: impl Fn(Location) -> R + Send + Sync + 'static) -> Self {
        Self { options, then: Arc::new(move |location| then(location).into()) }
    }
}

/// The choice that the next [`DialogAnswer`] is for.
#[derive(Event, Resource, Clone, Deref)]
struct Pending(ChooseFile);

/// Where the next dialog starts.
#[derive(Resource, Default)]
struct LastFolder(Option<Location>);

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
        return commands.trigger(Notify::News(tr!("A file dialog is open already.").to_owned()));
    }
    commands.insert_resource(Pending(asked.clone()));
    match which_kind(&asked.options) {
        Some(question) => commands.trigger(question),
        None if platform.has_dialogs && !(file_dialog::MAY_BE_MISSING && settings.preferences.plain_file_prompt) => {
            commands.run_system_cached_with(show_system_dialog, asked.clone());
        }
        None => commands.trigger(DialogAnswer::NoDialog),
    }
}

fn show_system_dialog(In(asked): In<ChooseFile>, world: &mut World) {
    let folder = world.resource::<LastFolder>().0.clone();
    let show = file_dialog::prepare(world, &asked.options, folder.as_ref());
    // A key may ask for another file in the frame in which this dialog closes, and must not get its answer.
    let answer = async || show().await.map(|answer| Request::from(Pending(asked)).then(answer));
    world.spawn((BackgroundJob::start(tr!("Cannot show the file dialog"), answer), SystemDialog));
}

fn answer(answer: On<DialogAnswer>, asked: If<Res<Pending>>, mut folder: ResMut<LastFolder>, mut commands: Commands) {
    commands.remove_resource::<Prompt>();
    match &*answer {
        DialogAnswer::NoDialog => commands.insert_resource(Prompt::new(asked.options.clone(), folder.0.clone())),
        DialogAnswer::Cancelled => commands.remove_resource::<Pending>(),
        DialogAnswer::Chosen(location) => {
            folder.0 = location.folder();
            commands.remove_resource::<Pending>();
            commands.queue((asked.then)(location.clone()));
        }
    }
}

/// A download has no dialog in which to type another ending.
fn which_kind(options: &DialogOptions) -> Option<Question> {
    let DialogPurpose::Save(offered) = &options.purpose else { return None };
    let stem = Location::named(offered).stem();
    let reply = |&extension| (extension, DialogAnswer::Chosen(Location::named(&format!("{stem}.{extension}"))).into());
    (!HAS_FOLDERS && options.extensions.len() > 1).then(|| Question {
        headline: tr!("Which kind of file?"),
        detail: tr!("{stem} goes to your downloads. Each kind opens here again, and the first suits most uses."),
        replies: options
            .extensions
            .iter()
            .map(reply)
            .chain([(tr!("Cancel"), DialogAnswer::Cancelled.into())])
            .collect(),
    })
}
