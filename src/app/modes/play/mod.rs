//! Play mode: a human's game for a record, with the window to itself.

pub mod control;
mod links;
mod panels;
mod rival;
mod scoring;
pub mod session;

use bevy::prelude::*;
use tailchaser_grid::Grid;
use tailchaser_snake::playthrough::{Player, Playthrough};

use self::session::PlaySession;
use crate::app::{
    board::{
        self,
        game::Board,
        group::Live,
        setup::{Setup, Start},
    },
    capture::{
        boards::{Boards, Reruns},
        capturable::Capturable,
    },
    core::{
        Launched,
        mode::{self, Mode},
        settings::Settings,
    },
    ui::slots::FillsWindow,
};

pub const MODE: Mode = Mode(msgid!("Play"));

pub fn plugin(app: &mut App) {
    mode::add_tab_only(app, MODE);
    app.add_plugins((control::plugin, scoring::plugin, rival::plugin, links::plugin, panels::plugin));

    let (mut setup, usual) = (app.world().resource::<Setup>().clone(), app.world().resource::<Settings>().play);
    let mut launched = app.world_mut().resource_mut::<Launched>();
    let opens_here = launched.player.as_ref().is_some_and(Player::is_human);
    let (grid, level) = launched.grid.clone().unwrap_or_else(|| (Grid::open(usual.size), String::new()));
    setup.start = Start::new(grid, &level, launched.rules_or(usual.rules), setup.start.seed);
    setup.playing_speed = launched.speed.take_if(|_| opens_here).unwrap_or(setup.playing_speed);
    if opens_here {
        app.add_systems(Startup, |mut next: ResMut<NextState<Mode>>| next.set(MODE));
    }

    let game = Playthrough::recorded(setup.start.game().unwrap_or_else(|_| setup.first_game.clone()), Player::Human);
    let (group, board) =
        (board::group(app, MODE, setup.playing_speed), board::board(MODE, Board::new(game), default()));
    let source = (Capturable::new(&Boards), Reruns(setup.catalog.clone()));
    app.world_mut().spawn((group, board, Live, FillsWindow, source, PlaySession::new(setup)));
}
