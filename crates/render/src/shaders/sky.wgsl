// The sky, and the fog that things fade into.

// Where the sky is baked, each world has two layers: its `haze`, and its `heavens`.
@group(0) @binding(8) var skies: texture_2d_array<f32>;

// Nothing this near is fogged, in metres.
const CLEAR_AIR = 3.0;
const DISC = 0.35;

// The whole sky lies in a disc, with the zenith in its middle, and every part at its true area.
fn on_disc(ray: vec3f) -> vec2f {
    return ray.xz * (inverseSqrt(1.0001 + ray.y) * DISC) + 0.5;
}

// The gradient of the sky.
fn air(ray: vec3f, world: u32) -> vec3f {
    let w = &frame.worlds[world];
    let height = sqrt(ray.y * ray.y + 0.0006);
    let above = ray.y > 0.0;
    let band = 1.0 / (1.0 + height * select(4.5, 2.6, above));
    let blend = mix((*w).depths, (*w).zenith, saturate(ray.y * 6.0 + 0.5));
    let toward = dot(ray, (*w).sun.xyz) * 0.5 + 0.5;
    let wide = toward * toward * toward;
    let low = 1.0 / (1.0 + ray.y * ray.y * select(260.0, 55.0, above));
    let afterglow = (0.2 * wide + 0.62 * wide * wide * wide * wide) * low;
    return mix(blend, (*w).horizon, band * band * band) + (*w).sunlight.rgb * afterglow;
}

// The sea of cloud far below. Where the sky is baked, it stands still.
fn sea(ray: vec3f, world: u32) -> vec3f {
    let w = &frame.worlds[world];
    let drift = select(frame.game_time / CLOCK_PERIOD, 0.0, BAKED);
    let deck = ray.xz / (0.1 - ray.y) * 0.085 + vec2f(drift, 0.0);
    let billow = textureSampleLevel(grain, tiling, deck, 0.0).b;
    let toward = dot(ray, (*w).sun.xyz) * 0.5 + 0.5;
    let light = (*w).horizon * 0.2 + (*w).sunlight.rgb * toward * toward * toward * 0.07;
    let shown = saturate(-ray.y * 7.0 - 0.2) * (1.0 + ray.y * 0.8) * (*w).stars;
    return light * smoothstep(0.35, 0.85, billow) * shown;
}

// The colour of the fog.
fn haze(ray: vec3f, world: u32) -> vec3f {
    return air(ray, world) + sea(vec3f(ray.x, min(ray.y, 0.0), ray.z), world);
}

// All of the sky but the stars and the moon. Alpha is how much of those shows through it.
fn heavens(ray: vec3f, moon: vec3f, world: u32) -> vec4f {
    let w = &frame.worlds[world];
    let behind = air(ray, world);
    if ray.y <= 0.0 {
        return vec4f(behind + sea(ray, world), 0.0);
    }
    let deck = ray.xz / (ray.y + 0.16) * vec2f(0.035, 0.11);
    let wisps = textureSampleLevel(grain, tiling, deck, 0.0).b;
    let cloud = 0.75 * smoothstep(0.5, 0.85, wisps) * saturate(ray.y * 9.0) * saturate(1.1 - ray.y * 1.7);
    let toward = dot(ray, (*w).sun.xyz) * 0.5 + 0.5;
    let lining = (*w).horizon * 0.45 + (*w).sunlight.rgb * toward * toward * toward * 0.3;
    let offset = (ray - moon) / MOON_RADIUS;
    let halo = MOONLIGHT * 0.03 / (1.0 + dot(offset, offset) * 0.5) * saturate(ray.y * 5.0);
    let open = (1.0 - cloud) * saturate(ray.y * 3.5 - 0.15);
    return vec4f(behind + mix(halo, lining, cloud) * (*w).stars, open * (*w).stars);
}

// From 0 where the mist hides a point to 1 where it begins, and on beyond both.
fn out_of_the_mist(point: vec3f, world: u32) -> f32 {
    let w = &frame.worlds[world];
    return (point.y + (*w).room.y - (*w).mist) / (*w).mist_depth;
}

// `density` is one over the depth of the fog.
fn through_fog(range: f32, density: f32, out_of_mist: f32) -> f32 {
    let near = saturate(1.0 - (range - CLEAR_AIR) * density);
    let high = saturate(out_of_mist);
    return near * near * (3.0 - 2.0 * near) * high * high;
}

// How much of a point's own light gets through the fog and the mist.
fn clarity(point: vec3f, range: f32, world: u32) -> f32 {
    let density = 1.0 / (frame.worlds[world].visibility - CLEAR_AIR);
    return through_fog(range, density, out_of_the_mist(point, world));
}

// A colour of which only the share `clear` gets through the fog.
fn fogged(colour: vec3f, clear: f32, ray: vec3f, world: u32, pixel: vec2f) -> vec3f {
    if clear >= 1.0 {
        return colour;
    }
    if BAKED {
        return dither(mix(textureSampleLevel(skies, tiling, on_disc(ray), world * 2u, 0.0).rgb, colour, clear), pixel);
    }
    return dither(mix(haze(ray, world), colour, clear), pixel);
}

const MOON_RADIUS = 0.075;
const MOONLIGHT = vec3f(1.0, 0.9, 0.82);

// The moon is a crescent across the sky from the sun.
fn moon_of(sun: vec3f) -> vec3f {
    return normalize(vec3f(-sun.z, 0.52, sun.x) + sun * 0.3);
}

struct SkyRay {
    @builtin(position) position: vec4f,
    @location(0) ray: vec3f,
    // The way to the moon, and the width of a pixel one metre away.
    @location(1) @interpolate(flat) moon_pixel: vec4f,
    @location(2) @interpolate(flat) world: u32,
}

fn sky_ray(position: vec4f, ray: vec3f, eye: u32) -> SkyRay {
    let moon = moon_of(frame.worlds[seen(eye)].sun.xyz);
    return SkyRay(position, ray, vec4f(moon, frame.eyes[eye].pixel), seen(eye));
}

fn heavens_of(in: SkyRay, ray: vec3f) -> vec4f {
    if BAKED {
        return textureSampleLevel(skies, tiling, on_disc(ray), in.world * 2u + 1u, 0.0);
    }
    return heavens(ray, in.moon_pixel.xyz, in.world);
}

@vertex
fn sky_vertex(@builtin(view_index) view: u32, @builtin(vertex_index) corner: u32) -> SkyRay {
    let at = screen_corner(corner);
    return sky_ray(vec4f(at, 0.0, 1.0), frame.eyes[view].rays * vec3f(at, 1.0), view);
}

// One star at most in each cell of a grid on the dome, never smaller than a pixel.
fn starlight(ray: vec3f, pixel: f32) -> vec3f {
    const CELLS = 34.0;
    let stretch = CELLS / (1.0 + ray.y);
    let at = ray.xz * stretch + CELLS * 2.0;
    let cell = vec2u(at);
    let chance = random(cell.x + cell.y * 977u);
    let offset = (fract(at) - 0.25 - chance.xy * 0.5) / stretch;
    let radius = clamp(pixel * 1.3, 0.0016, 0.25 / stretch);
    let spot = saturate(1.0 - dot(offset, offset) / (radius * radius));
    let rank = chance.z * chance.z * chance.z * chance.z;
    let tint = mix(vec3f(0.7, 0.8, 1.0), vec3f(1.0, 0.88, 0.75), chance.x);
    return tint * spot * spot * rank * rank * min(0.0036 / radius, 1.5);
}

@fragment
fn sky_fragment(in: SkyRay) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let sky = heavens_of(in, ray);
    var colour = sky.rgb;
    if sky.a > 0.0 {
        colour += starlight(ray, in.moon_pixel.w) * sky.a;
    }
    return vec4f(dither(colour, in.position.xy), 1.0);
}

// A triangle round the moon, so that the rest of the sky doesn't pay for it.
@vertex
fn moon_vertex(@builtin(view_index) view: u32, @builtin(vertex_index) corner: u32) -> SkyRay {
    let moon = moon_of(frame.worlds[seen(view)].sun.xyz);
    let right = normalize(cross(moon, vec3f(1e-4, 1.0, 0.0)));
    let at = screen_corner(corner) * MOON_RADIUS * 1.1;
    let ray = moon + right * at.x + cross(right, moon) * at.y;
    let far = frame.eyes[view].clip_from_room * vec4f(ray, 0.0);
    return sky_ray(far, ray, view);
}

// Its whole disc hides the stars.
@fragment
fn moon_fragment(in: SkyRay) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let sky = heavens_of(in, ray);
    let offset = (ray - in.moon_pixel.xyz) / MOON_RADIUS;
    let within = saturate(1.0 - dot(offset, offset));
    let normal = offset - in.moon_pixel.xyz * sqrt(within);
    let light = normalize(frame.worlds[in.world].sun.xyz - vec3f(0.0, 0.35, 0.0));
    let colour = sky.rgb + MOONLIGHT * (smoothstep(0.0, 0.5, dot(normal, light)) * 0.75 + 0.004) * sky.a;
    return vec4f(dither(colour, in.position.xy), 1.0) * saturate(within * MOON_RADIUS / (2.0 * in.moon_pixel.w));
}
