//! The material that all layers of one board share.

use bevy::{
    asset::{AssetMut, RenderAssetUsages, load_internal_asset, uuid_handle},
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::render_resource::{
        AsBindGroup, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError, TextureDimension, TextureFormat,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};
use tailchaser_render::scene::{Digits, PixelRect};

use super::mesh::ATTRIBUTES;

const SHADER: Handle<Shader> = uuid_handle!("5d0b7f0e-3c1a-4f55-9a57-7a11c4a5e201");

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "shapes.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<ShapeMaterial>::default());
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub struct ShapeMaterial {
    /// The left, top, right and bottom of what may be drawn on, in the window's pixels.
    #[uniform(0)]
    clip: Vec4,
    #[texture(1)]
    digits: Option<Handle<Image>>,
    digits_height: u32,
}

impl Material2d for ShapeMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let located: Vec<_> =
            ATTRIBUTES.iter().zip(0..).map(|(attribute, at)| attribute.at_shader_location(at)).collect();
        descriptor.vertex.buffers = vec![layout.0.get_layout(&located)?];
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

// A material that is written to is sent to the GPU again, so these two compare first.

pub fn clip(mut material: AssetMut<ShapeMaterial>, rect: PixelRect) {
    let clip = IVec4::new(rect.left, rect.top, rect.right, rect.bottom).as_vec4();
    if material.clip != clip {
        material.clip = clip;
    }
}

pub fn supply_digits(mut material: AssetMut<ShapeMaterial>, digits: &Digits, images: &mut Assets<Image>) {
    let (height, size) = (digits.line_height(), digits.size());
    if height > 0 && material.digits_height != height {
        let extent = Extent3d { width: 10 * size.width, height: size.height, depth_or_array_layers: 1 };
        let (pixels, usage) = (digits.strip().to_vec(), RenderAssetUsages::RENDER_WORLD);
        let image = Image::new(extent, TextureDimension::D2, pixels, TextureFormat::R8Unorm, usage);
        (material.digits, material.digits_height) = (Some(images.add(image)), height);
    }
}
