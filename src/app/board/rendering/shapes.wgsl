// The GPU's twin of `scene/raster.rs`. `mesh.rs` says what each number holds.

#import bevy_sprite::mesh2d_functions::{get_world_from_local, mesh2d_position_local_to_clip}

const CHEQUER: f32 = 1.0;
const HATCH: f32 = 2.0;
const STROKE: f32 = 3.0;
const DIGIT: f32 = 4.0;

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> clip: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var digits: texture_2d<f32>;

struct Corner {
    @builtin(instance_index) instance: u32,
    @location(0) place_and_kind: vec3<f32>,
    @location(1) fade: vec2<f32>,
    @location(2) front: vec3<f32>,
    @location(3) middle: vec4<f32>,
    @location(4) back: vec3<f32>,
    @location(5) first_ink: vec4<f32>,
    @location(6) second_ink: vec4<f32>,
}

struct Pixel {
    @builtin(position) on_screen: vec4<f32>,
    @location(0) place_and_fade: vec4<f32>,
    @location(1) @interpolate(flat, either) front_and_kind: vec4<f32>,
    @location(2) @interpolate(flat, either) middle: vec4<f32>,
    @location(3) @interpolate(flat, either) back: vec3<f32>,
    @location(4) @interpolate(flat, either) first_ink: vec4<f32>,
    @location(5) @interpolate(flat, either) second_ink: vec4<f32>,
}

// Roots of light mix much as sRGB levels do, and a pixel need only square them, which spares a software GPU.
fn root_of_light(ink: vec4<f32>) -> vec4<f32> {
    return vec4(sqrt(select(pow((ink.rgb + 0.055) / 1.055, vec3(2.4)), ink.rgb / 12.92, ink.rgb <= vec3(0.04045))), ink.a);
}

@vertex
fn vertex(corner: Corner) -> Pixel {
    let place = corner.place_and_kind.xy;
    return Pixel(
        mesh2d_position_local_to_clip(get_world_from_local(corner.instance), vec4(place, 0.0, 1.0)),
        vec4(place, corner.fade),
        vec4(corner.front, corner.place_and_kind.z),
        corner.middle,
        corner.back,
        root_of_light(corner.first_ink),
        root_of_light(corner.second_ink),
    );
}

// Each end is a point and a radius.
fn outside_leg(place: vec2<f32>, start: vec3<f32>, end: vec3<f32>) -> f32 {
    let span = end.xy - start.xy;
    let nearest = mix(start, end, saturate(dot(place - start.xy, span) / max(dot(span, span), 1e-7)));
    return distance(place, nearest.xy) - nearest.z;
}

fn coverage(outside: f32) -> f32 {
    return saturate(0.5 - outside);
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4<f32> {
    let place = pixel.place_and_fade.xy;
    let fade = pixel.place_and_fade.zw;
    let front = pixel.front_and_kind.xyz;
    let kind = pixel.front_and_kind.w;
    var share = fade.x / (fade.x + fade.y);
    var opacity = 1.0;
    if kind == STROKE {
        let outside = min(outside_leg(place, pixel.middle.xyz, front), outside_leg(place, pixel.middle.xyz, pixel.back));
        let rim = pixel.first_ink.a;
        opacity = rim * coverage(outside) + (pixel.second_ink.a - rim) * coverage(outside + pixel.middle.w);
    } else if kind == CHEQUER {
        let square = floor((place - front.xy) / front.z);
        share = 2.0 * fract(0.5 * (square.x + square.y));
    } else if kind == HATCH {
        // The half keeps a whole number from rounding to the wrong side.
        let across = (floor(place.x) + floor(place.y) + 1.5) / front.z;
        opacity = select(pixel.second_ink.a, pixel.first_ink.a, fract(across) * front.z < ceil(front.z / 3.0 - 0.1));
    } else if kind == DIGIT {
        let start = vec2(i32(front.z) * i32(textureDimensions(digits).x) / 10, 0);
        opacity = textureLoad(digits, start + vec2<i32>(place - front.xy), 0).r;
    }
    let is_shown = all(pixel.on_screen.xy > clip.xy) && all(pixel.on_screen.xy < clip.zw);
    let root = mix(pixel.first_ink.rgb, pixel.second_ink.rgb, share);
    return vec4(root * root, select(0.0, opacity, is_shown));
}
