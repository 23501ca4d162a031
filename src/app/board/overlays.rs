//! What is drawn on a board besides the game. It is asked for only in frames that show a change, and through
//! `&Playthrough`, so asking cannot change a game.

use bevy::prelude::*;

use super::game::Board;
use crate::{
    app::core::{frame::FrameSystems, keys::Shortcut},
    app::platform::work,
    playthrough::Playthrough,
    scene::{AboutOverlay, Overlay, OverlayChoice, Overlays, Wavefront},
    strategy::Explanation,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, gather.in_set(FrameSystems::Show));
}

#[derive(Event, Clone, Copy)]
pub struct ToggleOverlay(pub Overlay);

pub fn shortcut(about: &AboutOverlay) -> Shortcut<ToggleOverlay> {
    Shortcut::new(about.key, about.summary, ToggleOverlay(about.overlay))
}

#[derive(Component)]
#[require(Gathered)]
pub struct ShownOverlays {
    pub choice: OverlayChoice,
    /// While there is one, it is shown in place of the choice.
    pub wave: Option<Wavefront>,
}

impl ShownOverlays {
    pub fn new(choice: OverlayChoice) -> Self {
        Self { choice, wave: None }
    }

    /// Turns an overlay on or off, and says which.
    pub fn toggle(&mut self, overlay: Overlay) -> bool {
        self.choice.set(overlay, !self.choice.has(overlay));
        self.choice.has(overlay)
    }
}

/// It changes whenever the position does.
#[derive(Component, Default, Deref)]
pub(crate) struct Gathered(Overlays);

type Outdated = Or<(Changed<Board>, Changed<ShownOverlays>)>;

pub fn gather(mut boards: Query<(&Board, &ShownOverlays, &mut Gathered), Outdated>) {
    for (board, shown, mut gathered) in &mut boards {
        gathered.0 = match &shown.wave {
            Some(wave) => Overlays::of_wave(board.position(), wave.clone()),
            None => Overlays::gather(board.position(), shown.choice, explain(&board.game, shown.choice)),
        };
    }
}

fn explain(game: &Playthrough, choice: OverlayChoice) -> Explanation {
    let position = game.position();
    match position.food() {
        Some(food) if choice.has(Overlay::Route) && game.player().is_human() => {
            Explanation::of_route(position.distances_from(food).path_from(position.head()))
        }
        _ if choice.needs_explanation() => work::guarded(|| game.explain()).ok().flatten().unwrap_or_default(),
        _ => Explanation::default(),
    }
}
