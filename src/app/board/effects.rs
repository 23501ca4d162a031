//! Starts an effect for each event of a game, and ages it.

use bevy::prelude::*;
use tailchaser_render::scene::{Effect, EffectKind};

use super::{
    game::{Board, GameEvent, GameEventKind},
    group::ActiveClock,
    overlays::Pace,
};
use crate::app::core::{activity::Activity, frame::FrameSystems, mode::Active, settings::Settings};

/// A move's event comes as its glide begins, and the head reaches the food at about this share of it.
const BITE: f64 = 0.5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (age, start_effects).chain().in_set(FrameSystems::Show));
}

/// It changes in each frame in which any is on show.
#[derive(Component, Default, Deref)]
pub(crate) struct Effects {
    #[deref]
    playing: Vec<Effect>,
    /// The moves made by the last, so that none outlives a restart or a rewind.
    moves: u64,
}

fn age(time: Res<Time>, mut boards: Query<(&Board, &mut Effects), With<Active>>, mut activity: ResMut<Activity>) {
    for (board, mut effects) in boards.iter_mut().filter(|(_, effects)| !effects.is_empty()) {
        let is_same_game = board.position().moves() >= effects.moves;
        effects.playing.iter_mut().for_each(|effect| effect.seconds += time.delta_secs());
        effects.playing.retain(|effect| is_same_game && !effect.is_over());
        activity.moves_if(true);
    }
}

fn start_effects(
    mut events: MessageReader<GameEvent>,
    clock: ActiveClock,
    settings: Res<Settings>,
    mut boards: Query<(&Board, &mut Effects), With<Active>>,
) {
    let has_human = boards.iter().any(|(board, _)| board.is_by_hand());
    let bite = -(BITE / clock.rate()) as f32;
    for &GameEvent { board, what, head, moves } in events.read() {
        let (kind, seconds) = match what {
            _ if settings.preferences.is_calm() => continue,
            GameEventKind::Ate(_) if Pace::of(&clock) != Pace::Fast => (EffectKind::Meal, bite),
            GameEventKind::Record => (EffectKind::Record, bite),
            GameEventKind::Crashed(direction) => (EffectKind::Crash(direction), 0.0),
            GameEventKind::Won => (EffectKind::Win, 0.0),
            GameEventKind::Ate(_) | GameEventKind::Switched | GameEventKind::Turned | GameEventKind::Stalled => {
                continue;
            }
        };
        // Nobody wants confetti for those who beat them.
        if let Ok((board, mut effects)) = boards.get_mut(board)
            && (kind != EffectKind::Win || board.is_by_hand() == has_human)
        {
            effects.playing.push(Effect { kind, cell: head, seconds });
            effects.moves = moves;
        }
    }
}
