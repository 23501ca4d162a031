//! What each request does to a human's game. The speed, the size and the rules are also kept in the settings.

use std::mem::replace;

use bevy::prelude::*;

use super::{
    MODE,
    round::{Attempt, Play, PlayItem, Round, daily_start},
};
use crate::{
    app::{
        board::{
            game::Board,
            input::Steer,
            overlays::ToggleOverlay,
            setup::{NewGame, PlayByHand, ShowGame, Start},
            steering::Steering,
            table::{Standing, Table},
        },
        core::{
            clock::{self, ChangeSpeed, Transport},
            keys::{self, Dismiss, Shortcut},
            mode::SwitchMode,
            notices::Notices,
            question::Uncover,
            requests::Request,
            settings::Settings,
        },
        files::save::{self, SAVE_REPLAY, SaveReplay},
        platform::Day,
    },
    game::{Outcome, Seed},
    playthrough::{Player, Playthrough},
    scene::{Overlay, OverlayChoice},
};

const USUAL_HINTS: OverlayChoice = OverlayChoice::of(&[Overlay::Route]);

#[derive(Event, Clone, Copy)]
pub enum Wish {
    /// On a new seed, unless the board is the day's.
    Again,
    ToggleDaily,
    ToggleHints,
    ToggleRecords,
    BringBack,
    /// Takes the game to Snake mode.
    Review,
}

pub const GO_ON: Shortcut<Transport> =
    Shortcut::new("Space Enter", "Pause, go on, or play again", Transport::TogglePause);
pub const REVIEW: Shortcut<Wish> =
    Shortcut::new("E", "Review the game, from its last chance if it is lost", Wish::Review);
pub const HINTS: Shortcut<Wish> =
    Shortcut::new("H", "Show the way to the food; the game then sets no record", Wish::ToggleHints);
pub const RECORDS: Shortcut<Wish> = Shortcut::new("B", "Your records, with their replays", Wish::ToggleRecords);
pub const DAILY: Shortcut<Wish> =
    Shortcut::new("J", "Today's board, which is the same for everyone", Wish::ToggleDaily);

pub const UNDO: Shortcut<Wish> = Shortcut::new("Ctrl+Z", "Bring back the game that you gave up", Wish::BringBack);

pub fn plugin(app: &mut App) {
    clock::bind_speed(keys::bind(app, MODE, "Playing").key(GO_ON))
        .key(REVIEW)
        .key(HINTS)
        .key(RECORDS)
        .key(DAILY)
        .key(UNDO);
    keys::bind(app, MODE, "Files").key(SAVE_REPLAY);
    let save_replay = |_: On<SaveReplay>, board: Single<&Board, With<Round>>, mut commands: Commands| {
        commands.queue(save::replay(&board.game));
    };
    app.add_systems(OnEnter(MODE), clear_away_last_game)
        .add_observer(play_by_hand)
        .add_observer(grant)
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
        let board = Board::new(Playthrough::recorded(start.change(change)?, Player::Human));
        self.swap_in((start, board, Attempt::default()));
        Ok(())
    }

    fn swap_in(&mut self, (start, board, attempt): (Start, Board, Attempt)) {
        let (round, day) = (&mut *self.round, Round::day_of(&start));
        let left = (
            replace(&mut round.setup.start, start),
            replace(&mut *self.board, board),
            replace(&mut *self.attempt, attempt),
        );
        if replace(&mut round.day, day).is_none() {
            round.usual_start = Some(left.0.clone());
        }
        round.left =
            Some(left).filter(|(_, board, _)| board.is_playing() && board.position().moves() > 0).or(round.left.take());
        (round.shows_records, *self.steering, *self.table) = (false, Steering::default(), Table::default());
        (self.clock.paused, self.board.old_tail) = (false, None);
        self.clock.drop_due();
    }

    pub fn is_running(&self) -> bool {
        self.standing().runs(&self.clock)
    }

    fn again(&mut self) -> anyhow::Result<()> {
        match self.round.day {
            Some(_) => self.begin(daily_start(Day::today()), &NewGame::Again),
            None => self.begin(self.round.setup.start.clone(), &NewGame::AnySeed),
        }
    }

    fn standing(&self) -> Standing {
        Standing::of(&self.table, &self.clock, [(&*self.board, &*self.steering)])
    }
}

/// A hint costs the record, so a stray key gives none while the snake runs.
fn change_hints(play: &mut PlayItem, notices: &mut Notices, change: impl FnOnce(&mut OverlayChoice)) {
    if play.is_running() && !play.attempt.had_hints {
        notices.tell("Pause first for a hint. The game then sets no further record.".to_owned());
    } else {
        change(&mut play.overlays.hints);
    }
}

fn toggle_hint(toggled: On<ToggleOverlay>, mut play: Single<Play>, mut notices: ResMut<Notices>) {
    change_hints(&mut play, &mut notices, |hints| _ = hints.toggle(toggled.0));
}

fn clear_away_last_game(mut play: Single<Play>, mut notices: ResMut<Notices>) {
    if !play.board.is_playing() {
        notices.report(play.again());
    }
}

/// A game that was left paused is not thrown away, unless another board is asked for.
fn play_by_hand(asked: On<PlayByHand>, mut play: Single<Play>, mut notices: ResMut<Notices>, mut commands: Commands) {
    if let Some(start) = asked.start.clone() {
        notices.report(play.begin(start, &NewGame::Again));
    }
    // The board is new to the player, who is given the countdown to look at it.
    let count_down = Request::new(|world| {
        world.query_filtered::<&mut Table, With<Round>>().iter_mut(world).for_each(|mut table| table.resumed = true);
    });
    let first_move = asked.first_move.map_or(Request::nothing(), |way| Request::from(Steer(way)).then(count_down));
    commands.queue(Request::from(SwitchMode::To(MODE)).then(first_move));
}

fn grant(wish: On<Wish>, mut play: Single<Play>, mut notices: ResMut<Notices>, mut commands: Commands) {
    match *wish {
        Wish::Again => _ = notices.report(play.again()),
        Wish::ToggleDaily if play.round.day.is_none() => {
            _ = notices.report(play.begin(daily_start(Day::today()), &NewGame::Again))
        }
        Wish::ToggleDaily => {
            let start = play.round.usual_start.as_ref().unwrap_or(&play.round.setup.start).clone();
            notices.report(play.begin(start, &NewGame::AnySeed));
        }
        Wish::ToggleHints => change_hints(&mut play, &mut notices, |hints| {
            *hints = if *hints == OverlayChoice::default() { USUAL_HINTS } else { OverlayChoice::default() };
        }),
        Wish::BringBack => play.round.left.take().into_iter().for_each(|left| play.swap_in(left)),
        Wish::ToggleRecords => {
            play.round.shows_records ^= true;
            play.clock.paused |= play.is_running();
            commands.trigger(Uncover);
        }
        // To look into a game that goes on would be a hint.
        Wish::Review if play.board.is_playing() => notices.tell("A game can be reviewed once it is over.".to_owned()),
        Wish::Review => {
            let show = if play.board.game.outcome() == Outcome::Died { ShowGame::LastChance } else { ShowGame::Replay };
            play.board.game.replay().into_iter().for_each(|replay| commands.trigger(show(Box::new(replay.clone()))));
        }
    }
}

fn drive(transport: On<Transport>, play: Single<Play>, mut commands: Commands) {
    let mut play = play.into_inner();
    let standing = play.standing();
    match *transport {
        Transport::TogglePause if !standing.is_playing => commands.trigger(Wish::Again),
        Transport::TogglePause if !standing.waits_for_key => play.table.toggle_pause(&mut play.clock, standing),
        _ => {}
    }
}

/// Escape closes the records, or else pauses, or else leaves.
fn dismiss(_: On<Dismiss>, mut play: Single<Play>, mut commands: Commands) {
    if std::mem::take(&mut play.round.shows_records) {
        return;
    }
    if play.is_running() {
        play.clock.paused = true;
    } else {
        commands.trigger(SwitchMode::Next);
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
        commands.trigger(Wish::Again);
    }
}

fn new_game(change: On<NewGame>, mut play: Single<Play>, mut settings: ResMut<Settings>, mut notices: ResMut<Notices>) {
    let mut start = play.round.setup.start.clone();
    // Food that has been seen, or is the day's, does not carry over to another board.
    if !matches!(*change, NewGame::Again) && (play.round.day.is_some() || play.board.position().moves() > 0) {
        start.seed = Seed::random();
    }
    match (notices.report(play.begin(start, &change)), &*change) {
        (Some(()), NewGame::Size(size)) => settings.play.size = *size,
        (Some(()), NewGame::Rules(rules)) => settings.play.rules = *rules,
        _ => {}
    }
}
