//! Has the default strategy play a finished game's board and seed, to as many foods.

use anyhow::Result;
use bevy::prelude::*;
use tailchaser_snake::{
    game::{Game, Outcome},
    playthrough::Playthrough,
    replay::Replay,
    strategy::{self, Catalog},
};

use super::{
    MODE,
    round::{Play, PlayItem, Rival},
};
use crate::app::{
    core::{activity::Activity, frame::FrameSystems, job::Job},
    platform::work,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, consult.run_if(in_state(MODE)).in_set(FrameSystems::Show));
}

fn consult(play: Single<Play>, mut activity: ResMut<Activity>) {
    let PlayItem { round, mut attempt, board, .. } = play.into_inner();
    match (&mut attempt.rival, board.game.replay().filter(|_| !board.is_playing())) {
        (Rival::NotAsked, Some(game)) => {
            let input = (game.clone(), round.setup.catalog.clone());
            attempt.rival = Rival::Playing(Job::start(async || work::apart(input, moves_to_match).await));
        }
        // A failure costs only a line of the card.
        (Rival::Playing(job), _) => {
            job.poll().into_iter().for_each(|moves| attempt.rival = Rival::Done(moves.ok().flatten()))
        }
        _ => {}
    }
    activity.waits_if(matches!(attempt.rival, Rival::Playing(_)));
}

fn moves_to_match((game, catalog): (Replay, Catalog)) -> Result<Option<u64>> {
    let start = game.position_at(0);
    let length = start.length() + game.meals().len();
    let mut rival = Playthrough::new(Game::resume(start, game.seed()), catalog.find(strategy::DEFAULT)?.clone());
    while rival.position().length() < length && rival.outcome() == Outcome::Unfinished {
        rival.play_until(rival.position().moves() + 1)?;
    }
    Ok((rival.position().length() == length).then(|| rival.position().moves()))
}
