//! While nothing moves, the window sleeps until something happens.

use std::time::Duration;

use bevy::{
    platform::time::Instant,
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

use crate::app::core::activity::Activity;

/// An event takes a few frames to reach the screen, and a tooltip a moment more.
const AWAKE_SECONDS: f32 = 0.8;
/// A sleeping window still looks round this often, for Ctrl-C and for notices that have run out.
const SLEEP: Duration = Duration::from_secs(3);
/// While a job runs, for its progress and its end.
const SHORT_SLEEP: Duration = Duration::from_millis(150);
/// The most time that one frame plays, awake and on waking.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const WAKING_FRAME: Duration = Duration::from_millis(16);

pub fn plugin(app: &mut App) {
    let between = drop_idle_input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_plugins(time_frames_from_their_start).add_systems(PreUpdate, between).add_systems(Last, sleep_when_idle);
}

/// Bevy dates a frame by the end of an earlier one's rendering. A sleep would then count only after waking, as play.
fn time_frames_from_their_start(app: &mut App) {
    let now = |mut date: ResMut<TimeUpdateStrategy>| *date = TimeUpdateStrategy::ManualInstant(Instant::now());
    app.add_systems(First, now.before(TimeSystems));
}

/// bevy_egui 0.42 reports the modifier keys as changed in every frame, and egui answers any event with a redraw.
fn drop_idle_input(mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    for (mut context, mut input) in &mut contexts {
        let unchanged = egui::Event::ModifiersChanged(context.get_mut().input(|known| known.modifiers));
        if input.events == [unchanged] {
            input.events.clear();
        }
    }
}

fn sleep_when_idle(
    activity: Res<Activity>,
    windows: Query<&Window>,
    mut events: MessageReader<WindowEvent>,
    real: Res<Time<Real>>,
    mut time: ResMut<Time<Virtual>>,
    mut winit: ResMut<WinitSettings>,
    mut active_at: Local<f32>,
) {
    // A frame rate can be logged only if frames keep coming.
    let is_moving = *activity == Activity::Moving || windows.iter().any(|window| !window.visible);
    if events.read().count() > 0 || is_moving || tracing::enabled!(tracing::Level::DEBUG) {
        *active_at = real.elapsed_secs();
    }
    let awake = real.elapsed_secs() - *active_at < AWAKE_SECONDS;
    let sleep = if *activity == Activity::Waiting { SHORT_SLEEP } else { SLEEP };
    let mode = if awake { UpdateMode::Continuous } else { UpdateMode::reactive_low_power(sleep) };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
    time.set_max_delta(if awake { LONGEST_FRAME } else { WAKING_FRAME });
}

#[cfg(test)]
mod tests {
    use bevy::{
        ecs::system::RunSystemOnce,
        time::{TimePlugin, create_time_channels},
    };

    use super::*;

    #[test]
    fn a_frame_is_dated_when_it_starts_and_not_before_the_sleep() {
        let (renderer, receiver) = create_time_channels();
        let mut app = App::new();
        app.add_plugins((TimePlugin, time_frames_from_their_start)).insert_resource(receiver);
        let woken = Instant::now();
        renderer.0.send(woken - SLEEP).unwrap();
        app.update();
        assert!(app.world().resource::<Time<Real>>().last_update() >= Some(woken));
    }

    #[test]
    fn egui_hears_of_a_held_key_once_and_then_rests() {
        let mut world = World::new();
        let window = world.spawn(EguiContext::default()).id();
        let context = world.get_mut::<EguiContext>(window).unwrap().get_mut().clone();
        for held in [egui::Modifiers::SHIFT, egui::Modifiers::NONE] {
            for _ in 0..5 {
                let events = vec![egui::Event::ModifiersChanged(held)];
                world.entity_mut(window).insert(EguiInput(egui::RawInput { events, ..default() }));
                world.run_system_once(drop_idle_input).unwrap();
                context.begin_pass(world.get::<EguiInput>(window).unwrap().0.clone());
                context.end_pass().textures_delta.clear();
                assert_eq!(context.input(|input| input.modifiers), held);
            }
            assert!(!context.has_requested_repaint());
        }
    }
}
