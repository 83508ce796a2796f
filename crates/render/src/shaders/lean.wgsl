// Solids for a phone's GPU. Patterns and the fog's colour are looked up, and daylight is worked out at the
// corners. What must stay sharp is left to each pixel: shadows and lamps.

@group(0) @binding(7) var patterns: texture_2d_array<f32>;
@group(0) @binding(9) var mirroring: sampler;

// The patterns that follow those of the materials. Each shows `SEAMS_REACH` metres of a platform: a
// quarter of its top, or its side from the top down.
const TOP = 14u;
const ENGRAVED_TOP = 15u;
const SIDE = 16u;
const SEAMS_REACH = 1.2;
// What a pattern holds where it leaves a colour as it is: 188 in sRGB.
const PLAIN_SHADE = 0.502886;

// Both of these have the same fields, but for the built-ins.
struct LeanCorner {
    @builtin(position) position: vec4f,
    @builtin(clip_distances) clip: array<f32, 1>,
    // From the eye, and how far it is out of the mist.
    @location(0) offset_high: vec4f,
    // Its places in its material's pattern and in that of its seams.
    @location(1) uvs: vec4f,
    // Its colour without the sun, and what the sun adds; each with half of its `from_the_room`.
    @location(2) shaded_out: vec4f,
    @location(3) sunlit_out: vec4f,
    // Its place on the map of shadows, and the most of it that gets through the fog.
    @location(4) shadow_clear: vec4f,
    // What it gives off, and one over the depth of the fog.
    @location(5) glow_fog: vec4f,
    @location(6) normal: vec3f,
    @location(7) tint: vec3f,
    // The layers of its two patterns and of its shadows; its world; its lamps; and the eye.
    @location(8) @interpolate(flat) layers_world: vec4u,
    @location(9) @interpolate(flat) lamps_eye: vec2u,
}

struct LeanPoint {
    @builtin(position) pixel: vec4f,
    @location(0) offset_high: vec4f,
    @location(1) uvs: vec4f,
    @location(2) shaded_out: vec4f,
    @location(3) sunlit_out: vec4f,
    @location(4) shadow_clear: vec4f,
    @location(5) glow_fog: vec4f,
    @location(6) normal: vec3f,
    @location(7) tint: vec3f,
    @location(8) @interpolate(flat) layers_world: vec4u,
    @location(9) @interpolate(flat) lamps_eye: vec2u,
}

@vertex
fn lean_solid_vertex(@builtin(view_index) view: u32, corner: Corner, solid: Solid) -> LeanCorner {
    let it = placed(corner, solid, view);
    let finish = it.finish_eye.x;
    let material = finish & 255u;
    let world = seen(view);
    let w = &frame.worlds[world];
    let offset = it.point - frame.eyes[view].position;
    let range = length(offset);
    let ray = offset / range;
    let tint = it.tint.rgb;

    var seam = UNLIT;
    var on_seam = vec2f();
    var glow = select(tint * it.tint.a, LAMPLIGHT * (*w).daylight, has_windows(material));
    if has_seams(finish) {
        let is_top = corner.normal.y > 0.6;
        seam = select(SIDE, select(TOP, ENGRAVED_TOP, material == PLATFORM), is_top);
        on_seam = select(vec2f(0.5, it.local.y), it.local.xz, is_top) / SEAMS_REACH;
        glow = (*w).accent.rgb * (0.85 + it.tint.a);
    }

    let day = daylit(it.normal, ray, polish_of(material), world);
    var shaded = tint * day.ambient + day.sheen;
    var sunlit = tint * day.direct + day.glint;
    var lamps = (finish >> 16u) & (*w).lamps_on;
    var fog = vec3f(out_of_the_mist(it.point, world), 1.0, 1.0 / ((*w).visibility - CLEAR_AIR));
    if is_distant(material) {
        shaded = silhouette(tint, it.normal, world);
        glow *= DISTANT_GLOW;
        fog = vec3f(risen(ray), distant_clarity(range), 0.0);
    } else if material == UNLIT {
        shaded = tint;
        glow = vec3f();
    }
    if is_distant(material) || material == UNLIT {
        sunlit = vec3f();
        lamps = 0u;
    }
    let still = lifted(it.point, it.normal) * (*w).still;
    let out = from_the_room(it.point, world);
    return LeanCorner(
        it.position,
        it.clip,
        vec4f(offset, fog.x),
        vec4f(it.weave / period_of(material), on_seam),
        vec4f(shaded, out.x),
        vec4f(sunlit, out.y),
        vec4f(on_map(still), still.z, fog.y),
        vec4f(glow, fog.z),
        it.normal,
        tint,
        vec4u(material, seam, (*w).layer, world),
        vec2u(lamps, view),
    );
}

@fragment
fn lean_solid_fragment(in: LeanPoint) -> @location(0) vec4f {
    let own = textureSample(patterns, tiling, in.uvs.xy, in.layers_world.x);
    let seam = textureSample(patterns, mirroring, max(in.uvs.zw, vec2f(-0.99)), in.layers_world.y);
    let shade = mix(own.r / PLAIN_SHADE, kerb_shade(own.a), seam.b) * seam.r / PLAIN_SHADE;
    var sun = 1.0;
    if STILL_SHADOWS {
        let out = max(abs(in.shaded_out.w), abs(in.sunlit_out.w));
        sun = faded_out(still_tap(in.shadow_clear.xy, in.shadow_clear.z, in.layers_world.z), out);
    }
    var light = in.shaded_out.rgb + in.sunlit_out.rgb * sun;
    let offset = in.offset_high.xyz;
    if in.lamps_eye.x != 0u {
        let point = offset + frame.eyes[in.lamps_eye.y].position;
        light += in.tint * LAMPLIGHT * lamplight(point, in.normal, in.lamps_eye.x, in.layers_world.w);
    }
    let colour = spilt(light * shade + in.glow_fog.rgb * (own.g * seam.g));
    let range = length(offset);
    let clear = through_fog(range, in.glow_fog.w, in.offset_high.w) * in.shadow_clear.w;
    return vec4f(fogged(colour, clear, offset / range, in.layers_world.w, in.pixel.xy), 1.0);
}
