//! What lasts between runs.

mod file;

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) use self::file::SettingsFile;
use super::{FrameSystems, notices::Notices};
use crate::{
    game,
    grid::{Grid, Size},
    playthrough::Speed,
    scene::{OverlayChoice, Theme},
    strategy::{self, Effort},
};

/// Changes come in bursts, as when a window is resized, so saving waits this long for the last.
const QUIET_SECONDS: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, save_when_quiet.in_set(FrameSystems::Show))
        .add_systems(Last, save_on_exit.after(bevy::window::ExitSystems));
}

/// Only what the user chooses in the window lands here. A flag, a replay or a lesson leaves no trace.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    #[serde(with = "board_size")]
    pub size: Size,
    pub strategy: String,
    pub effort: Effort,
    pub watching_speed: Speed,
    pub playing_speed: Speed,
    pub window_size: [u16; 2],
    pub preferences: Preferences,
    pub overlays: OverlayChoice,
    /// The greatest length that a human reached unaided, by [`board_key`].
    pub best_scores: BTreeMap<String, usize>,
}

/// What the settings window offers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    pub palette: Theme,
    pub ui_scale_percent: u16,
    pub full_screen: bool,
    pub speed_rises_with_length: bool,
    pub countdown: bool,
}

impl Preferences {
    pub const UI_SCALES: RangeInclusive<u16> = 50..=300;

    pub fn ui_scale(self) -> f32 {
        f32::from(self.ui_scale_percent.clamp(*Self::UI_SCALES.start(), *Self::UI_SCALES.end())) / 100.0
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            palette: Theme::Dark,
            ui_scale_percent: 100,
            full_screen: false,
            speed_rises_with_length: false,
            countdown: true,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: game::USUAL_SIZE,
            strategy: strategy::DEFAULT.to_owned(),
            effort: Effort::default(),
            watching_speed: Speed::PerSecond(20.0),
            playing_speed: Speed::PerSecond(8.0),
            window_size: [1280, 900],
            preferences: Preferences::default(),
            overlays: OverlayChoice { route: true, ..OverlayChoice::default() },
            best_scores: BTreeMap::new(),
        }
    }
}

/// Names a board by its size and, if it has walls, their FNV-1a hash. It is stored, so it may never change.
pub(super) fn board_key(grid: &Grid) -> String {
    let hash = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    match grid.walls().next() {
        None => grid.size().to_string(),
        Some(_) => {
            let bytes = grid.walls().flat_map(|wall| [wall.row as u8, wall.column as u8]);
            format!("{}-{:08x}", grid.size(), bytes.fold(0x811c_9dc5, hash))
        }
    }
}

mod board_size {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::{Size, game};

    pub fn serialize<S: Serializer>(size: &Size, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(size)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Size, D::Error> {
        game::parse_size(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

fn save_when_quiet(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    mut file: ResMut<SettingsFile>,
    mut notices: ResMut<Notices>,
    mut latest: Local<(Settings, f32)>,
) {
    if latest.0 != *settings {
        *latest = (settings.clone(), time.elapsed_secs());
    } else if time.elapsed_secs() - latest.1 >= QUIET_SECONDS
        && let Err(error) = file.save(&settings)
    {
        notices.failure(&error);
    }
}

fn save_on_exit(mut exits: MessageReader<AppExit>, settings: Res<Settings>, mut file: ResMut<SettingsFile>) {
    if exits.read().count() > 0
        && let Err(error) = file.save(&settings)
    {
        error!("{error:#}");
    }
}
