// Copies a picture onto a target of any size and format, cropped to fill it.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// The instance's number carries the share of the width and of the height that is kept.
@vertex
fn blit_vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) kept: u32) -> Corner {
    let at = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    let share = vec2f(f32(kept >> 15u), f32(kept & 0x7fffu)) / 16384.0;
    return Corner(vec4f(at, 0.0, 1.0), 0.5 + at * share * vec2f(0.5, -0.5));
}

@fragment
fn blit_fragment(in: Corner) -> @location(0) vec4f {
    return textureSampleLevel(picture, filtering, in.uv, 0.0);
}
