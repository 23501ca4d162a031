//! Has the default strategy play a finished game's board and seed, to as many foods.

use bevy::prelude::*;

use super::{
    MODE,
    session::{Play, PlayItem, Rival},
};
use crate::app::{
    core::{activity::Activity, frame::FrameSystems, job::Job},
    tasks,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play_rival.run_if(in_state(MODE)).in_set(FrameSystems::Show));
}

fn play_rival(play: Single<Play>, mut activity: ResMut<Activity>) {
    let PlayItem { session, mut attempt, board, .. } = play.into_inner();
    match (&mut attempt.rival, board.game.replay().filter(|_| !board.is_playing())) {
        (Rival::NotAsked, Some(game)) => {
            let input = (game.clone(), session.setup.catalog.clone());
            attempt.rival = Rival::Playing(Job::start(async || tasks::MATCH_GAME.run(input).await));
        }
        // A failure costs only a line of the card.
        (Rival::Playing(job), _) => {
            job.poll().into_iter().for_each(|moves| attempt.rival = Rival::Done(moves.ok().flatten()))
        }
        _ => {}
    }
    activity.waits_if(matches!(attempt.rival, Rival::Playing(_)));
}
