//! Links to the start of a race.

use anyhow::anyhow;
use bevy::prelude::*;

use super::{
    MODE,
    control::{LANES, Starter, can_race},
};
use crate::{
    app::{
        board::setup::NewGame,
        core::{mode::SwitchMode, requests::Request},
        files::links::{self, CANNOT_OPEN, CopyLink, Follow},
    },
    link::{Link, Look},
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(MODE))).add_observer(follow);
}

fn copy(_: On<CopyLink>, mut starter: Starter) {
    let (race, _, clock) = &*starter.table;
    let games = race.setup.games(starter.players(), Look::of(clock.speed, race.overlays));
    starter.commands.queue(links::copy(Link::Race(games), "this race".to_owned(), None));
}

fn follow(link: On<Follow>, mut starter: Starter) {
    let Link::Race(games) = &link.0 else { return };
    let players = if games.players.is_empty() { starter.players() } else { games.players.clone() };
    if !can_race(&players) {
        let (least, most) = LANES.into_inner();
        let error = anyhow!("{CANNOT_OPEN}: a race has {least} to {most} players, and at most one human");
        return starter.notices.fail(&error);
    }
    let race = &mut starter.table.0;
    race.setup.follow(games);
    race.overlays = games.look.overlays.unwrap_or(race.overlays);
    starter.start(players, &NewGame::Again);
    starter.table.2.speed = games.look.speed.unwrap_or(starter.table.2.speed);
    starter.commands.queue(Request::from(SwitchMode::To(MODE)));
}
