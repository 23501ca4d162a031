//! What each request does to the race. Any change of players or board starts it again.

use std::ops::RangeInclusive;

use anyhow::Result;
use bevy::{ecs::system::SystemParam, prelude::*};

use super::{MODE, Race, WATCHING_SPEED};
use crate::{
    app::{
        board::{
            self,
            game::Board,
            overlays::{ShownOverlays, ToggleOverlay},
            setup::{NewGame, SetEffort, ShowGame},
            table::{Arena, Table},
            viewport::Viewport,
        },
        core::{
            clock::{ChangeSpeed, Clock, Transport},
            keys::{self, Shortcut},
            notices::Notices,
        },
    },
    playthrough::{Player, Playthrough},
    strategy,
};

pub const LANES: RangeInclusive<usize> = 2..=4;
const FIRST_RACE: usize = 3;

#[derive(Event, Clone, Debug)]
pub enum Entry {
    /// Puts the player of this name in a lane, which may be a new one.
    Enter {
        lane: usize,
        name: String,
    },
    Withdraw {
        lane: usize,
    },
}

/// Takes a lane's game to Snake mode.
#[derive(Event, Clone, Copy)]
pub struct Review(pub usize);

#[derive(Event, Clone, Copy)]
struct AskHowToSave;

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Files").key(Shortcut::new("Ctrl+S", "Say how to save a lane's game", AskHowToSave));
    let how_to_save = |_: On<AskHowToSave>, mut notices: ResMut<Notices>| {
        notices.tell("To save a game of the race, press Review over its board first.".to_owned());
    };
    let change_speed = |change: On<ChangeSpeed>, mut arena: Arena| arena.clock().change_speed(*change);
    app.add_systems(Startup, start_first_race)
        .add_observer(drive.run_if(in_state(MODE)))
        .add_observer(change_speed.run_if(in_state(MODE)))
        .add_observer(new_game.run_if(in_state(MODE)))
        .add_observer(set_effort.run_if(in_state(MODE)))
        .add_observer(toggle_overlay.run_if(in_state(MODE)))
        .add_observer(change_entry)
        .add_observer(review)
        .add_observer(how_to_save);
}

#[derive(SystemParam)]
pub struct Starter<'w, 's> {
    pub table: Single<'w, 's, (&'static mut Race, &'static mut Table, &'static mut Clock)>,
    boards: Query<'w, 's, &'static Board>,
    pub notices: ResMut<'w, Notices>,
    pub commands: Commands<'w, 's>,
}

impl Starter<'_, '_> {
    pub fn players(&self) -> Vec<Player> {
        self.boards.iter_many(&self.table.0.lanes).map(|board| board.game.player().clone()).collect()
    }

    pub fn start(&mut self, players: Vec<Player>, change: &NewGame) {
        let had_human = self.players().iter().any(Player::is_human);
        let (race, table, clock) = &mut *self.table;
        let Some(game) = self.notices.report(race.setup.start.change(change)) else { return };
        let speed = match (had_human, players.iter().any(Player::is_human)) {
            (false, true) => race.setup.playing_speed,
            (true, false) => WATCHING_SPEED,
            _ => clock.speed,
        };
        (**table, **clock) = (Table::default(), Clock::new(speed));
        race.lanes.drain(..).for_each(|lane| self.commands.entity(lane).despawn());
        for (lane, player) in players.into_iter().enumerate() {
            let game = Playthrough::recorded(game.clone(), race.setup.at_effort(player));
            let board =
                self.commands.spawn(board::board(MODE, game, race.overlays)).insert(Viewport::in_lane(lane)).id();
            race.lanes.push(board);
        }
    }
}

/// The strategy that the window opened with, such as a bot, is the one that its user wants to see tried.
fn start_first_race(mut starter: Starter) {
    let setup = &starter.table.0.setup;
    let rivals = [strategy::DEFAULT, "scout", "wander"].into_iter().filter(|&name| name != setup.player.name());
    let chosen = Some(setup.player.clone()).filter(|player| !player.is_human());
    let players = chosen.into_iter().chain(rivals.flat_map(|name| setup.player_named(name))).take(FIRST_RACE).collect();
    starter.start(players, &NewGame::Again);
}

fn new_game(change: On<NewGame>, mut starter: Starter) {
    starter.start(starter.players(), &change);
}

fn set_effort(effort: On<SetEffort>, mut starter: Starter) {
    starter.table.0.setup.effort = effort.0;
    starter.start(starter.players(), &NewGame::Again);
}

fn change_entry(entry: On<Entry>, mut starter: Starter) {
    let changed = with_entry(starter.players(), &entry, &starter.table.0);
    if let Some(players) = starter.notices.report(changed).flatten() {
        starter.start(players, &NewGame::Again);
    }
}

/// `None` if that would make no race.
fn with_entry(mut players: Vec<Player>, entry: &Entry, race: &Race) -> Result<Option<Vec<Player>>> {
    let (lane, newcomer) = match entry {
        Entry::Enter { lane, name } => (*lane, Some(race.setup.player_named(name)?)),
        Entry::Withdraw { lane } => (*lane, None),
    };
    players.splice(lane.min(players.len())..(lane + 1).min(players.len()), newcomer);
    Ok(can_race(&players).then_some(players))
}

pub fn can_race(players: &[Player]) -> bool {
    LANES.contains(&players.len()) && players.iter().filter(|player| player.is_human()).count() <= 1
}

fn drive(transport: On<Transport>, mut arena: Arena, mut commands: Commands) {
    let standing = arena.standing();
    let (table, clock, _) = &mut *arena.table;
    match *transport {
        Transport::TogglePause if !standing.is_playing => commands.trigger(NewGame::AnySeed),
        Transport::TogglePause => table.toggle_pause(clock, standing),
        Transport::Step => table.step(clock),
        Transport::StepBack | Transport::Seek(_) => {}
    }
}

fn toggle_overlay(toggled: On<ToggleOverlay>, mut race: Single<&mut Race>, mut boards: Query<&mut ShownOverlays>) {
    let is_on = !race.overlays.has(toggled.0);
    race.overlays.set(toggled.0, is_on);
    let mut lanes = boards.iter_many_mut(&race.lanes);
    while let Some(mut shown) = lanes.fetch_next() {
        shown.choice = race.overlays;
    }
}

fn review(review: On<Review>, race: Single<&Race>, boards: Query<&Board>, mut commands: Commands) {
    if let Some(replay) = boards.iter_many(race.lanes.get(review.0)).find_map(|board| board.game.replay()) {
        commands.trigger(ShowGame::Replay(Box::new(replay.clone())));
    }
}
