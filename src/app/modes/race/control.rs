//! What each request does to the race. Any change of players or board starts it again.

use std::ops::RangeInclusive;

use anyhow::Result;
use bevy::{ecs::system::SystemParam, prelude::*};
use itertools::Itertools;
use tailchaser_snake::{
    playthrough::{Player, Playthrough, Speed},
    race::{Goal, Handicap},
    strategy::{self, Entry},
};

use super::{MODE, Race};
use crate::app::{
    board::{
        self,
        game::{Board, Lane},
        group::{ActiveGroup, BoardGroup},
        history::{BringBack, History, SHORT_GAME},
        overlays::{ShownOverlays, ToggleOverlay},
        setup::{self, NewGame, ProgramsLoaded, SetEffort, ShowGame},
        viewport::Viewport,
    },
    core::{
        activity::Activity,
        clock::{ChangeSpeed, Clock, Transport},
        frame::FrameSystems,
        keys::{self, Dismiss, Shortcut},
        notices::Notices,
        question::Interrupt,
    },
};

pub const LANES: RangeInclusive<usize> = 2..=4;
const FIRST_RACE: usize = 3;
/// The results wait this long, so that the finish is seen first.
pub const RESULTS_DELAY_SECONDS: f32 = 0.8;
/// Once a human is out of the race, the others finish it at this speed, or the maximum if they are to fill the board.
const FINISHING_SPEED: Speed = Speed::PerSecond(250.0);

#[derive(Clone)]
pub struct Entrant {
    pub player: Player,
    pub handicap: Handicap,
}

impl Entrant {
    pub fn of(board: &Board) -> Self {
        Self { player: board.game.player().clone(), handicap: board.lane.map_or(Handicap::NONE, |lane| lane.handicap) }
    }
}

impl From<Player> for Entrant {
    fn from(player: Player) -> Self {
        Self { player, handicap: Handicap::NONE }
    }
}

/// Changes who is in a lane. The lane after the last is a new one.
#[derive(Event, Clone, Debug)]
pub enum ChangeLane {
    Enter { lane: usize, name: String },
    HoldBack { lane: usize, handicap: Handicap },
    Withdraw { lane: usize },
}

#[derive(Event, Clone, Copy)]
pub struct SetGoal(pub Goal);

#[derive(Event, Clone, Copy)]
pub struct CloseResults;

/// Takes a lane's game to Watch mode.
#[derive(Event, Clone, Copy)]
pub struct Review(pub usize);

#[derive(Event, Clone, Copy)]
struct AskHowToSave;

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, msgid!("Files")).key(Shortcut::new(
        "Ctrl+S",
        msgid!("Show how to save one of the games"),
        AskHowToSave,
    ));
    let how_to_save = |_: On<AskHowToSave>, mut notices: ResMut<Notices>| {
        notices.tell(tr!("To save a game of the race, press Review over its board first.").to_owned());
    };
    app.add_systems(Startup, start_first_race)
        .add_systems(Update, finish_without_human.run_if(in_state(MODE)).in_set(FrameSystems::Listen))
        .add_observer(|_: On<CloseResults>, mut race: Single<&mut Race>| {
            race.are_results_closed = race.seconds_since_end > 0.0
        })
        .add_observer(dismiss.run_if(in_state(MODE)))
        .add_observer(set_goal)
        .add_observer(drive.run_if(in_state(MODE)))
        .add_observer(change_speed.run_if(in_state(MODE)))
        .add_observer(new_game.run_if(in_state(MODE)))
        .add_observer(set_effort.run_if(in_state(MODE)))
        .add_observer(toggle_overlay.run_if(in_state(MODE)))
        .add_observer(change_lane)
        .add_observer(take_programs)
        .add_observer(review)
        .add_observer(bring_back)
        .add_observer(how_to_save);
}

#[derive(SystemParam)]
pub struct RaceControl<'w, 's> {
    pub group: Single<'w, 's, (&'static mut Race, &'static mut BoardGroup, &'static mut Clock)>,
    history: Single<'w, 's, &'static mut History, With<Race>>,
    boards: Query<'w, 's, &'static Board>,
    pub notices: ResMut<'w, Notices>,
    pub commands: Commands<'w, 's>,
}

impl RaceControl<'_, '_> {
    pub fn entrants(&self) -> Vec<Entrant> {
        self.boards.iter_many(&self.group.0.lanes).map(Entrant::of).collect()
    }

    pub fn start(&mut self, entrants: Vec<Entrant>, change: &NewGame) {
        let (race, group, clock) = &mut *self.group;
        let Some(game) = self.notices.report(race.setup.start.change(change)) else { return };
        (**group, **clock) = (BoardGroup::default(), Clock::new(*race.speed_for(&entrants)));
        (race.seconds_since_end, race.are_results_closed) = (0.0, false);
        let games = self.boards.iter_many(&race.lanes).filter_map(|board| board.game.replay());
        games.filter(|game| game.move_count() > SHORT_GAME).for_each(|game| _ = self.history.keep(game, false));
        race.lanes.drain(..).for_each(|lane| self.commands.entity(lane).despawn());
        for (lane, Entrant { player, handicap }) in entrants.into_iter().enumerate() {
            let mut board = Board::new(Playthrough::recorded(game.clone(), race.setup.at_effort(player)));
            board.lane = Some(Lane { goal: race.goal, handicap, ticks: 0, seconds: 0.0 });
            let own =
                (Viewport::in_lane(lane), ShownOverlays { hints: race.overlays, ..ShownOverlays::new(race.overlays) });
            let board = self.commands.spawn(board::board(MODE, board, race.overlays)).insert(own).id();
            race.lanes.push(board);
        }
    }
}

impl Race {
    pub fn speed_for(&mut self, entrants: &[Entrant]) -> &mut Speed {
        let has_human = entrants.iter().any(|entrant| entrant.player.is_human());
        if has_human { &mut self.playing_speed } else { &mut self.watching_speed }
    }
}

fn change_speed(change: On<ChangeSpeed>, mut control: RaceControl) {
    let entrants = control.entrants();
    let (race, _, clock) = &mut *control.group;
    clock.speed = *race.speed_for(&entrants);
    clock.change_speed(*change);
    *race.speed_for(&entrants) = clock.speed;
}

fn finish_without_human(
    time: Res<Time>,
    mut race: Single<&mut Race>,
    mut active: ActiveGroup,
    mut activity: ResMut<Activity>,
) {
    let play_state = active.play_state();
    let has_human = active.boards.iter().any(|(_, board, _)| board.game.player().is_human());
    if has_human && !play_state.is_steered && race.seconds_since_end < RESULTS_DELAY_SECONDS {
        race.seconds_since_end += time.delta_secs();
        activity.moves_if(true);
        if race.seconds_since_end >= RESULTS_DELAY_SECONDS {
            let is_hurried = race.goal == Goal::FULL_BOARD || active.clock().speed == Speed::Max;
            active.clock().speed = if is_hurried { Speed::Max } else { FINISHING_SPEED };
        }
    }
}

fn dismiss(_: On<Dismiss>, mut commands: Commands) {
    commands.trigger(CloseResults);
    commands.trigger(Interrupt);
}

fn set_goal(goal: On<SetGoal>, mut control: RaceControl) {
    let race = &mut control.group.0;
    (race.goal, race.is_goal_chosen) = (goal.0, true);
    control.start(control.entrants(), &NewGame::Again);
}

/// The strategies that the window opened with, such as programs, are those that its user wants to see tried.
fn start_first_race(mut control: RaceControl) {
    let setup = &control.group.0.setup;
    let own = [setup.player.name()].into_iter().chain(setup.own_strategies().map(Entry::name));
    let lanes = setup.own_strategies().count().clamp(FIRST_RACE, *LANES.end());
    let names = own.chain([strategy::DEFAULT, "scout", "wander"]).unique();
    let entrants = names.flat_map(|name| setup.player_named(name)).take(lanes).map(Entrant::from).collect();
    control.start(entrants, &NewGame::Again);
}

/// A race with an old version of a program in it starts again.
fn take_programs(loaded: On<ProgramsLoaded>, mut control: RaceControl) {
    let mut entrants = control.entrants();
    for entry in &loaded.entries {
        control.group.0.setup.add(entry);
        entrants.iter_mut().for_each(|entrant| setup::renew(&mut entrant.player, entry));
    }
    if entrants.iter().any(|entrant| loaded.entries.iter().any(|entry| entry.name() == entrant.player.name())) {
        control.start(entrants, &NewGame::Again);
    }
}

fn new_game(change: On<NewGame>, mut control: RaceControl) {
    control.start(control.entrants(), &change);
}

fn set_effort(effort: On<SetEffort>, mut control: RaceControl) {
    control.group.0.setup.effort = effort.0;
    control.start(control.entrants(), &NewGame::Again);
}

fn change_lane(change: On<ChangeLane>, mut control: RaceControl) {
    let changed = with_change(control.entrants(), &change, &control.group.0);
    if let Some(players) = control.notices.report(changed).flatten() {
        control.start(players, &NewGame::Again);
    }
}

/// `None` if that would make no race.
fn with_change(mut entrants: Vec<Entrant>, change: &ChangeLane, race: &Race) -> Result<Option<Vec<Entrant>>> {
    let (lane, incoming) = match *change {
        ChangeLane::Enter { lane, ref name } => (lane, Some(race.setup.player_named(name)?.into())),
        ChangeLane::HoldBack { lane, handicap } => {
            (lane, entrants.get(lane).map(|same| Entrant { handicap, ..same.clone() }))
        }
        ChangeLane::Withdraw { lane } => (lane, None),
    };
    entrants.splice(lane.min(entrants.len())..(lane + 1).min(entrants.len()), incoming);
    Ok(can_race(&entrants).then_some(entrants))
}

/// A human's turns are taken at once, so a human has no handicap.
pub fn can_race(entrants: &[Entrant]) -> bool {
    let humans: Vec<_> =
        entrants.iter().filter(|entrant| entrant.player.is_human()).map(|human| human.handicap).collect();
    LANES.contains(&entrants.len()) && matches!(humans[..], [] | [Handicap::NONE])
}

fn drive(transport: On<Transport>, mut active: ActiveGroup, mut commands: Commands) {
    let play_state = active.play_state();
    let is_out = !play_state.is_steered && active.boards.iter().any(|(_, board, _)| board.game.player().is_human());
    let (group, clock, _) = &mut *active.group;
    match *transport {
        Transport::TogglePause if !play_state.is_playing => commands.trigger(NewGame::AnySeed),
        // Whoever presses on after their crash wants the result.
        Transport::TogglePause if is_out && group.failure.is_none() => {
            (clock.speed, clock.paused) = (Speed::Max, false)
        }
        Transport::TogglePause => group.toggle_pause(clock, play_state),
        Transport::Step if !play_state.is_steered => group.step(clock),
        Transport::Step | Transport::StepBack | Transport::Seek(_) => {}
    }
}

fn toggle_overlay(toggled: On<ToggleOverlay>, mut race: Single<&mut Race>, mut boards: Query<&mut ShownOverlays>) {
    race.overlays.toggle(toggled.0);
    let mut lanes = boards.iter_many_mut(&race.lanes);
    while let Some(mut shown) = lanes.fetch_next() {
        (shown.choice, shown.hints) = (race.overlays, race.overlays);
    }
}

/// A lane cannot race again alone, so its game opens as a replay.
fn bring_back(asked: On<BringBack>, history: Single<&History, With<Race>>, mut commands: Commands) {
    if let Some(game) = history.get(asked.1).filter(|_| asked.0 == MODE) {
        commands.trigger(ShowGame::Replay(Box::new(game.replay.clone())));
    }
}

fn review(review: On<Review>, race: Single<&Race>, boards: Query<&Board>, mut commands: Commands) {
    if let Some(replay) = boards.iter_many(race.lanes.get(review.0)).find_map(|board| board.game.replay()) {
        commands.trigger(ShowGame::Replay(Box::new(replay.clone())));
    }
}
