//! The theme and the widgets, which know no mode.

pub mod alerts;
pub mod cards;
pub mod double_click;
pub mod fields;
pub mod focus;
pub mod fonts;
pub mod frontier;
pub mod line_breaks;
pub mod plots;
pub mod slots;
pub mod stage;
pub mod theme;
pub mod timeline;
pub mod touch;
pub mod transport;
pub mod widgets;

use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    app.init_resource::<slots::Slots>()
        .init_resource::<fonts::SearchedLetters>()
        .init_resource::<fields::FieldFaults>();
}
