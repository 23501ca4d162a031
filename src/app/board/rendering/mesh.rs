//! Shapes as a mesh: a rectangle each, whose corners carry what `shapes.wgsl` needs to work its pixels out.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues, VertexFormat},
    prelude::*,
};
use tailchaser_render::scene::{Colour, Outline, Paint, Shape};

/// In the order of the shader's locations. A position's third number is the kind of outline.
pub const ATTRIBUTES: [MeshVertexAttribute; 7] = [
    Mesh::ATTRIBUTE_POSITION,
    MeshVertexAttribute::new("Fade", 0x7a11_0001, VertexFormat::Float32x2),
    MeshVertexAttribute::new("Front", 0x7a11_0002, VertexFormat::Float32x3),
    MeshVertexAttribute::new("Middle", 0x7a11_0003, VertexFormat::Float32x4),
    MeshVertexAttribute::new("Back", 0x7a11_0004, VertexFormat::Float32x3),
    MeshVertexAttribute::new("FirstInk", 0x7a11_0005, VertexFormat::Unorm8x4),
    MeshVertexAttribute::new("SecondInk", 0x7a11_0006, VertexFormat::Unorm8x4),
];

/// The shader has the same numbers.
#[derive(Clone, Copy)]
enum Kind {
    Fill = 0,
    Chequer = 1,
    Hatch = 2,
    Stroke = 3,
    Digit = 4,
}

/// What the four corners of a shape share.
#[derive(Clone, Copy)]
struct Packed {
    kind: Kind,
    /// A stroke's joints with their radii. The other forms have their corner and one number in the first.
    joints: [[f32; 3]; 3],
    rim_width: f32,
    /// Each with one of the outline's two opacities.
    colours: [[u8; 4]; 2],
}

fn pack(shape: &Shape) -> Packed {
    let mut colours = match shape.paint {
        Paint::Solid(colour) => [colour; 2],
        Paint::Fade(sides) => sides.map(|(_, colour)| colour),
    };
    let with_corner = |number: u32| [[shape.bounds.left as f32, shape.bounds.top as f32, number as f32]; 3];
    let (kind, joints, rim_width, opacity) = match shape.outline {
        Outline::Fill => (Kind::Fill, with_corner(1), 0.0, [1.0; 2]),
        Outline::Chequer { side, other } => {
            colours[1] = other;
            (Kind::Chequer, with_corner(side), 0.0, [1.0; 2])
        }
        Outline::Hatch { period, opacity } => (Kind::Hatch, with_corner(period), 0.0, opacity),
        Outline::Stroke(stroke) => {
            let joints = [0, 1, 2].map(|index| [stroke.joints[index].x, stroke.joints[index].y, stroke.radii[index]]);
            (Kind::Stroke, joints, stroke.rim_width, stroke.opacity)
        }
        Outline::Digit(digit) => (Kind::Digit, with_corner(digit.into()), 0.0, [1.0; 2]),
    };
    let rgba = |Colour([red, green, blue]), opacity: f32| [red, green, blue, (opacity * 255.0).round() as u8];
    Packed { kind, joints, rim_width, colours: [rgba(colours[0], opacity[0]), rgba(colours[1], opacity[1])] }
}

pub fn of(shapes: &[Shape]) -> Mesh {
    let packed: Vec<Packed> = shapes.iter().map(pack).collect();
    fn shared<T: Copy>(packed: &[Packed], value: impl Fn(&Packed) -> T) -> Vec<T> {
        packed.iter().map(|packed| [value(packed); 4]).collect::<Vec<_>>().into_flattened()
    }
    let corners = shapes
        .iter()
        .zip(&packed)
        .map(|(shape, packed)| shape.bounds.corners().map(|corner| [corner.x, corner.y, f32::from(packed.kind as u8)]));
    let fades = shapes.iter().map(|shape| shape.bounds.corners().map(|corner| shape.fade_depths(corner)));
    let values: [VertexAttributeValues; 7] = [
        corners.collect::<Vec<_>>().into_flattened().into(),
        fades.collect::<Vec<_>>().into_flattened().into(),
        shared(&packed, |packed| packed.joints[0]).into(),
        shared(&packed, |&Packed { joints: [_, [x, y, radius], _], rim_width, .. }| [x, y, radius, rim_width]).into(),
        shared(&packed, |packed| packed.joints[2]).into(),
        VertexAttributeValues::Unorm8x4(shared(&packed, |packed| packed.colours[0])),
        VertexAttributeValues::Unorm8x4(shared(&packed, |packed| packed.colours[1])),
    ];
    let triangles = (0..shapes.len() as u32).map(|shape| [0, 1, 2, 0, 2, 3].map(|corner| 4 * shape + corner));
    let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD);
    mesh.insert_indices(Indices::U32(triangles.collect::<Vec<_>>().into_flattened()));
    ATTRIBUTES.into_iter().zip(values).for_each(|(attribute, values)| mesh.insert_attribute(attribute, values));
    mesh
}
