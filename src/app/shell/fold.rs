//! Whether the side panel is out. It folds away, and in a small window it is a drawer.

use bevy::prelude::*;

use crate::app::{
    core::{
        keys::Shortcut,
        question::{CloseDrawer, Interrupt},
        settings::Settings,
    },
    files::links::Follow,
};

/// In a narrower window it starts folded, so that the board has most of the room.
const LEAST_WIDE_WINDOW: f32 = 1000.0;
/// In a narrower one it opens over the board, and not beside it.
const LEAST_WIDTH_TO_DOCK: f32 = 700.0;
/// So it does in a narrow one that is lower than this, as a phone held sideways is.
const LEAST_HEIGHT_TO_DOCK: f32 = 480.0;

#[derive(Event, Clone, Copy)]
pub struct Fold;

pub const FOLD: Shortcut<Fold> = Shortcut::new("F9 Ctrl+B", "Show or hide the side panel", Fold);

pub fn plugin(app: &mut App) {
    app.init_resource::<SidePanel>()
        .add_observer(fold)
        .add_observer(|_: On<Follow>, mut commands: Commands| commands.trigger(CloseDrawer))
        .add_observer(|_: On<CloseDrawer>, mut panel: ResMut<SidePanel>| panel.is_drawn_out &= !panel.is_drawer());
}

#[derive(Resource, Default)]
pub struct SidePanel {
    window: Vec2,
    stage_fills_window: bool,
    /// Unless the panel is out as a rule, in which case the settings say.
    is_drawn_out: bool,
}

impl SidePanel {
    pub fn fit(&mut self, window: Vec2, stage_fills_window: bool) {
        self.is_drawn_out &= self.stage_fills_window || !stage_fills_window;
        (self.window, self.stage_fills_window) = (window, stage_fills_window);
    }

    pub fn stage_fills_window(&self) -> bool {
        self.stage_fills_window
    }

    fn is_out_as_a_rule(&self) -> bool {
        self.window.x >= LEAST_WIDE_WINDOW && !self.stage_fills_window
    }

    pub fn is_open(&self, settings: &Settings) -> bool {
        if self.is_out_as_a_rule() { !settings.preferences.side_panel_folded } else { self.is_drawn_out }
    }

    pub fn covers_board(&self) -> bool {
        self.is_drawn_out && self.is_drawer()
    }

    pub fn is_drawer(&self) -> bool {
        self.stage_fills_window
            || self.window.x < LEAST_WIDTH_TO_DOCK
            || (self.window.x < LEAST_WIDE_WINDOW && self.window.y < LEAST_HEIGHT_TO_DOCK)
    }
}

fn fold(_: On<Fold>, mut panel: ResMut<SidePanel>, mut settings: ResMut<Settings>, mut commands: Commands) {
    if panel.is_out_as_a_rule() {
        settings.preferences.side_panel_folded ^= true;
    } else {
        panel.is_drawn_out ^= true;
    }
    if panel.covers_board() {
        commands.trigger(Interrupt);
    }
}
