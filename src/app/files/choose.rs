//! Asking the user for a file or a folder: in the system's dialog, or in our own prompt where there is none.

use bevy::prelude::*;

use super::prompt::{Prompt, Then};
use crate::app::{
    core::{job::Errand, notices::Notices, question::Interrupt, requests::Request, settings::Settings},
    platform::{
        Platform,
        dialog::{self, Answer, Purpose, Wanted},
        place::Place,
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

/// `then` makes the request that follows, unless the user cancels.
pub fn choose(wanted: Wanted, then: impl FnOnce(Place) -> Request + Send + Sync + 'static) -> Request {
    let then: Then = Box::new(|place| {
        let folder = place.folder();
        Request::new(|world| world.resource_mut::<LastFolder>().0 = folder).then(then(place))
    });
    Request::new(move |world| {
        world.trigger(Interrupt);
        let folder = world.resource::<LastFolder>().0.clone();
        if !world.resource::<Platform>().has_dialogs || world.resource::<Settings>().preferences.plain_file_prompt {
            return Prompt::open(wanted, folder, then).apply(world);
        }
        if world.query::<&SystemDialog>().iter(world).next().is_some() {
            return world.resource_mut::<Notices>().tell("A file dialog is open already.".to_owned());
        }
        let show = dialog::prepare(world, &wanted, folder.as_ref());
        let errand = Errand::start("Cannot show the file dialog", move || {
            Ok(match show() {
                // The dialog has asked about replacing the name as typed, and no other.
                Answer::Chosen(place) => match &wanted.purpose {
                    Purpose::Save(offered) => {
                        then(Some(place.completed(offered)).filter(|whole| !whole.exists()).unwrap_or(place))
                    }
                    Purpose::Open | Purpose::Folder => then(place),
                },
                Answer::Cancelled => Request::nothing(),
                Answer::NoDialog => Prompt::open(wanted, folder, then),
            })
        });
        world.spawn((errand, SystemDialog));
    })
}
