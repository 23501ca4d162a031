//! Sound, for the events of a game. It is all synthesised.

pub mod cue;
mod synth;

use bevy::prelude::*;

use self::cue::Cue;
use super::{
    board::{
        game::{Board, GameEvent, GameEventKind},
        group::ActiveClock,
        overlays::Pace,
    },
    core::{
        frame::FrameSystems,
        keys::{self, Shortcut},
        mode::Active,
        notices::Notices,
        settings::Settings,
    },
    platform::speaker::Speaker,
};

/// The least time between two meals that are heard: as a rule, and where the moves are too fast to follow.
const MEAL_GAP_SECONDS: f32 = 0.07;
const FAST_MEAL_GAP_SECONDS: f32 = 0.45;
/// An AI's game is heard at this share of the volume.
const WATCHING_SHARE: f32 = 0.5;

#[derive(Event, Clone, Copy)]
pub struct ToggleMute;

pub const MUTE: Shortcut<ToggleMute> = Shortcut::new("Shift+M", msgid!("Turn the sound off or on"), ToggleMute);

/// On a board that is not to be heard.
#[derive(Component, Default)]
pub struct Silent;

/// To be played now, at this share of the chosen volume.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Sound(pub Cue, pub f32);

/// Lets the user hear the volume that they have chosen.
#[derive(Event, Clone, Copy)]
pub struct TryVolume;

pub fn plugin(app: &mut App) {
    keys::bind(app, None, msgid!("Window")).key(MUTE);
    app.add_message::<Sound>()
        .add_systems(Update, listen.in_set(FrameSystems::Show))
        .add_observer(toggle_mute)
        .add_observer(|_: On<TryVolume>, mut sounds: MessageWriter<Sound>| _ = sounds.write(Sound(Cue::Meal(12), 1.0)));
}

/// What needs a real speaker.
pub fn speaker_plugin(app: &mut App) {
    app.add_systems(PostUpdate, play);
}

fn toggle_mute(_: On<ToggleMute>, mut settings: ResMut<Settings>, mut notices: ResMut<Notices>) {
    settings.preferences.muted ^= true;
    notices
        .tell(if settings.preferences.muted { tr!("The sound is off.") } else { tr!("The sound is on.") }.to_owned());
}

/// In a race a human hears only their own game, and cues that come together are played once.
fn listen(
    mut events: MessageReader<GameEvent>,
    clock: ActiveClock,
    boards: Query<&Board, (With<Active>, Without<Silent>)>,
    time: Res<Time<Real>>,
    mut next_meal_at: Local<f32>,
    mut sounds: MessageWriter<Sound>,
) {
    let (has_human, now) = (boards.iter().any(Board::is_by_hand), time.elapsed_secs());
    let gap = if Pace::of(&clock) == Pace::Fast { FAST_MEAL_GAP_SECONDS } else { MEAL_GAP_SECONDS };
    let mut cues = Vec::new();
    for event in
        events.read().filter(|event| boards.get(event.board).is_ok_and(|board| board.is_by_hand() == has_human))
    {
        let cue = match event.what {
            GameEventKind::Ate(length) if now >= *next_meal_at => {
                *next_meal_at = now + gap;
                Cue::Meal(length)
            }
            GameEventKind::Turned => Cue::Turn,
            GameEventKind::Crashed(_) => Cue::Crash,
            GameEventKind::Won => Cue::Win,
            GameEventKind::Record => Cue::Record,
            GameEventKind::Ate(_) | GameEventKind::Switched | GameEventKind::Stalled => continue,
        };
        cues.extend(Some(cue).filter(|cue| !cues.contains(cue)));
    }
    sounds.write_batch(cues.into_iter().map(|cue| Sound(cue, if has_human { 1.0 } else { WATCHING_SHARE })));
}

fn play(mut sounds: MessageReader<Sound>, settings: Res<Settings>, mut speaker: Local<Speaker>) {
    let volume = settings.preferences.volume();
    for &Sound(cue, share) in sounds.read().filter(|_| volume > 0.0) {
        speaker.play(move |rate| synth::render(&cue.notes(), share * volume, rate));
    }
}
