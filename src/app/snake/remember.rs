//! What Snake mode keeps in the settings.

use bevy::prelude::*;

use super::SnakeMode;
use crate::{
    app::{action::Action, intent::Intent, settings::Settings},
    strategy::bot,
};

impl SnakeMode {
    /// Keeps what `intent`, which has been applied, has chosen.
    pub fn note_choice(&self, intent: &Intent, settings: &mut Settings) {
        let (player, speed) = (&self.setup.player, self.arena.clock.speed);
        match *intent {
            Intent::Choose(_) | Intent::Act(Action::PlayByHand) if player.name() != bot::NAME => {
                player.name().clone_into(&mut settings.strategy);
            }
            Intent::SetSize(size) => settings.size = size,
            Intent::SetEffort(effort) => settings.effort = effort,
            Intent::SetSpeed(_) | Intent::Act(Action::Faster | Action::Slower) if self.wave.is_none() => {
                *(if player.is_human() { &mut settings.playing_speed } else { &mut settings.watching_speed }) = speed;
            }
            Intent::Act(Action::Toggle(overlay)) => {
                *overlay.flag(&mut settings.overlays) = *overlay.flag(&mut { self.overlays });
            }
            _ => {}
        }
    }

    pub fn best_score(&self, settings: &Settings) -> Option<usize> {
        settings.best_scores.get(&self.board_key).copied()
    }
}

pub(super) fn keep_best_score(snake: Res<SnakeMode>, mut settings: ResMut<Settings>) {
    let length = snake.present().position().length();
    if snake.unaided && length > snake.best_score(&settings).unwrap_or(2) {
        settings.best_scores.insert(snake.board_key.clone(), length);
    }
}
