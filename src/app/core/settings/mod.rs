//! What lasts between runs.

mod file;

use std::{
    collections::BTreeMap,
    ops::{Not, RangeInclusive},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tailchaser_grid::{Grid, Size};
use tailchaser_render::scene::{OverlayChoice, Palette, Theme};
use tailchaser_snake::{
    game::{self, Rules},
    playthrough::Speed,
    strategy::{self, Effort},
};

use self::file::SettingsFile;
use super::{job, notices, requests::Requests};
use crate::app::platform::{self, Platform};

pub fn plugin(app: &mut App) {
    job::autosave(app, msgid!("Cannot save the settings"), |world| {
        world.resource_scope(|world, mut file: Mut<SettingsFile>| file.changes(world.resource()))
    });
    app.add_observer(|asked: On<SetPreferences>, mut settings: ResMut<Settings>| {
        settings.preferences = asked.0.clone()
    });
}

/// Reads the settings into the app, and has the user told if that went wrong.
pub fn load(app: &mut App, platform: &Platform) -> Settings {
    let (file, settings, warning) = SettingsFile::load(platform.settings.clone());
    app.insert_resource(file).insert_resource(settings.clone());
    if let Some(warning) = warning {
        app.world_mut().get_resource_or_init::<Requests>().send(notices::failure(warning));
    }
    settings
}

#[derive(Event, Clone)]
pub struct SetPreferences(pub Preferences);

/// Only what the user chooses in the window lands here. A flag, a replay or a lesson changes none of it.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(with = "board_size")]
    pub size: Size,
    #[serde(skip_serializing_if = "Rules::is_classic")]
    pub rules: Rules,
    pub strategy: String,
    pub effort: Effort,
    pub watching_speed: Speed,
    pub playing_speed: Speed,
    pub window_size: [u16; 2],
    pub preferences: Preferences,
    pub overlays: OverlayChoice,
    #[serde(skip_serializing_if = "is_usual")]
    pub play: PlayBoard,
    /// Best lengths that have no speed or replay, by [`board_key`]. They are read, and never added to.
    pub best_scores: BTreeMap<String, usize>,
    /// By name. As a table, it takes in what another window has done.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub lessons_done: BTreeMap<String, bool>,
    /// By the key of the code that answers each.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub exercises_done: BTreeMap<String, bool>,
    /// The key of the code in the editor, while that is open.
    pub open_code: Option<String>,
}

/// The board of Play mode.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayBoard {
    #[serde(with = "board_size")]
    pub size: Size,
    pub rules: Rules,
}

impl PlayBoard {
    pub const USUAL: Self = Self { size: Size::clamped(17, 15), rules: Rules::CLASSIC };
}

impl Default for PlayBoard {
    fn default() -> Self {
        Self::USUAL
    }
}

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What the settings window offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// A language's code. With none, or one that this release lacks, it goes by the system.
    pub language: Option<String>,
    pub palette: Theme,
    pub ui_scale_percent: u16,
    pub full_screen: bool,
    pub speed_rises_with_length: bool,
    pub countdown: bool,
    /// `None` goes by the system.
    pub reduce_motion: Option<bool>,
    pub volume_percent: Option<u8>,
    #[serde(skip_serializing_if = "Not::not")]
    pub muted: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub side_panel_folded: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub shows_all_options: bool,
    /// For a system whose own dialog is broken.
    #[serde(skip_serializing_if = "Not::not")]
    pub plain_file_prompt: bool,
    /// Where pictures and clips go, if not to the usual place.
    pub capture_folder: Option<String>,
}

impl Preferences {
    pub const UI_SCALES: RangeInclusive<u16> = 50..=300;
    pub const USUAL_VOLUME_PERCENT: u8 = 70;

    pub fn is_calm(&self) -> bool {
        self.reduce_motion.unwrap_or_else(platform::prefers_calm)
    }

    /// What samples are multiplied by. The square of the percentage rises about evenly to the ear.
    pub fn volume(&self) -> f32 {
        let percent = if self.muted { 0 } else { self.volume_percent.unwrap_or(Self::USUAL_VOLUME_PERCENT).min(100) };
        (f32::from(percent) / 100.0).powi(2)
    }

    pub fn ui_scale(&self) -> f32 {
        f32::from(self.ui_scale_percent.clamp(*Self::UI_SCALES.start(), *Self::UI_SCALES.end())) / 100.0
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: None,
            palette: Theme::Dark,
            ui_scale_percent: 100,
            full_screen: false,
            speed_rises_with_length: false,
            countdown: true,
            reduce_motion: None,
            volume_percent: None,
            muted: false,
            side_panel_folded: false,
            shows_all_options: false,
            plain_file_prompt: false,
            capture_folder: None,
        }
    }
}

impl Settings {
    pub fn palette(&self) -> Palette {
        self.preferences.palette.palette()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: game::USUAL_SIZE,
            rules: Rules::CLASSIC,
            play: PlayBoard::USUAL,
            strategy: strategy::DEFAULT.to_owned(),
            effort: Effort::default(),
            watching_speed: Speed::PerSecond(20.0),
            playing_speed: Speed::PerSecond(8.0),
            window_size: [1280, 900],
            preferences: Preferences::default(),
            overlays: OverlayChoice::USUAL,
            best_scores: BTreeMap::new(),
            lessons_done: BTreeMap::new(),
            exercises_done: BTreeMap::new(),
            open_code: None,
        }
    }
}

/// Names a board by its size and, if it has walls, their FNV-1a hash. It is stored, so it may never change.
pub fn board_key(grid: &Grid) -> String {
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
