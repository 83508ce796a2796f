// Models. A prop's record is a solid's.

struct Paint {
    glow: vec3f,
    polish: f32,
    // What is less opaque than this is a hole.
    cutoff: f32,
    // 1 if the rest is as clear as it says, and 0 if it is opaque.
    clear: f32,
    unlit: f32,
}

@group(1) @binding(0) var<uniform> coat: Paint;
@group(1) @binding(1) var colour_map: texture_2d<f32>;
@group(1) @binding(2) var glow_map: texture_2d<f32>;
@group(1) @binding(3) var mapping: sampler;

struct ModelCorner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
}

struct PlacedCorner {
    @builtin(position) position: vec4f,
    @builtin(clip_distances) clip: array<f32, 1>,
    @location(0) point: vec3f,
    @location(1) normal_glow: vec4f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    @location(4) @interpolate(flat) lamps_eye: vec2u,
}

struct ModelPoint {
    @builtin(position) pixel: vec4f,
    @location(0) point: vec3f,
    @location(1) normal_glow: vec4f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    @location(4) @interpolate(flat) lamps_eye: vec2u,
}

@vertex
fn model_vertex(@builtin(view_index) view: u32, corner: ModelCorner, prop: Solid) -> PlacedCorner {
    let point = in_room(corner.position * prop.size_glow.x, prop);
    return PlacedCorner(
        project(point, view),
        clip(point, prop.finish_place.y, view),
        point,
        vec4f(rotate(prop.rotation, corner.normal), prop.size_glow.w),
        corner.uv,
        corner.colour * vec4f(prop.colour, 1.0),
        vec2u(prop.finish_place.x >> 16u, view),
    );
}

fn model_colour(in: ModelPoint) -> vec4f {
    let own = in.colour * textureSample(colour_map, mapping, in.uv);
    let emitted = coat.glow * textureSample(glow_map, mapping, in.uv).rgb + own.rgb * in.normal_glow.w;
    let world = seen(in.lamps_eye.y);
    let offset = in.point - frame.eyes[in.lamps_eye.y].position;
    let range = length(offset);
    let ray = offset / range;
    let polish = 0.04 + 0.46 * coat.polish * coat.polish;
    let spot = Spot(in.point, normalize(in.normal_glow.xyz), own.rgb, emitted, polish, in.lamps_eye.x);
    let colour = mix(lit(spot, ray, world), own.rgb, coat.unlit);
    return vec4f(fogged(colour, clarity(in.point, range, world), ray, world, in.pixel.xy), own.a);
}

@fragment
fn model_fragment(in: ModelPoint) -> @location(0) vec4f {
    return vec4f(model_colour(in).rgb, 1.0);
}

// Apart from the other, since a shader that can discard keeps a phone from skipping what is hidden.
@fragment
fn see_through_fragment(in: ModelPoint) -> @location(0) vec4f {
    let colour = model_colour(in);
    if colour.a < coat.cutoff {
        discard;
    }
    return vec4f(colour.rgb, 1.0) * mix(1.0, colour.a, coat.clear);
}
