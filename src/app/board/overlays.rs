//! What is drawn on a board besides the game. It is asked for only in frames that show a change, and through
//! `&Playthrough`, so asking cannot change a game.

use bevy::prelude::*;

use super::{game::Board, table::Table};
use crate::{
    app::core::{clock::Clock, frame::FrameSystems, keys::Shortcut, mode::OnShow},
    review::Reason,
    scene::{AboutOverlay, Overlay, OverlayChoice, Overlays},
    strategy::Explanation,
};

/// At more moves a second than this, a reason would only flicker.
const FASTEST_READ: f64 = 30.0;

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
    pub spotlight: Option<Overlays>,
    /// Whether the reason is shown in words, whatever the choice.
    pub tells_reason: bool,
}

impl ShownOverlays {
    pub fn new(choice: OverlayChoice) -> Self {
        Self { choice, spotlight: None, tells_reason: false }
    }

    /// Turns an overlay on or off, and says which.
    pub fn toggle(&mut self, overlay: Overlay) -> bool {
        self.choice.set(overlay, !self.choice.has(overlay));
        self.choice.has(overlay)
    }
}

/// It changes whenever the position does.
#[derive(Component, Default, Deref)]
pub(crate) struct Gathered {
    #[deref]
    overlays: Overlays,
    /// For the next move, if it is shown and there is time to read it.
    pub reason: Option<Reason>,
    pub pace: Pace,
}

/// How much time there is to look at a position.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pace {
    Still,
    Readable,
    #[default]
    Fast,
}

type Shown = (Ref<'static, Board>, Ref<'static, ShownOverlays>, &'static mut Gathered);

pub fn gather(clock: Single<&Clock, (With<Table>, With<OnShow>)>, mut boards: Query<Shown, With<OnShow>>) {
    let pace = match (clock.paused, clock.speed.rate() <= FASTEST_READ) {
        (true, _) => Pace::Still,
        (false, true) => Pace::Readable,
        (false, false) => Pace::Fast,
    };
    for (board, shown, mut gathered) in &mut boards {
        if !board.is_changed() && !shown.is_changed() && gathered.pace == pace {
            continue;
        }
        let wants_reason = pace != Pace::Fast && (shown.tells_reason || shown.choice.has(Overlay::Why));
        let wants_account = wants_reason || shown.choice.without(&[Overlay::Why]).needs_explanation();
        let account = wants_account.then(|| board.account()).flatten();
        let reason = account.as_ref().filter(|_| wants_reason).map(|account| Reason::of(board.position(), account));
        let overlays = shown.spotlight.clone().unwrap_or_else(|| {
            let explanation = account.map(|account| account.explanation).unwrap_or_default();
            let sketch = reason.as_ref().map(|reason| reason.sketch.clone()).unwrap_or_default();
            let overlays =
                Overlays::gather(board.position(), shown.choice, with_route(&board, shown.choice, explanation), sketch);
            if pace == Pace::Still { overlays.with_vacated(board.position()) } else { overlays }
        });
        *gathered = Gathered { overlays, reason, pace };
    }
}

/// A past position has the route that was played, and a human the shortest.
fn with_route(board: &Board, choice: OverlayChoice, explanation: Explanation) -> Explanation {
    let position = board.position();
    let route = match (&board.past, position.food()) {
        (Some(past), _) => past.route.clone(),
        (None, Some(food)) if choice.has(Overlay::Route) && board.game.player().is_human() => {
            position.distances_from(food).path_from(position.head())
        }
        _ => return explanation,
    };
    Explanation { route, ..explanation }
}
