//! Links to what a benchmark is to measure. Opening one starts nothing.

use anyhow::anyhow;
use bevy::prelude::*;
use tailchaser_snake::playthrough::Player;

use super::{BenchmarkOptions, MODE};
use crate::{
    app::{
        core::{mode::SwitchMode, notices::Notices, requests::Request},
        files::links::{self, CANNOT_OPEN, CopyLink, Follow},
    },
    link::{DisplayOptions, Link},
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(MODE))).add_observer(follow);
}

fn copy(_: On<CopyLink>, options: Res<BenchmarkOptions>, mut commands: Commands) {
    let players = options.entries().cloned().map(Player::from).collect();
    let link = Link::Benchmark(options.setup.games(players, DisplayOptions::default()), Some(options.games));
    commands.queue(links::copy(link, tr!("this benchmark").to_owned(), None));
}

fn follow(
    link: On<Follow>,
    mut options: ResMut<BenchmarkOptions>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Link::Benchmark(games, count) = &link.0 else { return };
    if games.players.iter().any(Player::is_human) {
        return notices.fail(&anyhow!(tr!("a human cannot be benchmarked")).context(tr!(CANNOT_OPEN)));
    }
    options.setup.follow(games);
    options.games = count.unwrap_or(options.games);
    if !games.players.is_empty() {
        let index =
            |player: &Player| options.setup.catalog.entries().iter().position(|one| one.name() == player.name());
        options.chosen = games.players.iter().filter_map(index).collect();
    }
    commands.queue(Request::from(SwitchMode::To(MODE)));
}
