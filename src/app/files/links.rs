//! Opening a link, and copying one. Each mode knows what its own hold.

use anyhow::{Context, anyhow};
use bevy::prelude::*;

use crate::{
    app::{
        core::{
            Launched,
            job::Errand,
            keys::{self, Shortcut},
            notices::{self, Notices},
            requests::{Request, Requests},
        },
        platform::{Platform, clipboard},
    },
    link::Link,
};

pub const COPY_LINK: Shortcut<CopyLink> = Shortcut::new("Ctrl+L", "Copy a link to what is on show", CopyLink);

pub fn plugin(app: &mut App) {
    keys::bind(app, None, "Files").key(COPY_LINK);
    app.add_observer(copy_to_clipboard);
    if let Some(link) = app.world_mut().resource_mut::<Launched>().link.take() {
        app.world_mut().resource_mut::<Requests>().send(open(link));
    }
}

/// The mode on show answers with [`copy`].
#[derive(Event, Clone, Copy)]
pub struct CopyLink;

/// For the mode that it belongs to. Like a flag, it leaves no trace in the settings.
#[derive(Event)]
pub struct Follow(pub Link);

/// The page has been given another address, which unlike a paste is no slip, and ends a presentation.
#[derive(Event)]
pub struct Navigate;

/// A link on its way to the clipboard.
#[derive(Event)]
pub struct Copied {
    pub url: String,
    news: String,
}

pub fn open(text: String) -> Request {
    Request::new(move |world| {
        world.resource_mut::<Notices>().clear_failures();
        let launched = world.resource::<Launched>();
        let link = Link::read(&text, &launched.catalog, &launched.mazes).context(CANNOT_OPEN);
        link.map_or_else(notices::failure, |link| Follow(link).into()).apply(world);
    })
}

pub const CANNOT_OPEN: &str = "Cannot open that link";

/// `what` it is a link to. If that is too large, the user is offered what they could do `instead`.
pub fn copy(link: Link, what: String, instead: Option<(&'static str, Request)>) -> Request {
    Request::new(move |world| match link.write() {
        Ok(fragment) => {
            let site = &world.resource::<Platform>().site;
            let how = if site.is_empty() { ". Paste it into Tailchaser, or after the address of its site" } else { "" };
            world.trigger(Copied { url: format!("{site}{fragment}"), news: format!("Copied a link to {what}{how}") });
        }
        Err(error) => {
            let error = anyhow!("Cannot copy a link to {what}: {error}. Share it as a file");
            world.resource_mut::<Notices>().fail_and_offer(&error, instead);
        }
    })
}

fn copy_to_clipboard(copied: On<Copied>, mut commands: Commands) {
    let (url, news) = (copied.url.clone(), notices::news(copied.news.clone()));
    commands.queue(move |world: &mut World| {
        let write = clipboard::write_link(world, &url);
        world.spawn(Errand::start("Cannot copy the link", async || write().await.map(|()| news)));
    });
}
