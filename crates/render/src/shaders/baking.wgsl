// Draws the pictures that the lower qualities look up. Each layer is one instance of a triangle.

struct Texel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) layer: u32,
}

@vertex
fn baking_vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) layer: u32) -> Texel {
    let at = screen_corner(corner);
    return Texel(vec4f(at, 0.0, 1.0), at * vec2f(0.5, -0.5) + 0.5, layer);
}

// Red is how light the surface is, and green how much of its glow shows. Blue marks a platform's kerb,
// whose grain is in alpha.
@fragment
fn bake_pattern_fragment(in: Texel) -> @location(0) vec4f {
    let size = select(period_of(in.layer), vec2f(SEAMS_REACH), in.layer >= TOP);
    let weave = in.uv * size;
    let texel = textureSample(grain, tiling, in.uv * round(size * GRAIN));
    let pixel = max(length(dpdx(weave)), length(dpdy(weave)));
    if in.layer >= TOP {
        let local = select(vec3f(weave.x, 0.0, weave.y), vec3f(1.0, -max(weave.y, 0.03), 0.0), in.layer == SIDE);
        let carving = seams(local, pixel);
        let shade = carving.shade * select(1.0, engraving(local, pixel), in.layer == ENGRAVED_TOP);
        return vec4f(shade * PLAIN_SHADE, carving.light, kerb(local, pixel), 0.0);
    }
    let carving = pattern(in.layer, courses_of(in.layer), weave, texel, pixel);
    let is_shaded = in.layer != UNLIT && !is_distant(in.layer);
    return vec4f(select(1.0, carving.shade, is_shaded) * PLAIN_SHADE, carving.light, 0.0, texel.r);
}

@fragment
fn bake_sky_fragment(in: Texel) -> @location(0) vec4f {
    // This undoes `on_disc`.
    let out = (in.uv - 0.5) / DISC;
    let height = max(1.0 - dot(out, out), -1.0);
    let ray = vec3f(out.x, 0.0, out.y) * sqrt(1.0 + height) + vec3f(0.0, height, 0.0);
    if (in.layer & 1u) == 0u {
        return vec4f(haze(ray, in.layer / 2u), 0.0);
    }
    return heavens(ray, moon_of(frame.worlds[in.layer / 2u].sun.xyz), in.layer / 2u);
}
