// How a surface is lit: by the sky, by the sun where nothing shades it, and by lamps.

@group(0) @binding(4) var still_shadows: texture_depth_2d_array;
// The two worlds lie side by side in it.
@group(0) @binding(5) var moving_shadows: texture_depth_2d;
@group(0) @binding(6) var shading: sampler_comparison;

const LAMPLIGHT = vec3f(1.0, 0.66, 0.3);
// How high over its foot a lamp's light seems to come from.
const LAMP_HEIGHT = 1.7;

// A point of a surface, in room coordinates.
struct Spot {
    point: vec3f,
    normal: vec3f,
    colour: vec3f,
    emitted: vec3f,
    polish: f32,
    // A bit for each lamp that may reach it.
    lamps: u32,
}

fn on_map(at: vec3f) -> vec2f {
    return at.xy * vec2f(0.5, -0.5) + 0.5;
}

fn still_tap(at: vec2f, depth: f32, layer: u32) -> f32 {
    return textureSampleCompareLevel(still_shadows, shading, at, layer, depth);
}

fn moving_tap(at: vec2f, depth: f32) -> f32 {
    return textureSampleCompareLevel(moving_shadows, shading, at, depth);
}

// A shadow is looked up a little off the surface, which would otherwise shade itself in stripes.
fn lifted(point: vec3f, normal: vec3f) -> vec4f {
    return vec4f(point + normal * STILL_REACH * 2.2 / STILL_TEXELS, 1.0);
}

// How far a point is from the room, across and up as the sun sees it.
fn from_the_room(point: vec3f, world: u32) -> vec2f {
    return (vec4f(point, 0.0) * frame.worlds[world].moving).xy * MOVING_REACH;
}

// Shadows fade out with their distance from the room, and are gone before the edge of a map, so nothing
// shows when a map moves on.
fn faded_out(sun: f32, out: f32) -> f32 {
    return mix(sun, 1.0, saturate((out - STILL_SURE + 5.5) / 5.0));
}

// The share of the sun that a point sees.
fn sunshine(point: vec3f, normal: vec3f, world: u32) -> f32 {
    if !STILL_SHADOWS {
        return 1.0;
    }
    let w = &frame.worlds[world];
    let still = lifted(point, normal) * (*w).still;
    let away = abs(from_the_room(point, world));
    let out = max(away.x, away.y);
    let at = on_map(still);
    var seen = 0.0;
    if FINE_SHADOWS {
        let step = vec2f(0.6, -0.6) / STILL_TEXELS;
        seen = 0.25 * (still_tap(at + step.xx, still.z, (*w).layer) + still_tap(at + step.xy, still.z, (*w).layer)
            + still_tap(at + step.yx, still.z, (*w).layer) + still_tap(at + step.yy, still.z, (*w).layer));
        if (*w).has_moving == 1u && out < MOVING_REACH {
            let moving = lifted(point, normal) * (*w).moving;
            let half = (on_map(moving) + vec2f(f32(world), 0.0)) * vec2f(0.5, 1.0);
            let aside = vec2f(0.6, -0.6).xxxy / vec2f(textureDimensions(moving_shadows)).xyxy;
            let open = 0.25 * (moving_tap(half + aside.xy, moving.z) + moving_tap(half - aside.xy, moving.z)
                + moving_tap(half + aside.zw, moving.z) + moving_tap(half - aside.zw, moving.z));
            seen *= mix(open, 1.0, saturate((out - MOVING_REACH + 2.5) / 2.0));
        }
    } else {
        seen = still_tap(at, still.z, (*w).layer);
    }
    return faded_out(seen, out);
}

// As in the rules, a lamp reaches as far at any height, through any wall, and ends sharply.
fn lamplight(point: vec3f, normal: vec3f, lamps: u32, world: u32) -> f32 {
    let w = &frame.worlds[world];
    var sum = 0.0;
    for (var left = lamps; left != 0u; left &= left - 1u) {
        let lamp = (*w).lamps[firstTrailingBit(left)];
        let way = lamp.xyz + vec3f(0.0, LAMP_HEIGHT, 0.0) - point;
        let out = length(way.xz);
        let facing = saturate(0.25 + 0.75 * dot(normal, normalize(way)));
        let within = saturate((lamp.w - out) * 25.0);
        sum += within * (0.34 + facing * (1.7 - 1.2 * out / max(lamp.w, 0.01)));
    }
    return min(sum, 1.7);
}

// What the sky and the sun do to a surface.
struct Daylight {
    // These multiply its colour,
    ambient: vec3f,
    direct: vec3f,
    // and these are added to it. The second of each pair is lost in a shadow.
    sheen: vec3f,
    glint: vec3f,
}

fn daylit(normal: vec3f, ray: vec3f, polish: f32, world: u32) -> Daylight {
    let w = &frame.worlds[world];
    let facing = dot(normal, (*w).key);
    let sun = saturate(facing * 8.0);
    let overhead = (*w).horizon * 0.42 + (*w).zenith * 2.0 + vec3f(0.14, 0.17, 0.24);
    // What faces away from the sun has the light that comes back from what faces it.
    let bounce = (*w).sunlight.rgb * 0.07 * saturate(0.3 - facing) * (1.0 - 0.7 * normal.y);
    let ambient = overhead * (0.7 + 0.3 * normal.y + 0.12 * normal.x) + bounce;
    let direct = mix((*w).sunlight.rgb, vec3f(0.85), 0.35) * sun * (0.5 + 1.15 * facing);
    let grazing = 1.0 - saturate(-dot(ray, normal));
    var glint = saturate(dot(reflect(ray, normal), (*w).key));
    glint *= glint;
    glint *= glint;
    glint *= glint;
    return Daylight(
        ambient * (*w).daylight,
        direct * (*w).daylight,
        (*w).horizon * (grazing * grazing * grazing * 1.6 * polish),
        (*w).sunlight.rgb * (glint * glint * sun * polish),
    );
}

// Light past white spills into the other channels, as it does on film.
fn spilt(colour: vec3f) -> vec3f {
    return colour + max(max(colour.r, max(colour.g, colour.b)) - 1.0, 0.0) * 0.3;
}

fn lit(spot: Spot, ray: vec3f, world: u32) -> vec3f {
    let w = &frame.worlds[world];
    var sun = 0.0;
    if dot(spot.normal, (*w).key) > 0.0 {
        sun = sunshine(spot.point, spot.normal, world);
    }
    let day = daylit(spot.normal, ray, spot.polish, world);
    let lamps = LAMPLIGHT * lamplight(spot.point, spot.normal, spot.lamps & (*w).lamps_on, world);
    let light = day.ambient + day.direct * sun + lamps;
    return spilt(spot.colour * light + day.sheen + day.glint * sun + spot.emitted);
}
