//! Links to the start of a race.

use anyhow::anyhow;
use bevy::prelude::*;

use super::{
    MODE,
    control::{Entrant, LANES, RaceControl, can_race},
};
use crate::{
    app::{
        board::setup::NewGame,
        core::{mode::SwitchMode, requests::Request},
        files::links::{self, CANNOT_OPEN, CopyLink, Follow},
    },
    link::{DisplayOptions, Link, RaceTerms},
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(MODE))).add_observer(follow);
}

fn copy(_: On<CopyLink>, mut control: RaceControl) {
    let (entrants, race) = (control.entrants(), &mut control.group.0);
    let (players, handicaps) = entrants.iter().map(|entrant| (entrant.player.clone(), entrant.handicap)).unzip();
    let look = DisplayOptions::of(*race.speed_for(&entrants), race.overlays);
    let link = Link::Race(race.setup.games(players, look), RaceTerms { goal: race.goal, handicaps });
    control.commands.queue(links::copy(link, tr!("this race").to_owned(), None));
}

fn follow(link: On<Follow>, mut control: RaceControl) {
    let Link::Race(games, RaceTerms { goal, handicaps }) = &link.0 else { return };
    let named: Vec<Entrant> = games.players.iter().cloned().map(Entrant::from).collect();
    let mut entrants = if named.is_empty() { control.entrants() } else { named };
    entrants.iter_mut().zip(handicaps).for_each(|(entrant, &handicap)| entrant.handicap = handicap);
    if !can_race(&entrants) {
        let (least, most) = LANES.into_inner();
        let error = anyhow!(tr!("a race has {least} to {most} players, and at most one human, at full pace"))
            .context(tr!(CANNOT_OPEN));
        return control.notices.fail(&error);
    }
    let race = &mut control.group.0;
    race.setup.follow(games);
    (race.goal, race.is_goal_chosen) = (*goal, true);
    race.overlays = games.look.overlays.unwrap_or(race.overlays);
    games.look.speed.into_iter().for_each(|speed| *race.speed_for(&entrants) = speed);
    control.start(entrants, &NewGame::Again);
    control.commands.queue(Request::from(SwitchMode::To(MODE)));
}
