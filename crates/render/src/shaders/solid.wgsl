// Opaque shapes. The materials are numbered as `Material` lists them.

const MATT = 0u;
const GLOSS = 1u;
const UNLIT = 2u;
const PLATFORM = 3u;
const MASONRY = 4u;
const DISTANT = 5u;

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
    @location(8) material_place: vec2u,
}

struct SolidCorner {
    @builtin(position) position: vec4f,
    @builtin(clip_distances) clip: array<f32, 1>,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) local: vec3f,
    @location(3) tint: vec4f,
    @location(4) weave: vec2f,
    @location(5) @interpolate(flat) material_eye: vec2u,
}

struct Surface {
    @builtin(position) pixel: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) local: vec3f,
    @location(3) tint: vec4f,
    @location(4) weave: vec2f,
    @location(5) @interpolate(flat) material_eye: vec2u,
}

fn rotate(by: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(by.xyz, cross(by.xyz, vector) + by.w * vector);
}

@vertex
fn solid_vertex(@builtin(view_index) view: u32, corner: Corner, solid: Solid) -> SolidCorner {
    let size = max(solid.size_glow.xyz, vec3f(1e-4));
    let taper = solid.position_taper.w;
    let material = solid.material_place.x;
    let width = mix(1.0, taper, saturate(corner.position.y + 0.5));
    // The bevel of a thin plate shrinks with it, where it would otherwise turn inside out.
    let bevel = min(1.0, min(size.x, min(size.y, size.z)) * 25.0);
    let local = corner.position * size * vec3f(width, 1.0, width) + corner.inset * bevel;
    let slope = (1.0 - taper) * dot(corner.normal.xz, corner.position.xz);
    let stretched = (corner.normal + vec3f(0.0, slope, 0.0)) / size;
    let bevelled = any(corner.inset != vec3f()) && taper == 1.0;
    let normal = normalize(select(stretched, corner.normal, bevelled));
    let placed = solid.position_taper.xyz + rotate(solid.rotation, local);
    let point = to_room(placed, solid.material_place.y);

    // Each face is unrolled flat. Stone takes its own patch of the grain; what moves keeps one.
    let along = normalize(vec2f(-corner.normal.z, corner.normal.x) + 1e-6);
    var weave = select(vec2f(dot(local.xz, along), local.y), local.xz, abs(corner.normal.y) > 0.6);
    if material == PLATFORM {
        weave += fract(solid.position_taper.xz * vec2f(0.377, 0.613)) * 16.0;
    } else if material == MASONRY {
        weave.y += size.y * 0.5;
    }
    return SolidCorner(
        project(point, view),
        clip(point, solid.material_place.y, view),
        point,
        rotate(solid.rotation, normal),
        local,
        vec4f(corner.tint.rgb * solid.colour, corner.tint.a + solid.size_glow.w),
        weave,
        vec2u(material, view),
    );
}

// How much darker the stone is, and how much light it gives off.
struct Carving {
    shade: f32,
    light: f32,
}

fn platform(local: vec3f, pixel: f32) -> Carving {
    let out = hexagonal(local.xz);
    let p = abs(local.xz);
    // The distance to the nearest line from the middle to a corner.
    let spoke = min(p.y, abs(p.x * COS_30 - p.y * 0.5));
    if local.y > -0.02 {
        let radius = length(local.xz);
        let spokes = stroke(spoke, 0.005, pixel) * step(0.15, radius) * step(out, 0.84);
        let rings = stroke(radius - 0.15, 0.006, pixel) + stroke(out - 0.84, 0.005, pixel);
        let halo = saturate(1.0 - abs(out - 0.925) * 9.0);
        let seam = stroke(out - 0.925, 0.007, pixel) + halo * halo * halo * 0.07;
        return Carving(1.0 - 0.42 * saturate(spokes + rings) - 0.18 * out * out, seam);
    }
    let down = -local.y;
    let fading = 1.0 / (1.0 + down * down * 0.22);
    let edge = stroke(spoke, 0.009, pixel) * step(0.3, down) * fading * 0.7;
    let collar = stroke(down - 0.36, 0.012, pixel) + 0.1 * saturate(1.0 - abs(down - 0.36) * 3.0);
    let joint = stroke((fract(down / 1.3) - 0.5) * 1.3, 0.012, pixel);
    return Carving((1.0 - 0.45 * joint) * mix(0.55, 0.9, fading), edge + collar * 0.7);
}

fn masonry(weave: vec2f, pixel: f32) -> Carving {
    const STONE = vec2f(0.72, 0.36);
    let course = floor(weave.y / STONE.y);
    let at = weave / STONE + vec2f(course * 0.5, 0.0);
    let inside = (0.5 - abs(fract(at) - 0.5)) * STONE;
    let joint = max(stroke(inside.x, 0.007, pixel), stroke(inside.y, 0.007, pixel));
    let own = fract(floor(at.x) * 0.618 + course * 0.382 + floor(at.x) * course * 0.137) - 0.5;
    let tone = 1.0 + own * 0.3 * saturate(1.0 - pixel * 8.0);
    return Carving(tone * (1.0 - 0.6 * joint) * (0.65 + 0.35 * saturate(weave.y * 1.2)), 0.0);
}

@fragment
fn solid_fragment(in: Surface) -> @location(0) vec4f {
    let material = in.material_eye.x;
    let world = seen(in.material_eye.y);
    let w = &frame.worlds[world];
    let texel = textureSample(grain, tiling, in.weave * 0.31);
    let pixel = max(length(dpdx(in.weave)), length(dpdy(in.weave)));
    let offset = in.point - frame.eyes[in.material_eye.y].position;
    let range = length(offset);
    let ray = offset / range;
    let normal = normalize(in.normal);

    var carving = Carving(0.86 + 0.28 * texel.r, 0.0);
    var emitted = in.tint.rgb * in.tint.a;
    if material == PLATFORM || material == MASONRY {
        if material == PLATFORM {
            carving = platform(in.local, pixel);
        } else {
            carving = masonry(in.weave, pixel);
        }
        carving.shade *= (0.55 + 0.9 * texel.r) * (1.0 - 0.22 * texel.g);
        emitted = (*w).accent.rgb * carving.light * (0.62 + in.tint.a);
    }

    let key = normalize((*w).sun.xyz + vec3f(0.0, 0.42, 0.0));
    let sunlit = saturate(dot(normal, key) * 0.9 + 0.1);
    let overhead = (*w).horizon * 0.3 + (*w).zenith * 2.0 + vec3f(0.2, 0.235, 0.3);
    let ambient = overhead * (0.66 + 0.34 * normal.y + 0.1 * normal.x);
    let grazing = 1.0 - saturate(-dot(ray, normal));
    let fresnel = grazing * grazing * grazing;
    var glint = saturate(dot(reflect(ray, normal), key));
    glint *= glint;
    glint *= glint;
    glint *= glint;
    let polish = select(0.07 * carving.shade, 0.5, material == GLOSS);
    let sheen = (*w).horizon * fresnel * 1.6 + (*w).sunlight.rgb * glint * glint;
    let light = ambient + mix((*w).sunlight.rgb, vec3f(0.8), 0.25) * sunlit * 0.95;
    var colour = in.tint.rgb * carving.shade * light + sheen * polish + emitted;
    // Light past white spills into the other channels, as it does on film.
    colour += vec3f(max(max(colour.r, max(colour.g, colour.b)) - 1.0, 0.0) * 0.3);

    var clear = clarity(in.point, range, world);
    if material == DISTANT {
        let risen = saturate(ray.y * 5.0 + 0.55);
        colour = in.tint.rgb * (0.5 + sunlit) + emitted;
        clear = risen * risen * 0.85 / (1.0 + range * range * 0.00002);
    }
    colour = select(colour, in.tint.rgb, material == UNLIT);
    if clear < 1.0 {
        let fog = air(ray, world) + sea(vec3f(ray.x, min(ray.y, 0.0), ray.z), world);
        colour = dither(mix(fog, colour, clear), in.pixel.xy);
    }
    return vec4f(colour, 1.0);
}
