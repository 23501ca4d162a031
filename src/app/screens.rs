//! Canvases shown as sprites, pixel for pixel, in the room that the panels leave.

use bevy::{
    asset::RenderAssetUsages,
    camera::ScalingMode,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    window::PrimaryWindow,
};

use super::FrameSystems;
use crate::scene::{Canvas, Glide, Overlays, Palette, PixelRect, PixelSize};

/// The most boards on show at once.
pub(super) const MOST_SCREENS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Screens>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (fit_camera, show).in_set(FrameSystems::Show));
}

#[derive(Resource)]
pub(super) struct Screens {
    /// Where the panels left room for each board.
    pub rooms: Vec<PixelRect>,
    /// Physical pixels to one of the panels' logical points.
    pub pixels_per_point: f32,
    pub palette: Palette,
    screens: [Screen; MOST_SCREENS],
}

impl Default for Screens {
    fn default() -> Self {
        Self { rooms: Vec::new(), pixels_per_point: 1.0, palette: Palette::DARK, screens: default() }
    }
}

#[derive(Default)]
pub(super) struct Screen {
    pub canvas: Canvas,
    /// What the canvas shows. It is painted again only when this changes.
    look: Option<Look>,
    pub overlays: Overlays,
    needs_upload: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Look {
    moment: Moment,
    glide: Option<Glide>,
    room: PixelRect,
}

/// Tells one state of a game or a search from the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Moment {
    pub revision: u64,
    pub steps: u64,
    /// Whether the next move is settled, or the search is there.
    pub ready: bool,
}

#[derive(Component)]
struct ScreenSprite(usize);

impl Screens {
    pub fn with_rooms(&mut self) -> impl Iterator<Item = (&mut Screen, PixelRect)> {
        self.screens.iter_mut().zip(self.rooms.iter().copied())
    }

    /// What is drawn over the first board.
    pub fn overlays(&self) -> &Overlays {
        &self.screens[0].overlays
    }
}

impl Screen {
    pub fn shows(&self, moment: Moment) -> bool {
        self.look.is_some_and(|look| look.moment == moment)
    }

    pub fn glide(&self) -> Option<Glide> {
        self.look?.glide
    }

    /// Notes what is to be on show, and says whether the canvas must be painted for it.
    pub fn change_look(&mut self, moment: Moment, glide: Option<Glide>, room: PixelRect) -> bool {
        let look = Look { moment, glide, room };
        let is_new = self.look.replace(look) != Some(look);
        self.needs_upload |= is_new;
        is_new
    }
}

fn spawn(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
    for index in 0..MOST_SCREENS {
        commands.spawn((ScreenSprite(index), Sprite::from_image(images.add(Image::default())), Visibility::Hidden));
    }
}

/// Makes one unit of the world one physical pixel, whatever the scale factor.
fn fit_camera(
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&mut Camera, &mut Projection, &mut Transform)>,
    screens: Res<Screens>,
) {
    let (mut camera, mut projection, mut transform) = camera.into_inner();
    let Vec2 { x: width, y: height } = window.physical_size().max(UVec2::ONE).as_vec2();
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scaling_mode = ScalingMode::Fixed { width, height };
    }
    transform.translation = Vec3::new(width / 2.0, -height / 2.0, 0.0);
    let [red, green, blue] = screens.palette.background.0;
    camera.clear_color = Color::srgb_u8(red, green, blue).into();
}

fn show(
    mut screens: ResMut<Screens>,
    mut sprites: Query<(&ScreenSprite, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
) {
    let Screens { rooms, screens, .. } = &mut *screens;
    for (&ScreenSprite(index), mut sprite, mut transform, mut visibility) in &mut sprites {
        let screen = &mut screens[index];
        let Some(&room) = rooms.get(index).filter(|_| !screen.canvas.pixels().is_empty()) else {
            *visibility = Visibility::Hidden;
            continue;
        };
        let PixelSize { width, height } = screen.canvas.size();
        if std::mem::take(&mut screen.needs_upload)
            && let Some(mut image) = images.get_mut(&sprite.image)
        {
            *image = Image::new(
                Extent3d { width, height, depth_or_array_layers: 1 },
                TextureDimension::D2,
                screen.canvas.pixels().as_flattened().to_vec(),
                TextureFormat::Rgba8UnormSrgb,
                RenderAssetUsages::RENDER_WORLD,
            );
        }
        let rect = room.place(screen.canvas.size());
        sprite.custom_size = Some(UVec2::new(rect.size().width, rect.size().height).as_vec2());
        transform.translation = Vec3::new(rect.centre().x, -rect.centre().y, 0.0);
        *visibility = Visibility::Visible;
    }
}
