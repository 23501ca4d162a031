//! Logs the frame rate each second under `RUST_LOG=tailchaser=debug`. The window's benchmark reads it.

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, log_frame_rate);
}

#[derive(Default)]
struct Count {
    frames: u32,
    seconds: f32,
    longest: f32,
}

fn log_frame_rate(time: Res<Time<Real>>, mut count: Local<Count>) {
    count.frames += 1;
    count.seconds += time.delta_secs();
    count.longest = count.longest.max(time.delta_secs());
    if count.seconds >= 1.0 {
        let (rate, longest) = (count.frames as f32 / count.seconds, 1000.0 * count.longest);
        tracing::debug!("frames a second: {rate:.1} (the longest took {longest:.0} ms)");
        *count = Count::default();
    }
}
