// Copies one eye's depth, taking the first of each pixel's samples.

@group(0) @binding(0) var drawn: DRAWN;

@vertex
fn depth_vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn depth_fragment(@builtin(position) pixel: vec4f) -> @builtin(frag_depth) f32 {
    return textureLoad(drawn, vec2u(pixel.xy), 0);
}
