//! Race mode: two to four players on one board and seed, side by side.

pub mod control;
mod lanes;
mod links;
mod plot;
mod side;
mod status;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    app::{
        board::{
            self,
            game::Board,
            setup::Setup,
            steering::Steering,
            table::{Live, Standing, Table},
        },
        core::{
            clock::{self, Clock},
            keys,
            mode::{self, BelongsTo, Mode},
        },
        ui::slots::{self, Slot},
    },
    playthrough::{Playthrough, Speed},
    scene::OverlayChoice,
};

pub const MODE: Mode = Mode("Race");

const WATCHING_SPEED: Speed = Speed::PerSecond(120.0);

pub fn plugin(app: &mut App) {
    mode::add(app, MODE);
    clock::bind(keys::bind(app, MODE, "Playing"));
    let race = Race { setup: app.world().resource::<Setup>().clone(), overlays: default(), lanes: Vec::new() };
    let table = board::table(app, MODE, WATCHING_SPEED);
    app.world_mut().spawn((BelongsTo(MODE), table, Live, race));
    app.add_plugins((control::plugin, links::plugin));

    slots::fill_status(app, MODE, status::status);
    slots::fill(app, MODE, Slot::Side, side::side_ui);
    slots::fill(app, MODE, Slot::Stage, lanes::stage_ui);
    slots::fill(app, MODE, Slot::Bar, side::bar_ui);
    slots::fill(app, MODE, Slot::Menu("View"), side::view_ui);
    slots::fill(app, MODE, Slot::Menu("File"), side::file_ui);
}

/// On the table.
#[derive(Component)]
pub struct Race {
    pub setup: Setup,
    pub overlays: OverlayChoice,
    /// Their boards.
    pub lanes: Vec<Entity>,
}

/// The race, for those that only look.
#[derive(SystemParam)]
pub struct Track<'w, 's> {
    table: Single<'w, 's, (&'static Race, &'static Table, &'static Clock)>,
    boards: Query<'w, 's, (&'static Board, &'static Steering)>,
}

impl Track<'_, '_> {
    pub fn race(&self) -> &Race {
        self.table.0
    }

    pub fn clock(&self) -> &Clock {
        self.table.2
    }

    /// In the order of their lanes.
    pub fn games(&self) -> Vec<&Playthrough> {
        self.boards.iter_many(&self.race().lanes).map(|(board, _)| &board.game).collect()
    }

    pub fn standing(&self) -> Standing {
        Standing::of(self.table.1, self.clock(), self.boards.iter_many(&self.race().lanes))
    }

    /// There is one keyboard, so there is room for one human.
    pub fn has_human(&self) -> bool {
        self.games().iter().any(|game| game.player().is_human())
    }
}
