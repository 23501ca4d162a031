//! The window's title, which names what is on show.

use bevy::{prelude::*, window::PrimaryWindow};

use super::{FrameSystems, snake::SnakeMode};
use crate::game::Outcome;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_title.in_set(FrameSystems::Show));
}

fn set_title(mut window: Single<&mut Window, With<PrimaryWindow>>, snake: Res<SnakeMode>) {
    let game = snake.present();
    let state = match game.outcome() {
        Outcome::Unfinished if snake.arena.clock.paused => " (paused)".to_owned(),
        Outcome::Unfinished => String::new(),
        outcome => format!(" ({outcome} after {} moves)", game.position().moves()),
    };
    let title = format!("Tailchaser: {} on {}{state}", snake.setup.player.name(), game.position().size());
    if window.title != title {
        window.title = title;
    }
}
