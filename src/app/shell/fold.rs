//! Whether the side panel is out. It folds away, and in a small window it is a drawer.

use bevy::prelude::*;

use crate::app::core::{keys::Shortcut, settings::Settings};

/// In a narrower window it starts folded, so that the board has most of the room.
const LEAST_WIDE_WINDOW: f32 = 1000.0;
/// In a narrower one it opens over the board, and not beside it.
const LEAST_WIDTH_TO_DOCK: f32 = 700.0;

#[derive(Event, Clone, Copy)]
pub struct Fold;

pub const FOLD: Shortcut<Fold> = Shortcut::new("F9 Ctrl+B", "Show or hide the side panel", Fold);

pub fn plugin(app: &mut App) {
    app.init_resource::<SidePanel>().add_observer(fold);
}

#[derive(Resource, Default)]
pub struct SidePanel {
    pub window_width: f32,
    /// In a narrow window. In a wide one the settings say.
    is_drawn_out: bool,
}

impl SidePanel {
    pub fn is_open(&self, settings: &Settings) -> bool {
        if self.window_width >= LEAST_WIDE_WINDOW { !settings.preferences.side_panel_folded } else { self.is_drawn_out }
    }

    pub fn covers_board(&self) -> bool {
        self.is_drawn_out && self.is_drawer()
    }

    pub fn is_drawer(&self) -> bool {
        self.window_width < LEAST_WIDTH_TO_DOCK
    }
}

fn fold(_: On<Fold>, mut panel: ResMut<SidePanel>, mut settings: ResMut<Settings>) {
    if panel.window_width >= LEAST_WIDE_WINDOW {
        settings.preferences.side_panel_folded ^= true;
    } else {
        panel.is_drawn_out ^= true;
    }
}
