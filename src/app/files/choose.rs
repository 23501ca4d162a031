//! Asking the user for a file or a folder: in the system's dialog, or in our own prompt where there is none.

use bevy::prelude::*;

use super::prompt::{Prompt, Then};
use crate::app::{
    core::{
        job::Errand,
        notices::Notices,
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
    app.init_resource::<LastFolder>();
}

/// Where the next dialog starts.
#[derive(Resource, Default)]
struct LastFolder(Option<Place>);

#[derive(Component)]
struct SystemDialog;

/// What follows once the user has said which kind of file to download.
#[derive(Resource)]
struct Downloading(Then);

/// `then` makes the request that follows, unless the user cancels.
pub fn choose(wanted: Wanted, then: impl FnOnce(Place) -> Request + Send + Sync + 'static) -> Request {
    let then: Then = Box::new(|place| {
        let folder = place.folder();
        Request::new(|world| world.resource_mut::<LastFolder>().0 = folder).then(then(place))
    });
    Request::new(move |world| {
        world.trigger(Interrupt);
        if let Some(question) = which_kind(&wanted) {
            world.insert_resource(Downloading(then));
            return question.apply(world);
        }
        let folder = world.resource::<LastFolder>().0.clone();
        let is_plain = dialog::MAY_BE_MISSING && world.resource::<Settings>().preferences.plain_file_prompt;
        if is_plain || !world.resource::<Platform>().has_dialogs {
            return Prompt::open(wanted, folder, then).apply(world);
        }
        if world.query::<&SystemDialog>().iter(world).next().is_some() {
            return world.resource_mut::<Notices>().tell("A file dialog is open already.".to_owned());
        }
        let show = dialog::prepare(world, &wanted, folder.as_ref());
        let errand = Errand::start("Cannot show the file dialog", async move || {
            Ok(match show().await? {
                Answer::Chosen(place) => then(place),
                Answer::Cancelled => Request::nothing(),
                Answer::NoDialog => Prompt::open(wanted, folder, then),
            })
        });
        world.spawn((errand, SystemDialog));
    })
}

/// A download has no dialog in which to type another ending.
fn which_kind(wanted: &Wanted) -> Option<Question> {
    let Purpose::Save(offered) = &wanted.purpose else { return None };
    let stem = Place::named(offered).stem();
    let reply = |extension| {
        let place = Place::named(&format!("{stem}.{extension}"));
        let download = |world: &mut World| {
            if let Some(Downloading(then)) = world.remove_resource() {
                then(place).apply(world);
            }
        };
        (extension, Request::new(download))
    };
    (!HAS_FOLDERS && wanted.extensions().count() > 1).then(|| Question {
        headline: "Which kind of file?",
        detail: format!("{stem} goes to your downloads. Each kind opens here again, and the first suits most uses."),
        replies: wanted.extensions().map(reply).chain([("Cancel", Request::nothing())]).collect(),
    })
}
