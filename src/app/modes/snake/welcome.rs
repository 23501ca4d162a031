//! The first screen: a card that offers a game, while the AI plays beside it.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};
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
    ui::{
        stage::{self, AsideSize},
        widgets::leading_button_ui,
    },
};

const SIZE: AsideSize =
    AsideSize { width: 290.0, share: 0.5, least_width: 250.0, least_height: HEIGHT + 24.0, height_share: 0.5 };
const HEIGHT: f32 = 130.0;

/// Nobody has asked for the game beside it, so that is silent.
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

/// It stands beside the board, since it invites the user to watch that.
pub fn welcome_ui(ui: &mut Ui, is_handheld: bool, palette: &Palette, requests: &mut Requests) {
    stage::sized_aside_ui(ui, SIZE, |ui| {
        let has_words = ui.available_height() > 2.5 * HEIGHT;
        ui.add_space(((ui.available_height() - if has_words { 1.9 } else { 1.0 } * HEIGHT) / 2.0).max(2.0));
        if has_words {
            ui.vertical_centered(|ui| {
                ui.heading(tr!("Can you fill the board?"));
                ui.weak(tr!("The AI beside this card can, and says above the board why it makes each move."));
            });
            ui.add_space(10.0);
        }
        ui.vertical_centered_justified(|ui| {
            if leading_button_ui(ui, tr!("▶  Play Snake"), 26.0, palette).on_hover_text(PLAY.tooltip()).clicked() {
                requests.send(PLAY.event);
            }
            if !is_handheld {
                ui.label(RichText::new(tr!("or press any arrow key")).weak());
            }
            ui.add_space(2.0);
            if ui
                .button(tr!("Watch the AI, and see why it moves"))
                .on_hover_text(tr!("Close this card  [ Escape ]"))
                .clicked()
            {
                requests.send(Dismiss);
            }
        });
    });
}
