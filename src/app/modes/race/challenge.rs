//! Races for a human, against three copies of the default strategy that are held back by degrees.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use itertools::Itertools;
use tailchaser_snake::{
    playthrough::Player,
    race::{Goal, Handicap},
    strategy,
};

use super::{
    MODE,
    control::{Entrant, RaceControl},
};
use crate::app::{
    board::setup::{NewGame, RaceByHand},
    core::{
        mode::SwitchMode,
        question::CloseDrawer,
        requests::{Request, Requests},
    },
    ui::widgets::options_ui,
};

#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge([u8; 3]);

/// To beat an opponent at 50%, a human may take twice its moves.
const CHALLENGES: [(&str, Challenge); 3] = [
    (msgid!("Easy"), Challenge([50, 40, 30])),
    (msgid!("Medium"), Challenge([75, 65, 55])),
    (msgid!("Hard"), Challenge([100, 92, 84])),
];

pub fn plugin(app: &mut App) {
    app.add_observer(accept).add_observer(start_from_another_mode);
}

impl Challenge {
    /// The one that these players make.
    fn among(entrants: &[Entrant]) -> Option<Self> {
        let [Entrant { player: Player::Human, .. }, others @ ..] = entrants else { return None };
        let rivals = others.iter().filter(|other| other.player.name() == strategy::DEFAULT);
        rivals.map(|rival| rival.handicap.percent()).collect_array().map(Self)
    }
}

fn accept(challenge: On<Challenge>, mut control: RaceControl) {
    let race = &mut control.group.0;
    race.goal = if race.is_goal_chosen { race.goal } else { Goal::USUAL[0] };
    let Ok(rival) = race.setup.player_named(strategy::DEFAULT) else { return };
    let rivals = challenge.0.map(|percent| Entrant { player: rival.clone(), handicap: Handicap::of(percent) });
    control.start([Player::Human.into()].into_iter().chain(rivals).collect(), &NewGame::AnySeed);
    control.commands.trigger(CloseDrawer);
}

fn start_from_another_mode(asked: On<RaceByHand>, mut control: RaceControl) {
    let challenge = Challenge::among(&control.entrants()).unwrap_or(CHALLENGES[0].1);
    let (race, ..) = &mut *control.group;
    (race.setup.start, race.playing_speed) = (asked.start.clone(), asked.speed);
    let Some(rival) = asked.rival.clone() else {
        return control.commands.queue(Request::from(SwitchMode::To(MODE)).then(challenge));
    };
    race.goal = if race.is_goal_chosen { race.goal } else { Goal::USUAL[0] };
    control.start([Player::Human, Player::Ai(rival)].map(Entrant::from).into(), &NewGame::Again);
    control.commands.queue(Request::from(SwitchMode::To(MODE)));
}

pub fn challenges_ui(ui: &mut Ui, entrants: &[Entrant], requests: &mut Requests) {
    let challenges = CHALLENGES.map(|(name, challenge)| (name, Some(challenge)));
    requests.send_any(options_ui(ui, &challenges, Challenge::among(entrants)).flatten());
}
