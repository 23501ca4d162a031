//! Links to a board to play on, and to a game that was played.

use bevy::prelude::*;
use tailchaser_render::scene::OverlayChoice;
use tailchaser_snake::playthrough::Player;

use super::{
    MODE,
    session::{Play, PlayReadOnly},
};
use crate::{
    app::{
        board::setup::PlayByHand,
        files::links::{self, CopyLink, Follow},
    },
    link::{DisplayOptions, Link, ReplayLink},
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(MODE))).add_observer(follow);
}

fn copy(_: On<CopyLink>, play: Single<PlayReadOnly>, mut commands: Commands) {
    let look = DisplayOptions::of(play.clock.speed, play.overlays.hints);
    let board = Link::Game(play.session.setup.games(vec![Player::Human], look));
    let board = links::copy(board, tr!("this board and seed, to play on").to_owned(), None);
    commands.queue(match play.board.game.replay().filter(|game| game.move_count() > 0) {
        Some(game) => {
            let moment = ReplayLink { replay: Box::new(game.clone()), moves: None, look };
            links::copy(
                Link::Replay(moment),
                tr!("your game").to_owned(),
                Some((tr!("Copy a link to its board"), board)),
            )
        }
        None => board,
    });
}

fn follow(link: On<Follow>, mut play: Single<Play>, mut commands: Commands) {
    let Link::Game(games) = &link.0 else { return };
    if games.players.iter().any(Player::is_human) {
        let mut setup = play.session.setup.clone();
        setup.follow(games);
        play.clock.speed = games.look.speed.unwrap_or(play.clock.speed);
        // Links may carry the overlays that are on unless changed, which nobody asked for as hints.
        play.overlays.hints = games.look.overlays.filter(|&hints| hints != OverlayChoice::USUAL).unwrap_or_default();
        commands.trigger(PlayByHand::on(setup.start));
    }
}
