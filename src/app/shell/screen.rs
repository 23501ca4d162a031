//! The camera, egui's place in the frame, and the log of the frame rate.

use bevy::{
    asset::AssetEventSystems,
    camera::{ScalingMode, visibility::VisibilitySystems},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    window::PrimaryWindow,
};
use bevy_egui::{EguiContext, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext};

use super::layout;
use crate::app::core::{
    frame::{DrawSystems, FrameSystems},
    settings::Settings,
};

pub fn plugin(app: &mut App) {
    let drawing = (DrawSystems::Layout, DrawSystems::Draw).after(EguiPostUpdateSet::EndPass);
    let drawing = drawing.before(TransformSystems::Propagate).before(VisibilitySystems::VisibilityPropagate);
    app.add_plugins(EguiPlugin::default())
        .configure_sets(PostUpdate, drawing.before(AssetEventSystems))
        // Otherwise a new glyph can reach the font texture a frame after the text that uses it.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, fit_camera.in_set(FrameSystems::Show))
        .add_systems(EguiPrimaryContextPass, show_panels)
        .add_systems(Last, log_frame_rate);
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

/// Makes one unit of the world one physical pixel, whatever the scale factor.
fn fit_camera(
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&mut Camera, &mut Projection, &mut Transform)>,
    settings: Res<Settings>,
) {
    let (mut camera, mut projection, mut transform) = camera.into_inner();
    let Vec2 { x: width, y: height } = window.physical_size().max(UVec2::ONE).as_vec2();
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scaling_mode = ScalingMode::Fixed { width, height };
    }
    transform.translation = Vec3::new(width / 2.0, -height / 2.0, 0.0);
    let [red, green, blue] = settings.palette().background.0;
    camera.clear_color = Color::srgb_u8(red, green, blue).into();
}

fn show_panels(world: &mut World, contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>) {
    let Ok(context) = contexts.single_mut(world).map(|mut context| context.get_mut().clone()) else { return };
    context.set_zoom_factor(world.resource::<Settings>().preferences.ui_scale());
    layout::window_ui(&context, world);
}

#[derive(Default)]
struct FrameCount {
    frames: u32,
    seconds: f32,
    longest: f32,
}

/// Each second, under `RUST_LOG=tailchaser=debug`. The window's benchmark reads it.
fn log_frame_rate(time: Res<Time<Real>>, mut count: Local<FrameCount>) {
    count.frames += 1;
    count.seconds += time.delta_secs();
    count.longest = count.longest.max(time.delta_secs());
    if count.seconds >= 1.0 {
        let (rate, longest) = (count.frames as f32 / count.seconds, 1000.0 * count.longest);
        tracing::debug!("frames a second: {rate:.1} (the longest took {longest:.0} ms)");
        *count = FrameCount::default();
    }
}
