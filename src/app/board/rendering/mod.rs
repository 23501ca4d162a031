//! Boards as meshes: a child entity for each layer of the scene, made again only when that layer changes.

mod material;
mod mesh;

use std::sync::Arc;

use bevy::{camera::visibility::NoFrustumCulling, ecs::query::QueryData, prelude::*};
use tailchaser_grid::Grid;
use tailchaser_render::scene::{BoardLayout, Drawing, Layer, Palette, PixelRect, Point, SnakeScene};
use tailchaser_snake::game::Rules;

use self::material::ShapeMaterial;
use super::{
    effects::Effects,
    game::Board,
    overlays::OverlayData,
    viewport::{Gliding, Placement, Viewport},
};
use crate::app::core::{
    frame::{DrawSystems, FrameSystems},
    mode::Active,
    settings::Settings,
};

/// A zoomed view is drawn out to multiples of this many pixels, so that it can scroll a while on the same meshes.
const AREA_STEP: u32 = 256;

pub fn plugin(app: &mut App) {
    app.add_plugins(material::plugin)
        .add_systems(Update, spawn_layers.in_set(FrameSystems::Show))
        .add_systems(PostUpdate, (set_transform, draw).chain().in_set(DrawSystems::Draw));
}

/// What a board's layers were last drawn for. `None` while it is hidden.
#[derive(Component)]
struct Drawn {
    material: Handle<ShapeMaterial>,
    with: Option<DrawnWith>,
}

/// If any of this changes, every layer does.
#[derive(PartialEq)]
struct DrawnWith {
    layout: BoardLayout,
    area: PixelRect,
    palette: Palette,
    walls: Arc<Grid>,
    rules: Rules,
}

#[derive(Component)]
struct LayerOfBoard {
    layer: Layer,
    drawing: Drawing,
}

fn spawn_layers(
    boards: Query<Entity, (With<Board>, Without<Drawn>)>,
    meshes: Res<Assets<Mesh>>,
    mut materials: ResMut<Assets<ShapeMaterial>>,
    mut commands: Commands,
) {
    for board in &boards {
        let material = materials.add(ShapeMaterial::default());
        for (layer, height) in Layer::ALL.into_iter().zip(1_u8..) {
            commands.spawn((
                ChildOf(board),
                LayerOfBoard { layer, drawing: default() },
                (Mesh2d(meshes.reserve_handle()), MeshMaterial2d(material.clone()), NoFrustumCulling),
                (Transform::from_xyz(0.0, 0.0, height.into()), Visibility::Hidden),
            ));
        }
        commands.entity(board).insert((Drawn { material, with: None }, Transform::default(), Visibility::Hidden));
    }
}

#[derive(QueryData)]
struct BoardParts {
    board: &'static Board,
    viewport: &'static Viewport,
    overlays: Ref<'static, OverlayData>,
    glide: Ref<'static, Gliding>,
    effects: Ref<'static, Effects>,
    is_active: Has<Active>,
}

impl BoardPartsItem<'_, '_> {
    fn placement(&self) -> Option<Placement> {
        Some(self.viewport.placement(self.board.position().size()))
            .filter(|placement| self.is_active && !placement.shown.is_empty())
    }
}

/// The world's unit is a physical pixel, with y upwards.
fn set_transform(
    mut boards: Query<(BoardParts, &Drawn, &mut Transform, &mut Visibility)>,
    mut materials: ResMut<Assets<ShapeMaterial>>,
) {
    for (parts, drawn, mut transform, mut visibility) in &mut boards {
        let placement = parts.placement();
        visibility.set_if_neq(if placement.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        let Some(placement) = placement else { continue };
        let shake = parts.effects.iter().fold(Point::default(), |sum, effect| sum + effect.shake(placement.layout));
        let (corner, scale) = (placement.whole.corners()[0] + shake, placement.scale());
        transform.set_if_neq(Transform::from_xyz(corner.x, -corner.y, 0.0).with_scale(Vec3::new(scale, -scale, 1.0)));
        let Some(material) = materials.get_mut(&drawn.material) else { continue };
        material::clip(material, placement.shown.shifted(shake));
    }
}

fn draw(
    mut boards: Query<(BoardParts, &mut Drawn, &Children)>,
    mut layers: Query<(&mut LayerOfBoard, &Mesh2d, &mut Visibility)>,
    settings: Res<Settings>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ShapeMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    for (parts, mut drawn, children) in &mut boards {
        let Some(placement) = parts.placement() else {
            drawn.with = None;
            continue;
        };
        let BoardPartsItem { overlays, glide, effects, .. } = &parts;
        let (position, layout, area) = (parts.board.position(), placement.layout, area_to_draw(placement));
        let palette = parts.viewport.lane.map_or(settings.palette(), |lane| settings.palette().for_lane(lane));
        let with = Some(DrawnWith { layout, area, palette, walls: position.shared_grid(), rules: position.rules() });
        let is_all_stale = std::mem::replace(&mut drawn.with, with) != drawn.with;
        let scene = SnakeScene {
            position,
            glide: ***glide,
            recent_meals: overlays.recent_meals,
            effects,
            overlays,
            palette: &palette,
            layout,
        };

        let mut layers = layers.iter_many_mut(children);
        while let Some((mut own, mesh, mut visibility)) = layers.fetch_next() {
            let LayerOfBoard { layer, drawing } = &mut *own;
            let has_moved = layer.changes_with_moves() && overlays.is_changed();
            let has_aged = *layer == Layer::Effects && effects.is_changed();
            if !(is_all_stale || has_moved || has_aged || (layer.changes_with_glide() && glide.is_changed())) {
                continue;
            }
            drawing.reset(area);
            scene.draw(*layer, drawing);
            let has_shapes = !drawing.shapes().is_empty() && meshes.insert(mesh, mesh::of(drawing.shapes())).is_ok();
            visibility.set_if_neq(if has_shapes { Visibility::Inherited } else { Visibility::Hidden });
            let Some(material) = materials.get_mut(&drawn.material) else { continue };
            material::supply_digits(material, drawing.digits(), &mut images);
        }
    }
}

/// The part of the picture to draw.
fn area_to_draw(Placement { layout, whole, shown }: Placement) -> PixelRect {
    if shown == whole {
        return PixelRect::at(0, 0, layout.extent());
    }
    let down = |pixels: i32| (pixels.unsigned_abs() / AREA_STEP * AREA_STEP) as i32;
    let up = |pixels: i32| pixels.unsigned_abs().next_multiple_of(AREA_STEP) as i32;
    PixelRect {
        left: down(shown.left - whole.left),
        top: down(shown.top - whole.top),
        right: up(shown.right - whole.left),
        bottom: up(shown.bottom - whole.top),
    }
}
