//! The side panel, with the tabs. It folds away, and in a small window it is a drawer.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align, Area, Button, Color32, Frame, Layout, Margin, Panel, ScrollArea, Sense, Ui, UiBuilder,
};

use super::{
    bar,
    dialogs::{KEYS, SETTINGS},
};
use crate::app::{
    core::{
        keys::Shortcut,
        mode::{Mode, Modes, Reselect, SwitchMode},
        question::{CloseDrawer, Interrupt},
        requests::{Request, Requests},
        settings::Settings,
    },
    files::links::Follow,
    ui::{
        focus,
        slots::{self, Slot},
        widgets::{button_ui, named, shortcut_ui, tabs_ui},
    },
};

const WIDTH: f32 = 304.0;
const MARGIN: i8 = 12;
/// In a narrower window it starts folded, so that the board has most of the room.
const MIN_WIDE_WINDOW: f32 = 1000.0;
/// In a narrower one it opens over the board, and not beside it.
const MIN_WIDTH_TO_DOCK: f32 = 700.0;
/// So it does in a narrow one that is lower than this, as a phone held sideways is.
const MIN_HEIGHT_TO_DOCK: f32 = 480.0;

#[derive(Event, Clone, Copy)]
pub struct ToggleSidePanel;

pub const TOGGLE: Shortcut<ToggleSidePanel> =
    Shortcut::new("F9 Ctrl+B", msgid!("Show or hide the side panel"), ToggleSidePanel);

pub fn plugin(app: &mut App) {
    app.init_resource::<SidePanel>()
        .add_observer(toggle)
        .add_observer(|_: On<Follow>, mut commands: Commands| commands.trigger(CloseDrawer))
        .add_observer(|_: On<CloseDrawer>, mut panel: ResMut<SidePanel>| panel.is_opened &= !panel.is_drawer());
}

#[derive(Resource, Default)]
pub struct SidePanel {
    window: Vec2,
    stage_fills_window: bool,
    /// Whether the user has opened it. Where it is open by default, the settings say instead.
    is_opened: bool,
}

impl SidePanel {
    pub fn fit(&mut self, window: Vec2, stage_fills_window: bool) {
        self.is_opened &= self.stage_fills_window || !stage_fills_window;
        (self.window, self.stage_fills_window) = (window, stage_fills_window);
    }

    pub fn stage_fills_window(&self) -> bool {
        self.stage_fills_window
    }

    fn is_open_by_default(&self) -> bool {
        self.window.x >= MIN_WIDE_WINDOW && !self.stage_fills_window
    }

    pub fn is_open(&self, settings: &Settings) -> bool {
        if self.is_open_by_default() { !settings.preferences.side_panel_folded } else { self.is_opened }
    }

    pub fn covers_board(&self) -> bool {
        self.is_opened && self.is_drawer()
    }

    pub fn is_drawer(&self) -> bool {
        self.stage_fills_window
            || self.window.x < MIN_WIDTH_TO_DOCK
            || (self.window.x < MIN_WIDE_WINDOW && self.window.y < MIN_HEIGHT_TO_DOCK)
    }
}

fn toggle(
    _: On<ToggleSidePanel>,
    mut panel: ResMut<SidePanel>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    if panel.is_open_by_default() {
        settings.preferences.side_panel_folded ^= true;
    } else {
        panel.is_opened ^= true;
    }
    if panel.covers_board() {
        commands.trigger(Interrupt);
    }
}

pub fn side_ui(ui: &mut Ui, world: &mut World) {
    let window = ui.ctx().viewport_rect();
    let fills_window = slots::fills_window(world);
    world.resource_mut::<SidePanel>().fit(Vec2::new(window.width(), window.height()), fills_window);
    let (panel, frame) = (world.resource::<SidePanel>(), Frame::new().fill(ui.visuals().panel_fill));
    if panel.covers_board() {
        let rect = window.with_max_x(window.left() + WIDTH.min(window.width()));
        Area::new("drawer".into()).fixed_pos(rect.min).constrain(false).fade_in(false).show(ui.ctx(), |ui| {
            let beside = ui.allocate_rect(window.with_min_x(rect.right()), Sense::CLICK);
            world.resource_mut::<Requests>().send_if(beside.clicked(), ToggleSidePanel);
            ui.painter().rect_filled(beside.rect, 0.0, Color32::from_black_alpha(110));
            ui.painter().add(frame.shadow(ui.visuals().window_shadow).paint(rect));
            ui.scope_builder(UiBuilder::new().max_rect(rect), |ui| contents_ui(ui, world));
        });
    } else if panel.is_open(world.resource()) {
        Panel::left("side").resizable(false).exact_size(WIDTH).frame(frame).show(ui, |ui| contents_ui(ui, world));
    }
}

fn contents_ui(ui: &mut Ui, world: &mut World) {
    let mode = *world.resource::<State<Mode>>().get();
    let area = ScrollArea::new([ui.available_width() < WIDTH - 4.0, true]).id_salt(mode.0).auto_shrink(false);
    area.min_scrolled_height(0.0).show(ui, |ui| {
        Frame::new().inner_margin(Margin { left: MARGIN, right: 0, top: 10, bottom: 8 }).show(ui, |ui| {
            // The right margin is the scroll bar's, so that nothing moves when that comes.
            ui.set_width(WIDTH - 2.0 * f32::from(MARGIN) - 2.0);
            let clicked_tab = slots::run(ui, world, header_ui).flatten();
            slots::show(ui, world, Slot::Side);
            if world.resource::<SidePanel>().stage_fills_window() {
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| bar::all_items_ui(ui, world));
            }
            focus::follow(ui);
            // The same click ends the typing in a field, which is meant for the mode that is left.
            world.resource_mut::<Requests>().send_any(
                clicked_tab.map(|tab| if tab == mode { Reselect.into() } else { Request::from(SwitchMode::To(tab)) }),
            );
        });
    });
}

fn header_ui(
    InMut(ui): InMut<Ui>,
    modes: Res<Modes>,
    shown: Res<State<Mode>>,
    mut requests: ResMut<Requests>,
) -> Option<Mode> {
    ui.horizontal(|ui| {
        ui.label(egui::RichText::new("Tailchaser").size(20.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            named(shortcut_ui(ui, Button::new("«"), TOGGLE, &mut requests), tr!("Hide the side panel"));
            button_ui(ui, tr!("Settings"), SETTINGS, &mut requests);
            button_ui(ui, tr!("Keys"), KEYS, &mut requests);
        });
    });
    let tabs: Vec<_> = modes.iter().map(|mode| (tr!(mode.0), mode == shown.get())).collect();
    tabs_ui(ui, &tabs).map(|index| modes[index])
}

/// The button that brings a folded panel back.
pub fn open_button_ui(
    InMut(ui): InMut<Ui>,
    panel: Res<SidePanel>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    if !panel.is_open(&settings) {
        let button = Button::new("☰").min_size(egui::vec2(30.0, 30.0));
        named(shortcut_ui(ui, button, TOGGLE, &mut requests), tr!("Show the side panel"));
    }
}
