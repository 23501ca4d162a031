//! What is drawn on a board besides the game. It is asked for only in frames that show a change, and through
//! `&Playthrough`, so asking cannot change a game.

use std::time::Duration;

use bevy::prelude::*;
use tailchaser_render::scene::{Overlay, OverlayChoice, OverlayInfo, Overlays, RecentMeals};
use tailchaser_snake::{review::Reason, strategy::Explanation};

use super::{game::Board, group::ActiveClock};
use crate::app::core::{
    clock::Clock, frame::FrameSystems, keys::Shortcut, language::LanguageChanged, mode::Active, settings::Settings,
};

/// At more moves a second than this, a reason would only flicker.
const FASTEST_READ: f64 = 30.0;
/// In a browser an answer takes a frame, so the last one stays on show this long, or its marks would flicker.
const LATE_ANSWER: Duration = Duration::from_millis(500);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, gather.in_set(FrameSystems::Show));
    app.add_observer(|_: On<LanguageChanged>, mut boards: Query<&mut ShownOverlays>| {
        boards.iter_mut().for_each(|mut shown| shown.set_changed());
    });
}

#[derive(Event, Clone, Copy)]
pub struct ToggleOverlay(pub Overlay);

pub fn shortcut(info: &OverlayInfo) -> Shortcut<ToggleOverlay> {
    Shortcut::new(info.key, info.summary, ToggleOverlay(info.overlay))
}

#[derive(Component)]
#[require(OverlayData)]
pub struct ShownOverlays {
    pub choice: OverlayChoice,
    /// In place of the choice while a human steers, so that they get none unasked.
    pub hints: OverlayChoice,
    /// While there is one, it is shown in place of either.
    pub spotlight: Option<Overlays>,
    /// Whether the reason is shown in words, whatever the choice.
    pub tells_reason: bool,
}

impl ShownOverlays {
    pub fn new(choice: OverlayChoice) -> Self {
        Self { choice, hints: OverlayChoice::default(), spotlight: None, tells_reason: false }
    }

    /// The overlays that are on, for whoever has this board.
    pub fn on(&self, board: &Board) -> OverlayChoice {
        if board.takes_hints() { self.hints } else { self.choice }
    }

    pub fn on_mut(&mut self, board: &Board) -> &mut OverlayChoice {
        if board.takes_hints() { &mut self.hints } else { &mut self.choice }
    }
}

/// It changes whenever the position does.
#[derive(Component, Default, Deref)]
pub(crate) struct OverlayData {
    #[deref]
    overlays: Overlays,
    /// For the next move, if it is shown and there is time to read it.
    pub reason: Option<Reason>,
    pub pace: Pace,
    pub recent_meals: Option<RecentMeals>,
    /// The moves made, and the time at which that was first so.
    moved: (u64, Duration),
}

/// How much time there is to look at a position.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pace {
    Still,
    Readable,
    #[default]
    Fast,
}

type Shown = (Ref<'static, Board>, Ref<'static, ShownOverlays>, &'static mut OverlayData);

impl Pace {
    pub fn of(clock: &Clock) -> Self {
        match (clock.paused, clock.speed.rate() <= FASTEST_READ) {
            (true, _) => Self::Still,
            (false, true) => Self::Readable,
            (false, false) => Self::Fast,
        }
    }
}

pub fn gather(clock: ActiveClock, time: Res<Time>, settings: Res<Settings>, mut boards: Query<Shown, With<Active>>) {
    let pace = Pace::of(&clock);
    let is_lively = pace != Pace::Fast && !settings.preferences.is_calm();
    for (board, shown, mut data) in &mut boards {
        if !board.is_changed() && !shown.is_changed() && (data.pace, data.recent_meals.is_some()) == (pace, is_lively) {
            continue;
        }
        let choice = shown.on(&board);
        let wants_reason = pace != Pace::Fast && (shown.tells_reason || choice.has(Overlay::Why));
        let wants_explanation = wants_reason || choice.without(&[Overlay::Why]).needs_explanation();
        let moved = Some(data.moved).filter(|moved| moved.0 == board.position().moves());
        let moved = moved.unwrap_or((board.position().moves(), time.elapsed()));
        let explained = wants_explanation.then(|| board.explained()).flatten();
        let is_late =
            wants_explanation && explained.is_none() && pace != Pace::Still && time.elapsed() - moved.1 < LATE_ANSWER;
        let (last_reason, last_explanation) = is_late.then(|| board.last_said()).flatten().unzip();
        let reason =
            explained.as_ref().filter(|_| wants_reason).map(|explained| Reason::of(board.position(), explained));
        let overlays = shown.spotlight.clone().unwrap_or_else(|| {
            let explanation = explained.map(|explained| explained.explanation).or(last_explanation).unwrap_or_default();
            let marks = reason.as_ref().map(|reason| reason.marks.clone()).unwrap_or_default();
            let overlays = Overlays::gather(board.position(), choice, with_route(&board, choice, explanation), marks);
            if pace == Pace::Still { overlays.with_vacated(board.position()) } else { overlays }
        });
        let reason = reason.or(last_reason.filter(|_| wants_reason));
        *data = OverlayData { overlays, reason, pace, moved, recent_meals: is_lively.then(|| board.recent_meals()) };
    }
}

/// A past position has the route that was played, and a human the shortest.
fn with_route(board: &Board, choice: OverlayChoice, mut explanation: Explanation) -> Explanation {
    let position = board.position();
    if let Some(past) = &board.past {
        explanation.route.clone_from(&past.route);
    } else if choice.has(Overlay::Route) && board.game.player().is_human() {
        explanation.route = position.distances_to_food().path_from(position.head());
    }
    explanation
}
