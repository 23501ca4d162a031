//! The bar at the foot: the mode's own controls, and the menus.

use bevy::prelude::{With, World};
use bevy_egui::egui::{
    Align, Button, Frame, Layout, Margin, Panel, Popup, RectAlign, ScrollArea, TextWrapMode, Ui, vec2,
};

use super::dialogs::{EXPORT_OPTIONS, HISTORY};
use crate::app::{
    board::history::History,
    capture,
    core::{mode::Active, requests::Requests},
    files::preview,
    ui::{
        fields::picker_height,
        focus,
        slots::{self, Slot},
        widgets::{item_ui, section_ui},
    },
};

const HEIGHT: f32 = 44.0;
/// In a narrower bar the menus are all one.
const MIN_WIDTH_FOR_MENUS: f32 = 640.0;
const CAPTURE: &str = msgid!("Capture");

pub fn bar_ui(ui: &mut Ui, world: &mut World) {
    let panel = Panel::bottom("bar").resizable(false).exact_size(HEIGHT).show_separator_line(false);
    panel.frame(Frame::new().inner_margin(Margin::symmetric(10, 2))).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if ui.available_width() >= MIN_WIDTH_FOR_MENUS {
                menu_names(world).rev().for_each(|name| menu_ui(ui, tr!(name), |ui| items_ui(ui, world, name)));
            } else {
                menu_ui(ui, tr!("More"), |ui| all_items_ui(ui, world));
            }
            ui.add_space(4.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| slots::show(ui, world, Slot::Bar));
        });
    });
}

fn menu_names(world: &World) -> impl DoubleEndedIterator<Item = &'static str> + use<> {
    slots::menu_names(world).into_iter().chain([CAPTURE])
}

/// The menus as one list.
pub fn all_items_ui(ui: &mut Ui, world: &mut World) {
    for name in menu_names(world) {
        section_ui(ui, tr!(name));
        items_ui(ui, world, name);
    }
}

fn menu_ui(ui: &mut Ui, name: &str, items: impl FnOnce(&mut Ui)) {
    let button = ui.add(Button::new(name).min_size(vec2(0.0, 28.0)));
    Popup::menu(&button).align(RectAlign::TOP_END).align_alternatives(&[]).gap(4.0).show(|ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        let height = picker_height(ui);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            items(ui);
            focus::follow(ui);
        });
    });
}

fn items_ui(ui: &mut Ui, world: &mut World, name: &'static str) {
    slots::show(ui, world, Slot::Menu(name));
    if name == "File" {
        if world.query_filtered::<&History, With<Active>>().iter(world).next().is_some() {
            item_ui(ui, tr!("History…"), HISTORY, &mut world.resource_mut::<Requests>());
        }
        slots::run(ui, world, preview::level_item_ui);
    }
    if name == CAPTURE && slots::run(ui, world, capture::panels::items_ui) == Some(true) {
        item_ui(ui, tr!("Options…"), EXPORT_OPTIONS, &mut world.resource_mut::<Requests>());
    }
}
