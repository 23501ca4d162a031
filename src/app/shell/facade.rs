//! Tells the system what to show round the window, and keeps what the user did to it there.

use bevy::prelude::*;

use crate::app::{
    core::{frame::FrameSystems, notices::Notices, question::OpenQuestion, quit, settings::Settings},
    platform::facade::{Facade, Reshaped},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Facade>()
        .add_message::<Reshaped>()
        .add_systems(Update, (follow_settings, note_work_to_lose).in_set(FrameSystems::Show));
}

fn follow_settings(mut reshaped: MessageReader<Reshaped>, mut settings: ResMut<Settings>, mut facade: ResMut<Facade>) {
    for change in reshaped.read() {
        match *change {
            Reshaped::To(size) => settings.window_size = size,
            Reshaped::OutOfFullScreen => settings.preferences.full_screen = false,
        }
    }
    (facade.size, facade.full_screen) = (settings.window_size, settings.preferences.full_screen);
}

fn note_work_to_lose(world: &mut World) {
    world.resource_mut::<Facade>().has_work_to_lose = quit::would_ask(world);
}

/// Passes on what the strip says.
pub fn tell(world: &mut World, title: &str, sentence: &str) {
    let notices = world.resource::<Notices>();
    let question = world.resource::<OpenQuestion>().as_ref().map(|question| question.headline);
    let notice = question.or(notices.news()).or(notices.failures().last().map(|failure| &*failure.text));
    let notice = notice.unwrap_or_default().to_owned();
    let mut facade = world.resource_mut::<Facade>();
    (facade.title, facade.sentence, facade.notice) = (format!("Tailchaser: {title}"), sentence.to_owned(), notice);
}
