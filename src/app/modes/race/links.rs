//! Links to the start of a race.

use anyhow::anyhow;
use bevy::prelude::*;

use super::{
    MODE,
    control::{Entrant, LANES, Starter, can_race},
};
use crate::{
    app::{
        board::setup::NewGame,
        core::{mode::SwitchMode, requests::Request},
        files::links::{self, CANNOT_OPEN, CopyLink, Follow},
    },
    link::{Link, Look, Terms},
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(MODE))).add_observer(follow);
}

fn copy(_: On<CopyLink>, mut starter: Starter) {
    let (entrants, race) = (starter.entrants(), &mut starter.table.0);
    let (players, handicaps) = entrants.iter().map(|entrant| (entrant.player.clone(), entrant.handicap)).unzip();
    let look = Look::of(*race.speed_for(&entrants), race.overlays);
    let link = Link::Race(race.setup.games(players, look), Terms { goal: race.goal, handicaps });
    starter.commands.queue(links::copy(link, "this race".to_owned(), None));
}

fn follow(link: On<Follow>, mut starter: Starter) {
    let Link::Race(games, Terms { goal, handicaps }) = &link.0 else { return };
    let named: Vec<Entrant> = games.players.iter().cloned().map(Entrant::from).collect();
    let mut entrants = if named.is_empty() { starter.entrants() } else { named };
    entrants.iter_mut().zip(handicaps).for_each(|(entrant, &handicap)| entrant.handicap = handicap);
    if !can_race(&entrants) {
        let (least, most) = LANES.into_inner();
        let error = anyhow!("{CANNOT_OPEN}: a race has {least} to {most} players, and at most one human, at full pace");
        return starter.notices.fail(&error);
    }
    let race = &mut starter.table.0;
    race.setup.follow(games);
    (race.goal, race.is_goal_chosen) = (*goal, true);
    race.overlays = games.look.overlays.unwrap_or(race.overlays);
    games.look.speed.into_iter().for_each(|speed| *race.speed_for(&entrants) = speed);
    starter.start(entrants, &NewGame::Again);
    starter.commands.queue(Request::from(SwitchMode::To(MODE)));
}
