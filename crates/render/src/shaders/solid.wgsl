// Opaque shapes.

// The flags of a solid's finish, above its material.
const SEAMS = 256u;
const ROUND = 512u;

struct Corner {
    @location(0) position: vec3f,
    @location(1) inset: vec3f,
    @location(2) normal: vec3f,
    @location(3) tint: vec4f,
}

struct Solid {
    @location(4) position_taper: vec4f,
    @location(5) rotation: vec4f,
    @location(6) size_glow: vec4f,
    @location(7) colour: vec3f,
    // Its material, its flags and its lamps, in 8, 8 and 16 bits; and its place.
    @location(8) finish_place: vec2u,
}

struct SolidCorner {
    @builtin(position) position: vec4f,
    @builtin(clip_distances) clip: array<f32, 1>,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) local: vec3f,
    @location(3) tint: vec4f,
    @location(4) weave: vec2f,
    @location(5) @interpolate(flat) finish_eye: vec2u,
    @location(6) @interpolate(flat) course: vec4f,
}

struct Surface {
    @builtin(position) pixel: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) local: vec3f,
    @location(3) tint: vec4f,
    @location(4) weave: vec2f,
    @location(5) @interpolate(flat) finish_eye: vec2u,
    @location(6) @interpolate(flat) course: vec4f,
}

fn rotate(by: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(by.xyz, cross(by.xyz, vector) + by.w * vector);
}

// A corner of a shape at its solid's size, not yet turned or moved.
fn sized(corner: Corner, solid: Solid) -> vec3f {
    let size = max(solid.size_glow.xyz, vec3f(1e-4));
    let width = mix(1.0, solid.position_taper.w, saturate(corner.position.y + 0.5));
    // The bevel of a thin plate shrinks with it, where it would otherwise turn inside out.
    let bevel = min(1.0, min(size.x, min(size.y, size.z)) * 25.0);
    return corner.position * size * vec3f(width, 1.0, width) + corner.inset * bevel;
}

fn in_room(local: vec3f, solid: Solid) -> vec3f {
    return to_room(solid.position_taper.xyz + rotate(solid.rotation, local), solid.finish_place.y);
}

// Each face is unrolled flat. What is built takes its own patch of the pattern; what moves keeps one.
fn unrolled(corner: Corner, solid: Solid, local: vec3f, material: u32) -> vec2f {
    let size = solid.size_glow.xyz;
    let own = fract(solid.position_taper.xz * vec2f(0.377, 0.613)) * 16.0;
    if abs(corner.normal.y) > 0.6 {
        let is_laid = material > MARBLE || material == PLATFORM;
        return local.xz + select(vec2f(), own, is_laid);
    }
    let along = normalize(vec2f(-corner.normal.z, corner.normal.x) + 1e-6);
    var weave = vec2f(dot(local.xz, along), local.y + size.y * 0.5);
    if (solid.finish_place.x & ROUND) != 0u {
        // Its halves mirror each other, so no seam runs down it.
        weave.x = acos(clamp(along.x, -1.0, 1.0)) * size.x * 0.5;
    }
    if has_windows(material) {
        // Whole bays fill the face.
        let face = vec2f(dot(abs(along), size.xz), size.y);
        let bays = max(round(face / BAY / select(1.0, 1.6, material == DISTANT_WINDOWS)), vec2f(1.0));
        weave = ((weave / face + vec2f(0.5, 0.0)) * bays + floor(own * 9.0 + along * 20.0)) * BAY;
    }
    return weave;
}

fn placed(corner: Corner, solid: Solid, eye: u32) -> SolidCorner {
    let taper = solid.position_taper.w;
    var finish = solid.finish_place.x;
    let material = finish & 255u;
    let local = sized(corner, solid);
    let slope = (1.0 - taper) * dot(corner.normal.xz, corner.position.xz);
    let stretched = (corner.normal + vec3f(0.0, slope, 0.0)) / max(solid.size_glow.xyz, vec3f(1e-4));
    let bevelled = any(corner.inset != vec3f()) && taper == 1.0;
    let normal = normalize(select(stretched, corner.normal, bevelled));
    let point = in_room(local, solid);
    // A roof has no windows.
    if abs(corner.normal.y) > 0.6 && has_windows(material) {
        finish = finish - material + select(DISTANT, MATT, material == WINDOWS);
    }
    return SolidCorner(
        project(point, eye),
        clip(point, solid.finish_place.y, eye),
        point,
        rotate(solid.rotation, normal),
        local,
        vec4f(corner.tint.rgb * solid.colour, corner.tint.a + solid.size_glow.w),
        unrolled(corner, solid, local, material),
        vec2u(finish, eye),
        courses_of(material),
    );
}

@vertex
fn solid_vertex(@builtin(view_index) view: u32, corner: Corner, solid: Solid) -> SolidCorner {
    return placed(corner, solid, view);
}

fn has_seams(finish: u32) -> bool {
    return (finish & SEAMS) != 0u || (finish & 255u) == PLATFORM;
}

// What is beyond the fog has a light of its own, and rises out of the haze at the horizon.
const DISTANT_GLOW = 0.7;

fn silhouette(colour: vec3f, normal: vec3f, world: u32) -> vec3f {
    return colour * (0.5 + 1.6 * saturate(dot(normal, frame.worlds[world].key)));
}

fn risen(ray: vec3f) -> f32 {
    return ray.y * 5.0 + 0.6;
}

fn distant_clarity(range: f32) -> f32 {
    return 0.85 / (1.0 + range * range * 0.00002);
}

@fragment
fn solid_fragment(in: Surface) -> @location(0) vec4f {
    let finish = in.finish_eye.x;
    let material = finish & 255u;
    let world = seen(in.finish_eye.y);
    let w = &frame.worlds[world];
    let texel = textureSample(grain, tiling, in.weave * GRAIN);
    let pixel = max(max(length(dpdx(in.weave)), length(dpdy(in.weave))), 1e-6);
    let offset = in.point - frame.eyes[in.finish_eye.y].position;
    let range = length(offset);
    let ray = offset / range;
    let normal = normalize(in.normal);

    let own = pattern(material, in.course, in.weave, texel, pixel);
    var shade = own.shade;
    var emitted = select(in.tint.rgb * in.tint.a, LAMPLIGHT * (*w).daylight, has_windows(material)) * own.light;
    if material == PLATFORM {
        shade *= engraving(in.local, pixel);
    }
    if has_seams(finish) {
        let carving = seams(in.local, pixel);
        shade = mix(shade, kerb_shade(texel.r), kerb(in.local, pixel)) * carving.shade;
        emitted = (*w).accent.rgb * carving.light * (0.85 + in.tint.a);
    }

    var colour = in.tint.rgb;
    var clear = clarity(in.point, range, world);
    if is_distant(material) {
        colour = silhouette(colour, normal, world) + emitted * DISTANT_GLOW;
        clear = through_fog(range, 0.0, risen(ray)) * distant_clarity(range);
    } else if material != UNLIT {
        let polish = polish_of(material) * select(shade, 1.0, material == GLOSS);
        colour = lit(Spot(in.point, normal, colour * shade, emitted, polish, finish >> 16u), ray, world);
    }
    return vec4f(fogged(colour, clear, ray, world, in.pixel.xy), 1.0);
}
