//! Race mode: two to four players on one board and seed, side by side.

pub mod challenge;
pub mod control;
mod lanes;
mod links;
mod plot;
mod results;
mod side;
mod status;

use bevy::{ecs::system::SystemParam, prelude::*};
use tailchaser_render::scene::OverlayChoice;
use tailchaser_snake::{
    playthrough::Speed,
    race::{self, Goal, Placing},
};

use self::control::Entrant;
use crate::app::{
    board::{
        self,
        game::Board,
        group::{BoardGroup, Live, PlayState},
        setup::Setup,
        steering::Steering,
    },
    capture::{
        boards::{Boards, Reruns},
        capturable::Capturable,
    },
    core::{
        clock::{self, Clock},
        keys,
        mode::{self, BelongsTo, Mode},
    },
    ui::slots::{self, Slot},
};

pub const MODE: Mode = Mode(msgid!("Race"));

const WATCHING_SPEED: Speed = Speed::PerSecond(30.0);

pub fn plugin(app: &mut App) {
    mode::add(app, MODE);
    clock::bind(keys::bind(app, MODE, msgid!("Playing")));
    let setup = app.world().resource::<Setup>().clone();
    let source = (Capturable::new(&Boards), Reruns(setup.catalog.clone()));
    let race = Race {
        playing_speed: setup.playing_speed,
        watching_speed: WATCHING_SPEED,
        setup,
        goal: Goal::foods(50),
        is_goal_chosen: false,
        overlays: default(),
        lanes: Vec::new(),
        seconds_since_end: 0.0,
        are_results_closed: false,
    };
    let group = board::group(app, MODE, WATCHING_SPEED);
    app.world_mut().spawn((BelongsTo(MODE), group, Live, race, source));
    app.add_plugins((control::plugin, challenge::plugin, links::plugin));

    slots::fill_status(app, MODE, status::status);
    slots::fill(app, MODE, Slot::Side, side::side_ui);
    slots::fill(app, MODE, Slot::Stage, lanes::stage_ui);
    slots::fill(app, MODE, Slot::Bar, side::bar_ui);
    slots::fill(app, MODE, Slot::Menu(msgid!("View")), board::controls::view_ui);
    slots::fill(app, MODE, Slot::Menu(msgid!("File")), side::file_ui);
}

/// On the group.
#[derive(Component)]
pub struct Race {
    pub setup: Setup,
    pub goal: Goal,
    /// Whether the user or a link named it.
    pub is_goal_chosen: bool,
    /// With a human in it, and without.
    pub playing_speed: Speed,
    pub watching_speed: Speed,
    pub overlays: OverlayChoice,
    /// Their boards.
    pub lanes: Vec<Entity>,
    pub seconds_since_end: f32,
    pub are_results_closed: bool,
}

/// The race, for those that only look.
#[derive(SystemParam)]
pub struct RaceView<'w, 's> {
    group: Single<'w, 's, (&'static Race, &'static BoardGroup, &'static Clock)>,
    boards: Query<'w, 's, (&'static Board, &'static Steering)>,
}

impl RaceView<'_, '_> {
    pub fn race(&self) -> &Race {
        self.group.0
    }

    pub fn clock(&self) -> &Clock {
        self.group.2
    }

    /// In the order of their lanes.
    pub fn boards(&self) -> Vec<&Board> {
        self.boards.iter_many(&self.race().lanes).map(|(board, _)| board).collect()
    }

    pub fn entrants(&self) -> Vec<Entrant> {
        self.boards().into_iter().map(Entrant::of).collect()
    }

    pub fn placings(&self) -> Vec<Placing> {
        race::placings(self.boards().into_iter().filter_map(|board| Some((board.game.replay()?, board.lane?.handicap))))
    }

    pub fn play_state(&self) -> PlayState {
        PlayState::of(self.group.1, self.clock(), self.boards.iter_many(&self.race().lanes))
    }

    /// There is one keyboard, so there is room for one human.
    pub fn human_lane(&self) -> Option<usize> {
        self.boards().iter().position(|board| board.game.player().is_human())
    }
}
