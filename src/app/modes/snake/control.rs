//! What each request does to the game. What the user chooses for a game of their own is also kept in the settings.

use bevy::prelude::*;
use tailchaser_snake::{
    game::{Outcome, Seed},
    playthrough::{Player, Speed},
};

use super::{
    MODE,
    analysis::Card,
    editing,
    lessons::LessonAction,
    session::{ActiveLesson, Snake, SnakeItem, SnakeState},
};
use crate::app::{
    board::{
        history::{BringBack, REDO, StepHistory, UNDO},
        overlays::ToggleOverlay,
        setup::{NewGame, PlayByHand, SetEffort, ShowGame, Start, WatchAi},
    },
    core::{
        clock::{ChangeSpeed, Transport},
        keys::{self, Choose, Dismiss, Shortcut},
        mode::{Mode, Reselect, SwitchMode},
        notices::Notices,
        requests::Request,
        settings::Settings,
    },
};

#[derive(Event, Clone, Copy)]
pub enum Takeover {
    ByHand,
    /// By the player that is chosen, from the past position on show.
    Branch,
}

/// A speed for this run, which leaves no trace in the settings.
#[derive(Event, Clone)]
pub struct SetLaunchSpeed(pub Speed);

pub const BY_HAND: Shortcut<Takeover> =
    Shortcut::new("H", msgid!("Take over by hand, for no record"), Takeover::ByHand);
pub const BRANCH: Shortcut<Takeover> =
    Shortcut::new("B", msgid!("Play on from this move, as a new branch"), Takeover::Branch);

/// On the level that is on show, if there is one.
#[derive(Event, Clone, Copy)]
pub struct PlayHere;

pub const PLAY_HERE: Shortcut<PlayHere> = Shortcut::new("Enter", msgid!("Play a game yourself"), PlayHere);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, msgid!("Snake"))
        .key(PLAY_HERE)
        .note(msgid!("1 to 9"), msgid!("Choose a strategy"))
        .key(BY_HAND)
        .key(BRANCH)
        .key(UNDO)
        .key(REDO);
    app.add_observer(drive_live_game.run_if(in_state(SnakeState::Live)))
        .add_observer(change_speed.run_if(in_state(SnakeState::Live).or_else(in_state(SnakeState::Review))))
        .add_observer(new_game.run_if(in_state(MODE)))
        .add_observer(choose_strategy.run_if(in_state(MODE)))
        .add_observer(set_effort.run_if(in_state(MODE)))
        .add_observer(toggle_overlay.run_if(in_state(MODE)))
        .add_observer(step_history.run_if(in_state(MODE)))
        .add_observer(|speed: On<SetLaunchSpeed>, mut snake: Single<Snake>| snake.set_speed(speed.0))
        .add_observer(take_over)
        .add_observer(bring_back)
        .add_observer(play_here)
        .add_observer(watch_ai)
        .add_observer(
            (|_: On<Reselect>, mut commands: Commands| commands.trigger(WatchAi(None))).run_if(in_state(MODE)),
        )
        .add_observer(show_game)
        .add_systems(OnExit(MODE), end_review);
}

fn drive_live_game(transport: On<Transport>, snake: Single<Snake>, mut commands: Commands) {
    let mut snake = snake.into_inner();
    let (has_ended, play_state) = (snake.view().has_ended(), snake.view().play_state());
    let next_trial = snake.session.lesson.as_ref().and_then(ActiveLesson::next_trial);
    match (*transport, transport.destination(snake.board.position().moves())) {
        (Transport::Step, _) => snake.group.step(&mut snake.clock),
        (_, Some(moves)) => snake.seek(moves),
        _ if let Some(index) = next_trial => commands.trigger(LessonAction::Try(index)),
        _ if has_ended && (snake.session.opened || snake.session.lesson.is_some()) => snake.play_from_start(),
        _ if has_ended => commands.trigger(NewGame::AnySeed),
        _ => snake.group.toggle_pause(&mut snake.clock, play_state),
    }
}

fn change_speed(change: On<ChangeSpeed>, mut snake: Single<Snake>, mut settings: ResMut<Settings>) {
    snake.clock.change_speed(*change);
    let speed = snake.clock.speed;
    snake.set_speed(speed);
    if snake.session.is_own {
        *(if snake.board.takes_hints() { &mut settings.playing_speed } else { &mut settings.watching_speed }) = speed;
    }
}

fn new_game(
    change: On<NewGame>,
    mut snake: Single<Snake>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if let Some(active) = snake.session.lesson.as_ref().filter(|_| matches!(*change, NewGame::Again)) {
        return commands.trigger(active.again());
    }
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
        if snake.session.is_own && !player.is_external() {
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
    session.setup.effort = effort.0;
    if session.is_own {
        settings.effort = effort.0;
    }
    if session.setup.player.effort().is_some() {
        session.setup.player = session.setup.at_effort(session.setup.player.clone());
        session.present.as_mut().unwrap_or(&mut snake.board.game).switch(session.setup.player.clone());
    }
}

fn toggle_overlay(toggled: On<ToggleOverlay>, snake: Single<Snake>, mut settings: ResMut<Settings>) {
    let mut snake = snake.into_inner();
    let is_on = snake.overlays.on_mut(&snake.board).toggle(toggled.0);
    if snake.session.is_own && !snake.board.takes_hints() {
        settings.overlays.set(toggled.0, is_on);
    }
}

/// A lesson stands between its game and the ones before.
fn step_history(step: On<StepHistory>, mut snake: Single<Snake>) {
    match (*step, snake.session.lesson.is_some()) {
        (StepHistory::Back, true) => snake.close_lesson(),
        (StepHistory::Forward, true) => {}
        (step, false) => snake.history.neighbour(step).into_iter().for_each(|id| snake.bring_back(id)),
    }
}

fn bring_back(asked: On<BringBack>, mut snake: Single<Snake>, mut commands: Commands) {
    if asked.0 == MODE {
        snake.bring_back(asked.1);
        commands.queue(Request::from(SwitchMode::To(MODE)));
    }
}

fn play_here(_: On<PlayHere>, snake: Single<Snake>, mut commands: Commands) {
    let Start { grid, level, rules, .. } = snake.session.setup.start.clone();
    let start = level.map(|name| Start::new(grid, &name, rules, Seed::random()));
    commands.trigger(PlayByHand { start, first_move: None });
}

/// An AI's game that is under way goes on. Any other is put in the history.
fn watch_ai(asked: On<WatchAi>, mut snake: Single<Snake>, mut notices: ResMut<Notices>, mut commands: Commands) {
    snake.close_lesson();
    let (view, shown) = (snake.view(), &snake.session.setup.start);
    let level = asked.0.clone().filter(|start| start.level.is_some() && start.grid != shown.grid);
    let is_under_way = view.present().outcome() == Outcome::Unfinished && !view.present().player().is_human();
    if level.is_some() || !is_under_way || view.session.opened || view.session.is_reviewing() {
        level.into_iter().for_each(|start| snake.session.setup.start = start);
        snake.session.setup.slow_for_start();
        notices.report(snake.restart(&NewGame::AnySeed));
    }
    snake.clock.paused = false;
    commands.queue(Request::from(SwitchMode::To(MODE)).then(editing::Leave).then(Dismiss));
}

fn show_game(game: On<ShowGame>, mut snake: Single<Snake>, mode: Res<State<Mode>>, mut commands: Commands) {
    let (ShowGame::Replay(replay) | ShowGame::LastChance(replay)) = game.clone();
    let end = replay.move_count();
    snake.open(*replay);
    if matches!(*game, ShowGame::LastChance(_)) {
        snake.seek(end);
        snake.analysis.card = Card::Awaited;
    }
    snake.session.came_from = Some(*mode.get()).filter(|&mode| mode != MODE);
    if is_by_hand(&snake) {
        commands.trigger(editing::Leave);
    }
    commands.queue(Request::from(SwitchMode::To(MODE)));
}

fn is_by_hand(snake: &SnakeItem) -> bool {
    snake.view().replay().switches().iter().all(|switch| switch.name == Player::HUMAN)
}

/// Whoever comes back to this mode wants to watch, and not to see their own lost game again.
fn end_review(mut snake: Single<Snake>) {
    if snake.session.came_from.take().is_some() && snake.session.opened && is_by_hand(&snake) {
        let _ = snake.restart(&NewGame::AnySeed);
        snake.clock.paused = false;
    }
}
