//! The whole window, from the outside in: side panel, status strip, bar, and the stage that is left.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{bar, question, sheets, side, strip};
use crate::{
    app::{
        core::{keys::KeyOwner, settings::Settings},
        files::prompt,
        ui::{
            focus, fonts,
            slots::{self, Slot},
            theme,
        },
    },
    scene::Palette,
};

/// egui may run this twice for one frame, which is why panels change no game.
pub fn window_ui(context: &egui::Context, world: &mut World) {
    let palette = world.resource::<Settings>().palette();
    let themed =
        context.data_mut(|data| data.get_temp_mut_or_default::<Option<Palette>>(egui::Id::NULL).replace(palette));
    if themed != Some(palette) {
        theme::install(context, &palette);
    }
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let ui = &mut Ui::new(context.clone(), "window".into(), builder);

    side::side_ui(ui, world);
    strip::strip_ui(ui, world);
    bar::bar_ui(ui, world);
    slots::show(ui, world, Slot::Stage);
    sheets::sheet_ui(ui, world);
    let is_asking = slots::run(ui, world, prompt::prompt_ui).or(slots::run(ui, world, question::question_ui).flatten());
    world.insert_resource(if is_asking.is_some() { KeyOwner::Panel } else { focus::settle(context) });
    fonts::seek_missing(context, world);
}
