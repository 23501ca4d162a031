//! The first screen: a card that offers a game, while the AI plays behind it.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Rect, RichText, Ui};
use tailchaser_render::scene::Palette;

use super::{MODE, session::SnakeSession};
use crate::app::{
    board::{
        input::steering_key,
        setup::{PLAY, PlayByHand},
    },
    core::{
        clock::Clock,
        frame::FrameSystems,
        keys::{self, Dismiss},
        mode::Active,
        requests::Requests,
    },
    sound::Silent,
    ui::{stage, widgets::leading_button_ui},
};

const WIDTH: f32 = 290.0;

/// Nobody has asked for the game behind it, so that is silent.
#[derive(Component)]
#[require(Silent)]
pub struct Welcome;

pub fn plugin(app: &mut App) {
    keys::claim(app, take_arrow);
    app.add_systems(OnExit(MODE), close)
        .add_systems(Update, close.run_if(has_taken_charge).in_set(FrameSystems::Show))
        .add_observer(|_: On<Dismiss>, mut commands: Commands| commands.run_system_cached(close));
}

/// Whatever the user does to the game, other than to pause it, changes the session.
fn has_taken_charge(welcomed: Query<(Ref<SnakeSession>, &Clock), With<Welcome>>) -> bool {
    welcomed.iter().any(|(session, clock)| clock.paused || session.last_changed() != session.added())
}

fn close(welcomed: Query<Entity, With<Welcome>>, mut commands: Commands) {
    welcomed.iter().for_each(|snake| _ = commands.entity(snake).remove_with_requires::<Welcome>());
}

fn take_arrow(
    In(key_code): In<KeyCode>,
    welcomed: Query<&Clock, (With<Welcome>, With<Active>)>,
    mut commands: Commands,
) -> bool {
    let first_move = steering_key(key_code).filter(|_| welcomed.iter().any(|clock| !clock.paused));
    first_move.inspect(|_| commands.trigger(PlayByHand { start: None, first_move })).is_some()
}

pub fn welcome_ui(ui: &mut Ui, board: Rect, is_handheld: bool, palette: &Palette, requests: &mut Requests) {
    stage::card_over_ui(ui, "welcome", board, Align2::CENTER_CENTER, WIDTH, |ui| {
        ui.vertical_centered_justified(|ui| {
            if leading_button_ui(ui, "▶  Play Snake", 26.0, palette).on_hover_text(PLAY.tooltip()).clicked() {
                requests.send(PLAY.event);
            }
            if !is_handheld {
                ui.label(RichText::new("or press any arrow key").weak());
            }
            ui.add_space(2.0);
            if ui.button("Watch the AI, and see why it moves").on_hover_text("Close this card  [ Escape ]").clicked() {
                requests.send(Dismiss);
            }
        });
    });
}
