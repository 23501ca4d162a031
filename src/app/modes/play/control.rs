//! What each request does to a human's game. The speed, the size and the rules are also kept in the settings.

use std::mem::replace;

use bevy::prelude::*;
use tailchaser_render::scene::{Overlay, OverlayChoice};
use tailchaser_snake::{
    game::{Outcome, Seed},
    playthrough::{Player, Playthrough},
};

use super::{
    MODE,
    session::{Attempt, Play, PlayItem, PlaySession, daily_start},
};
use crate::app::{
    board::{
        game::Board,
        group::{BoardGroup, PlayState},
        history::{BringBack, GameId, REDO, StepHistory, UNDO},
        input::Steer,
        overlays::ToggleOverlay,
        setup::{GoBack, NewGame, PlayByHand, ShowGame, Start, WatchAi},
        steering::Steering,
    },
    core::{
        clock::{self, ChangeSpeed, Transport},
        keys::{self, Dismiss, Shortcut},
        mode::{Mode, SwitchMode},
        notices::Notices,
        question::CloseDrawer,
        requests::Request,
        settings::Settings,
    },
    files::save::{self, SAVE_REPLAY, SaveReplay},
    platform::Day,
};

const USUAL_HINTS: OverlayChoice = OverlayChoice::of(&[Overlay::Route]);

#[derive(Event, Clone, Copy)]
pub enum PlayAction {
    /// On a new seed, unless the board is the day's.
    Again,
    ToggleDaily,
    ToggleHints,
    ToggleRecords,
    /// Takes the game to Watch mode.
    Review,
}

pub const GO_ON: Shortcut<Transport> =
    Shortcut::new("Space Enter", msgid!("Pause, go on, or play again"), Transport::TogglePause);
pub const REVIEW: Shortcut<PlayAction> =
    Shortcut::new("E", msgid!("Review the game, from its last chance if it is lost"), PlayAction::Review);
pub const HINTS: Shortcut<PlayAction> =
    Shortcut::new("H", msgid!("Show the way to the food; the game then sets no record"), PlayAction::ToggleHints);
pub const RECORDS: Shortcut<PlayAction> =
    Shortcut::new("B", msgid!("Your records, with their replays"), PlayAction::ToggleRecords);
pub const DAILY: Shortcut<PlayAction> =
    Shortcut::new("J", msgid!("Today's board, which is the same for everyone"), PlayAction::ToggleDaily);

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<CountDown>, mut group: Single<&mut BoardGroup, With<PlaySession>>| group.resumed = true);
    clock::bind_speed(keys::bind(app, MODE, msgid!("Playing")).key(GO_ON))
        .key(REVIEW)
        .key(HINTS)
        .key(RECORDS)
        .key(DAILY)
        .key(UNDO)
        .key(REDO);
    keys::bind(app, MODE, msgid!("Files")).key(SAVE_REPLAY);
    let save_replay = |_: On<SaveReplay>, board: Single<&Board, With<PlaySession>>, mut commands: Commands| {
        commands.queue(save::replay(&board.game));
    };
    app.add_systems(OnEnter(MODE), clear_away_last_game)
        .add_observer(play_by_hand)
        .add_observer(apply_action)
        .add_observer(bring_back)
        .add_observer(|back: On<GoBack>, mut play: Single<Play>| play.session.is_returning = back.0 == MODE)
        .add_observer(step_history.run_if(in_state(MODE)))
        .add_observer(drive.run_if(in_state(MODE)))
        .add_observer(dismiss.run_if(in_state(MODE)))
        .add_observer(change_speed.run_if(in_state(MODE)))
        .add_observer(new_game.run_if(in_state(MODE)))
        .add_observer(toggle_hint.run_if(in_state(MODE)))
        .add_observer(save_replay.run_if(in_state(MODE)));
}

impl PlayItem<'_, '_> {
    /// A game that waits for its first key, unless Snake cannot be played so.
    pub fn begin(&mut self, mut start: Start, change: &NewGame) -> anyhow::Result<()> {
        let game = Playthrough::recorded(start.change(change)?, Player::Human);
        let kept = self.board.game.replay().and_then(|replay| self.history.keep(replay, true));
        self.swap_in(start, game, Attempt::default(), kept);
        Ok(())
    }

    /// An unfinished game waits for a key, and still counts for its records.
    fn bring_back(&mut self, id: GameId) {
        let exchanged = self.board.game.replay().and_then(|shown| self.history.exchange(id, shown, true));
        if let Some(((game, kept), (start, attempt))) = exchanged.zip(self.session.past_attempts.remove(&id)) {
            self.swap_in(start, Playthrough::resume(game.replay, Player::Human), attempt, kept);
        }
    }

    /// The game that leaves has been `kept` in the history, if it had begun.
    fn swap_in(&mut self, start: Start, game: Playthrough, attempt: Attempt, kept: Option<GameId>) {
        let (session, day) = (&mut *self.session, PlaySession::day_of(&start));
        let left = (replace(&mut session.setup.start, start), replace(&mut *self.attempt, attempt));
        *self.board = Board::new(game);
        if replace(&mut session.day, day).is_none() {
            session.usual_start = Some(left.0.clone());
        }
        session.past_attempts.extend(kept.map(|id| (id, left)));
        session.past_attempts.retain(|&id, _| self.history.get(id).is_some());
        (session.shows_records, *self.steering, *self.group) = (false, Steering::default(), BoardGroup::default());
        self.clock.paused = false;
        self.clock.drop_due();
    }

    pub fn is_running(&self) -> bool {
        self.play_state().runs(&self.clock)
    }

    fn begin_daily(&mut self) -> anyhow::Result<()> {
        self.begin(daily_start(Day::today()), &NewGame::Again)
    }

    fn again(&mut self) -> anyhow::Result<()> {
        match self.session.day {
            Some(_) => self.begin_daily(),
            None => self.begin(self.session.setup.start.clone(), &NewGame::AnySeed),
        }
    }

    fn play_state(&self) -> PlayState {
        PlayState::of(&self.group, &self.clock, [(&*self.board, &*self.steering)])
    }
}

/// A hint costs the record, so a stray key gives none while the snake runs.
fn change_hints(play: &mut PlayItem, notices: &mut Notices, change: impl FnOnce(&mut OverlayChoice)) {
    if play.is_running() && !play.attempt.had_hints {
        notices.tell(tr!("Pause first for a hint. The game then sets no further record.").to_owned());
    } else {
        change(&mut play.overlays.hints);
    }
}

fn toggle_hint(toggled: On<ToggleOverlay>, mut play: Single<Play>, mut notices: ResMut<Notices>) {
    change_hints(&mut play, &mut notices, |hints| _ = hints.toggle(toggled.0));
}

fn clear_away_last_game(mut play: Single<Play>, mut notices: ResMut<Notices>) {
    if !std::mem::take(&mut play.session.is_returning) && !play.board.is_playing() {
        notices.report(play.again());
    }
}

fn step_history(step: On<StepHistory>, mut play: Single<Play>) {
    play.history.neighbour(*step).into_iter().for_each(|id| play.bring_back(id));
}

fn bring_back(asked: On<BringBack>, mut play: Single<Play>, shown: Res<State<Mode>>, mut commands: Commands) {
    if asked.0 == MODE {
        play.bring_back(asked.1);
        play.session.is_returning = *shown.get() != MODE;
        commands.queue(Request::from(SwitchMode::To(MODE)));
    }
}

/// Gives a player to whom the board is new the countdown to look at it.
#[derive(Event, Clone)]
struct CountDown;

/// A game that was left paused is not thrown away, unless another board is asked for.
fn play_by_hand(asked: On<PlayByHand>, mut play: Single<Play>, mut notices: ResMut<Notices>, mut commands: Commands) {
    if let Some(start) = asked.start.clone() {
        notices.report(play.begin(start, &NewGame::Again));
    }
    let first_move = asked.first_move.map_or(Request::NOTHING, |way| Request::from(Steer(way)).then(CountDown));
    commands.queue(Request::from(SwitchMode::To(MODE)).then(first_move));
}

fn apply_action(action: On<PlayAction>, mut play: Single<Play>, mut notices: ResMut<Notices>, mut commands: Commands) {
    match *action {
        PlayAction::Again => _ = notices.report(play.again()),
        PlayAction::ToggleDaily if play.session.day.is_none() => _ = notices.report(play.begin_daily()),
        PlayAction::ToggleDaily => {
            let start = play.session.usual_start.as_ref().unwrap_or(&play.session.setup.start).clone();
            notices.report(play.begin(start, &NewGame::AnySeed));
        }
        PlayAction::ToggleHints => change_hints(&mut play, &mut notices, |hints| {
            *hints = if *hints == OverlayChoice::default() { USUAL_HINTS } else { OverlayChoice::default() };
        }),
        PlayAction::ToggleRecords => {
            play.session.shows_records ^= true;
            play.clock.paused |= play.is_running();
            commands.trigger(CloseDrawer);
        }
        // To look into a game that goes on would be a hint.
        PlayAction::Review if play.board.is_playing() => {
            notices.tell(tr!("A game can be reviewed once it is over.").to_owned())
        }
        PlayAction::Review => {
            let show = if play.board.game.outcome() == Outcome::Died { ShowGame::LastChance } else { ShowGame::Replay };
            let shown =
                play.board.game.replay().map_or(Request::NOTHING, |replay| show(Box::new(replay.clone())).into());
            commands.queue(shown.then(ChangeSpeed::To(play.clock.speed)));
        }
    }
}

fn drive(transport: On<Transport>, play: Single<Play>, mut commands: Commands) {
    let mut play = play.into_inner();
    let play_state = play.play_state();
    match *transport {
        Transport::TogglePause if !play_state.is_playing => commands.trigger(PlayAction::Again),
        Transport::TogglePause if !play_state.waits_for_key => play.group.toggle_pause(&mut play.clock, play_state),
        _ => {}
    }
}

/// Escape closes the records, or else pauses, or else leaves.
fn dismiss(_: On<Dismiss>, mut play: Single<Play>, mut commands: Commands) {
    if std::mem::take(&mut play.session.shows_records) {
        return;
    }
    if play.is_running() {
        play.clock.paused = true;
    } else {
        commands.trigger(WatchAi(Some(play.session.setup.start.clone())));
    }
}

fn change_speed(
    change: On<ChangeSpeed>,
    mut play: Single<Play>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    play.clock.change_speed(*change);
    settings.playing_speed = play.clock.speed;
    if !play.board.is_playing() {
        commands.trigger(PlayAction::Again);
    }
}

fn new_game(change: On<NewGame>, mut play: Single<Play>, mut settings: ResMut<Settings>, mut notices: ResMut<Notices>) {
    let mut start = play.session.setup.start.clone();
    // Food that has been seen, or is the day's, does not carry over to another board.
    if !matches!(*change, NewGame::Again) && (play.session.day.is_some() || play.board.position().moves() > 0) {
        start.seed = Seed::random();
    }
    match (notices.report(play.begin(start, &change)), &*change) {
        (Some(()), NewGame::Size(size)) => settings.play.size = *size,
        (Some(()), NewGame::Rules(rules)) => settings.play.rules = *rules,
        _ => {}
    }
}
