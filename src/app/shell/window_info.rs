//! Tells the system what to show round the window, and keeps what the user did to it there.

use bevy::prelude::*;

use crate::app::{
    core::{frame::FrameSystems, notices::Notices, question::OpenQuestion, quit, settings::Settings},
    platform::window_info::{WindowChange, WindowInfo},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<WindowInfo>()
        .add_message::<WindowChange>()
        .add_systems(Update, (follow_settings, note_work_to_lose).in_set(FrameSystems::Show));
}

fn follow_settings(
    mut changes: MessageReader<WindowChange>,
    mut settings: ResMut<Settings>,
    mut info: ResMut<WindowInfo>,
) {
    for change in changes.read() {
        settings.window_size = change.size.unwrap_or(settings.window_size);
        settings.preferences.full_screen &= !change.left_full_screen;
    }
    (info.size, info.full_screen) = (settings.window_size, settings.preferences.full_screen);
}

fn note_work_to_lose(world: &mut World) {
    world.resource_mut::<WindowInfo>().has_work_to_lose = quit::would_ask(world);
}

/// Passes on what the status bar says.
pub fn set_text(world: &mut World, title: &str, sentence: &str) {
    let notices = world.resource::<Notices>();
    let question = world.resource::<OpenQuestion>().as_ref().map(|question| question.headline);
    let notice = question.or(notices.news()).or(notices.failures().last().map(|failure| &*failure.text));
    let notice = notice.unwrap_or_default().to_owned();
    let mut info = world.resource_mut::<WindowInfo>();
    (info.title, info.sentence, info.notice) = (format!("Tailchaser: {title}"), sentence.to_owned(), notice);
}
