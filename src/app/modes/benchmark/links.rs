//! Links to what a benchmark is to measure. Opening one starts nothing.

use anyhow::anyhow;
use bevy::prelude::*;
use tailchaser_snake::playthrough::Player;

use super::{MODE, Plan};
use crate::{
    app::{
        core::{mode::SwitchMode, notices::Notices, requests::Request},
        files::links::{self, CANNOT_OPEN, CopyLink, Follow},
    },
    link::{Link, Look},
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(MODE))).add_observer(follow);
}

fn copy(_: On<CopyLink>, plan: Res<Plan>, mut commands: Commands) {
    let players = plan.chosen.iter().map(|&index| plan.setup.catalog.entries()[index].clone().into()).collect();
    let link = Link::Benchmark(plan.setup.games(players, Look::default()), Some(plan.games));
    commands.queue(links::copy(link, "this benchmark".to_owned(), None));
}

fn follow(link: On<Follow>, mut plan: ResMut<Plan>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let Link::Benchmark(games, count) = &link.0 else { return };
    if games.players.iter().any(Player::is_human) {
        return notices.fail(&anyhow!("{CANNOT_OPEN}: a human cannot be benchmarked"));
    }
    plan.setup.follow(games);
    plan.games = count.unwrap_or(plan.games);
    if !games.players.is_empty() {
        let place = |player: &Player| plan.setup.catalog.entries().iter().position(|one| one.name() == player.name());
        plan.chosen = games.players.iter().filter_map(place).collect();
    }
    commands.queue(Request::from(SwitchMode::To(MODE)));
}
