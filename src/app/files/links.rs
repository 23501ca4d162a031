//! Opening a link, and copying one. Each mode knows what its own hold.

use anyhow::Context;
use bevy::prelude::*;

use crate::{
    app::{
        core::{
            Launched,
            job::BackgroundJob,
            keys::{self, Shortcut},
            language::AskForLanguage,
            notices::{NoticeButton, Notices, Notify},
            requests::{Request, Requests},
        },
        platform::{Arrival, Platform, clipboard},
    },
    link::Link,
};

pub const COPY_LINK: Shortcut<CopyLink> = Shortcut::new("Ctrl+L", msgid!("Copy a link to what is on show"), CopyLink);

pub fn plugin(app: &mut App) {
    keys::bind(app, None, msgid!("Files")).key(COPY_LINK);
    app.add_observer(open).add_observer(read).add_observer(copy_to_clipboard);
    if let Some(link) = app.world_mut().resource_mut::<Launched>().link.take() {
        app.world_mut().resource_mut::<Requests>().send(Arrival::Link(link));
    }
}

/// The mode on show answers with [`copy`].
#[derive(Event, Clone, Copy)]
pub struct CopyLink;

/// For the mode that it belongs to. Like a flag, it leaves no trace in the settings.
#[derive(Event, Clone)]
pub struct Follow(pub Link);

#[derive(Event, Clone)]
pub struct OpenLink(pub String);

#[derive(Event, Clone)]
struct ReadLink(String);

/// A link on its way to the clipboard.
#[derive(Event, Clone)]
pub struct Copied {
    /// The part from `#` on.
    pub fragment: String,
    what: String,
}

pub const CANNOT_OPEN: &str = msgid!("Cannot open that link");

fn open(asked: On<OpenLink>, mut commands: Commands) {
    let (language, says_no_more) = Link::language(&asked.0);
    if let Some(language) = language {
        // First, so that whatever the link opens is in that language.
        let rest = if says_no_more { Request::NOTHING } else { ReadLink(asked.0.clone()).into() };
        return commands.queue(Request::from(AskForLanguage(language)).then(rest));
    }
    commands.trigger(ReadLink(asked.0.clone()));
}

fn read(asked: On<ReadLink>, launched: Res<Launched>, mut notices: ResMut<Notices>, mut commands: Commands) {
    notices.clear_failures();
    if let Some(link) =
        notices.report(Link::read(&asked.0, &launched.catalog, &launched.mazes).context(tr!(CANNOT_OPEN)))
    {
        commands.trigger(Follow(link));
    }
}

/// `what` it is a link to. If that is too large, the user is offered what they could do `instead`.
pub fn copy(link: Link, what: String, instead: Option<NoticeButton>) -> Request {
    if link.names_program() {
        return Notify::Failure(tr!("Cannot copy a link to {what}: a link cannot start a program"), instead).into();
    }
    match link.write() {
        Ok(fragment) => Copied { fragment, what }.into(),
        Err(error) => Notify::Failure(tr!("Cannot copy a link to {what}: {error}. Share it as a file"), instead).into(),
    }
}

fn copy_to_clipboard(copied: On<Copied>, platform: Res<Platform>, mut commands: Commands) {
    let (Copied { fragment, what }, site) = (&*copied, &platform.site);
    let news = Notify::News(match site.is_empty() {
        true => tr!("Copied a link to {what}. Paste it into Tailchaser, or after the address of its site"),
        false => tr!("Copied a link to {what}"),
    });
    let url = format!("{site}{fragment}");
    commands.queue(move |world: &mut World| {
        let write = clipboard::write_link(world, &url);
        world.spawn(BackgroundJob::start(tr!("Cannot copy the link"), async || write().await.map(|()| news.into())));
    });
}
