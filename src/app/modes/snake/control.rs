//! What each request does to the game. What the user chooses here is also kept in the settings.

use bevy::prelude::*;

use super::{
    MODE,
    findings::Card,
    session::{Snake, View},
};
use crate::{
    app::{
        board::{
            overlays::ToggleOverlay,
            setup::{NewGame, PLAY, PlayByHand, SetEffort, ShowGame},
        },
        core::{
            clock::{ChangeSpeed, Transport},
            keys::{self, Choose, Shortcut},
            mode::SwitchMode,
            notices::Notices,
            requests::Request,
            settings::Settings,
        },
    },
    playthrough::Player,
    strategy::bot,
};

#[derive(Event, Clone, Copy)]
pub enum Takeover {
    ByHand,
    /// By the player that is chosen, from the past position on show.
    Branch,
}

#[derive(Event, Clone, Copy)]
pub enum BringBack {
    Undo,
    Redo,
}

/// A speed for this run, which leaves no trace in the settings.
#[derive(Event)]
pub struct SpeedOfFlag(pub ChangeSpeed);

pub const BY_HAND: Shortcut<Takeover> = Shortcut::new("H", "Take over by hand, for no record", Takeover::ByHand);
pub const BRANCH: Shortcut<Takeover> = Shortcut::new("B", "Play on from this move, as a new branch", Takeover::Branch);
pub const UNDO: Shortcut<BringBack> = Shortcut::new("Ctrl+Z", "Bring back the last game or branch", BringBack::Undo);
const REDO: Shortcut<BringBack> =
    Shortcut::new("Ctrl+Y Ctrl+Shift+Z", "Go back to the one that this left", BringBack::Redo);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Snake")
        .key(PLAY)
        .note("1 to 9", "Choose a strategy")
        .key(BY_HAND)
        .key(BRANCH)
        .key(UNDO)
        .key(REDO);
    app.add_observer(drive_live_game.run_if(in_state(View::Live)))
        .add_observer(change_speed.run_if(in_state(View::Live).or_else(in_state(View::Review))))
        .add_observer(new_game.run_if(in_state(MODE)))
        .add_observer(choose_strategy.run_if(in_state(MODE)))
        .add_observer(set_effort.run_if(in_state(MODE)))
        .add_observer(toggle_overlay.run_if(in_state(MODE)))
        .add_observer(take_speed_of_flag)
        .add_observer(take_over)
        .add_observer(bring_back)
        .add_observer(show_game);
}

fn drive_live_game(transport: On<Transport>, snake: Single<Snake>, mut commands: Commands) {
    let mut snake = snake.into_inner();
    let (has_ended, standing) = (snake.seen().has_ended(), snake.seen().standing());
    match (*transport, transport.destination(snake.board.position().moves())) {
        (Transport::Step, _) => snake.table.step(&mut snake.clock),
        (_, Some(moves)) => snake.seek(moves),
        _ if has_ended && (snake.session.opened || snake.session.lesson.is_some()) => snake.play_from_start(),
        _ if has_ended => commands.trigger(NewGame::AnySeed),
        _ => snake.table.toggle_pause(&mut snake.clock, standing),
    }
}

fn change_speed(change: On<ChangeSpeed>, mut snake: Single<Snake>, mut settings: ResMut<Settings>) {
    snake.clock.change_speed(*change);
    let (speed, is_human) = (snake.clock.speed, snake.session.setup.player.is_human());
    *snake.session.setup.speed() = speed;
    *(if is_human { &mut settings.playing_speed } else { &mut settings.watching_speed }) = speed;
}

fn take_speed_of_flag(flag: On<SpeedOfFlag>, mut snake: Single<Snake>) {
    snake.clock.change_speed(flag.0);
    *snake.session.setup.speed() = snake.clock.speed;
}

fn new_game(
    change: On<NewGame>,
    mut snake: Single<Snake>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let was_by_hand = snake.session.setup.player.is_human() && snake.session.lesson.is_none();
    match (notices.report(snake.restart(&change)), &*change) {
        (Some(()), NewGame::Size(size)) => settings.size = *size,
        (Some(()), NewGame::Rules(rules)) => settings.rules = *rules,
        // A human's game from the start can set a record, so it belongs in the other mode.
        (Some(()), NewGame::Again | NewGame::AnySeed) if was_by_hand => {
            commands.trigger(PlayByHand::on(snake.session.setup.start.clone()));
        }
        _ => {}
    }
}

fn choose_strategy(chosen: On<Choose>, mut snake: Single<Snake>, mut settings: ResMut<Settings>) {
    let setup = &snake.session.setup;
    if let Some(player) = setup.catalog.entries().get(chosen.0).map(|entry| setup.at_effort(entry.clone().into())) {
        if player.name() != bot::NAME {
            player.name().clone_into(&mut settings.strategy);
        }
        snake.hand_over(player);
    }
}

fn take_over(takeover: On<Takeover>, mut snake: Single<Snake>, mut commands: Commands) {
    match *takeover {
        Takeover::ByHand => {
            snake.hand_over(Player::Human);
            if snake.board.position().is_over() {
                commands.trigger(NewGame::AnySeed);
            }
        }
        Takeover::Branch if snake.session.is_reviewing() => {
            let player = snake.session.setup.player.clone();
            snake.hand_over(player);
        }
        Takeover::Branch => {}
    }
}

fn set_effort(effort: On<SetEffort>, snake: Single<Snake>, mut settings: ResMut<Settings>) {
    let mut snake = snake.into_inner();
    let session = &mut *snake.session;
    (session.setup.effort, settings.effort) = (effort.0, effort.0);
    if session.setup.player.effort().is_some() {
        session.setup.player = session.setup.at_effort(session.setup.player.clone());
        session.waiting.as_mut().unwrap_or(&mut snake.board.game).switch(session.setup.player.clone());
    }
}

fn toggle_overlay(toggled: On<ToggleOverlay>, mut snake: Single<Snake>, mut settings: ResMut<Settings>) {
    let is_on = snake.overlays_on().toggle(toggled.0);
    if snake.session.lesson.is_none() && !snake.board.takes_hints() {
        settings.overlays.set(toggled.0, is_on);
    }
}

fn bring_back(asked: On<BringBack>, mut snake: Single<Snake>) {
    if matches!(*asked, BringBack::Undo) || snake.session.can_redo {
        snake.bring_back();
    }
}

fn show_game(game: On<ShowGame>, mut snake: Single<Snake>, mut notices: ResMut<Notices>, mut commands: Commands) {
    match game.clone() {
        ShowGame::Replay(replay) => snake.open(*replay),
        ShowGame::LastChance(replay) => {
            let end = replay.move_count();
            snake.open(*replay);
            snake.seek(end);
            snake.hindsight.card = Card::Awaited;
        }
        ShowGame::OnLevel(level) => {
            if notices.report(snake.restart(&NewGame::Level(level))).is_none() {
                return;
            }
            snake.clock.paused = false;
        }
    }
    commands.queue(Request::from(SwitchMode::To(MODE)));
}
