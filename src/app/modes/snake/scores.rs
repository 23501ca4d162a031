//! A human's best length on each board.

use bevy::prelude::*;

use super::session::Session;
use crate::app::{
    board::game::{Announcement, Happening},
    core::{frame::FrameSystems, settings::Settings},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, keep_best.in_set(FrameSystems::Listen));
}

pub fn best(session: &Session, settings: &Settings) -> Option<usize> {
    settings.best_scores.get(&session.board_key).copied()
}

fn keep_best(
    mut announcements: MessageReader<Announcement>,
    sessions: Query<&Session>,
    mut settings: ResMut<Settings>,
) {
    for announcement in announcements.read() {
        if let (Happening::Ate(length), Ok(session)) = (announcement.what, sessions.get(announcement.board))
            && session.unaided
            && Some(length) > best(session, &settings)
        {
            settings.best_scores.insert(session.board_key.clone(), length);
        }
    }
}
