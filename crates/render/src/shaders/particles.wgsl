// Particles: each is a closed formula of its number, its emitter and the time. The emissions are
// numbered as `Emission` lists them, and `records.rs` says what `a`, `b` and `c` hold for each.

const SWARM = 0u;
const LIMB = 1u;
const RIM = 2u;
const VOLLEY = 3u;
const FOUNTAIN = 4u;
const BURST = 5u;
// The greatest radius of a particle, in radians. A cloud about the head would otherwise be shaded many
// times over.
const WIDEST = 0.012;

// One instance draws up to `GROUP` particles of an emitter.
struct Group {
    @location(0) a: vec4f,
    @location(1) b: vec4f,
    @location(2) c_size: vec4f,
    @location(3) colour: vec4f,
    @location(4) seed_count_live: vec3u,
    @location(5) emission_place: vec2u,
}

struct Particle {
    position: vec3f,
    light: f32,
}

// The phase of a cycle. Its rate is rounded so that it runs on smoothly when the clock wraps.
fn cycle(time: f32, hertz: f32, start: f32) -> f32 {
    return fract(time * (round(hertz * CLOCK_PERIOD) / CLOCK_PERIOD) + start);
}

fn circle(turns: f32) -> vec2f {
    return vec2f(cos(turns * TAU), sin(turns * TAU));
}

fn on_sphere(chance: vec2f) -> vec3f {
    let height = chance.x * 2.0 - 1.0;
    let around = circle(chance.y) * sqrt(1.0 - height * height);
    return vec3f(around.x, height, around.y);
}

// Rises from 0 quickly, and falls back to it slowly.
fn flare(age: f32) -> f32 {
    return saturate(age * 12.0) * saturate(1.0 - age);
}

fn particle(group: Group, seed: u32, time: f32) -> Particle {
    let p = random(seed);
    let q = random(seed ^ 0x9e3779b9u);
    let way = on_sphere(p.xy);
    let a = group.a;
    let b = group.b;
    let c = group.c_size.xyz;
    switch group.emission_place.x {
        case SWARM: {
            let across = normalize(cross(way, vec3f(0.3, 1.0, 0.2)));
            let orbit = circle(cycle(time, mix(0.9, 0.2, p.z), q.x));
            let reach = a.w * (0.12 + 0.9 * p.z * p.z + 0.9 * pow(p.z, 14.0));
            let lag = q.y * q.y * q.y;
            let position = a.xyz + (way * orbit.x + across * orbit.y) * reach + b.xyz * lag;
            return Particle(position, 1.0 - 0.6 * max(lag, p.z));
        }
        case LIMB: {
            let age = cycle(time, 0.25 + 0.4 * q.x, q.y);
            let shed = step(0.9, q.z) * age;
            let skin = way * mix(a.w, b.w, p.z) * (0.85 + 0.15 * age + shed * 0.9);
            return Particle(mix(a.xyz, b.xyz, p.z) + skin, (0.35 + flare(age)) * (1.0 - shed));
        }
        case RIM: {
            let along = cycle(time, (0.03 + 0.07 * q.x) * sign(q.z - 0.25), p.z) * 6.0;
            let corner = floor(along);
            let edge = mix(circle(corner / 6.0), circle((corner + 1.0) / 6.0), along - corner);
            let age = cycle(time, 0.4 + 0.8 * p.x, q.y);
            let stray = q.x * q.x * q.x * q.x * age;
            let tooth = abs(fract(along * 5.0) - 0.5) * 2.0;
            let pulse = 0.7 + 0.3 * circle(cycle(time, 2.5, 0.0)).x;
            let out = a.w * (1.0 + stray * 0.1 + b.w * pulse * tooth * tooth * q.y * 0.15);
            let position = a.xyz + (vec3f(0.0, edge.x, 0.0) + b.xyz * edge.y) * out;
            return Particle(position + way * a.w * (0.009 + stray * 0.07), flare(age) + 0.25);
        }
        case VOLLEY: {
            let flight = a.w * 2.0 - q.x;
            let flown = saturate(flight);
            let after = saturate((flight - 1.0) / 2.0);
            let bow = flown * (1.0 - flown);
            let swirl = on_sphere(vec2f(p.x, fract(p.y + flown * 0.6))) * p.z * (bow * 0.7 + flown * 0.12);
            let scatter = (c * q.y + way * 0.9 * q.z) * after * (2.0 - after);
            let fall = vec3f(0.0, bow * 0.5 - after * after * 0.5, 0.0);
            return Particle(mix(a.xyz, b.xyz, flown) + swirl + scatter + fall, saturate(flight * 6.0) * (1.0 - after));
        }
        case FOUNTAIN: {
            let age = cycle(time, 1.0 / (c.x * (0.6 + 0.4 * q.x)), q.y);
            let flown = age * c.x * (0.6 + 0.4 * q.x);
            let velocity = b.xyz + way * a.w * p.z - vec3f(0.0, b.w * flown * 0.5, 0.0);
            return Particle(a.xyz + velocity * flown, flare(age) * 1.4);
        }
        case BURST: {
            let left = 1.0 - saturate(a.w);
            let spread = (1.0 - left * left * left) * (0.55 + 0.45 * p.z);
            return Particle(a.xyz + way * b.xyz * spread, saturate(left * 2.0 - q.x) * left);
        }
        default: {
            let sway = circle(cycle(time, 0.03 + 0.05 * q.x, q.y)) * 0.25;
            let home = vec3f(p.x, cycle(time, 0.002 + 0.004 * q.z, p.y), p.z) * 2.0 * a.w;
            let offset = (fract((home + vec3f(sway.x, 0.0, sway.y) - a.xyz) / (2.0 * a.w)) - 0.5) * 2.0;
            let twinkle = 0.6 + 0.4 * circle(cycle(time, 0.1 + 0.3 * q.y, q.x)).x;
            return Particle(a.xyz + offset * a.w, saturate(2.0 - 2.0 * length(offset)) * twinkle);
        }
    }
}

struct SpriteCorner {
    @builtin(position) position: vec4f,
    @builtin(clip_distances) clip: array<f32, 1>,
    @location(0) at: vec2f,
    @location(1) @interpolate(flat) light: vec3f,
}

@vertex
fn particle_vertex(@builtin(view_index) view: u32, @builtin(vertex_index) index: u32, group: Group) -> SpriteCorner {
    let number = index >> 2u;
    let seed = scramble(group.seed_count_live.x + number);
    let time = select(frame.game_time, frame.live_time, group.seed_count_live.z == 1u);
    let it = particle(group, seed, time);
    let eye = &frame.eyes[view];
    let centre = to_room(it.position, group.emission_place.y);
    let sight = centre - (*eye).position;
    let range = length(sight);

    // One smaller than a pixel is drawn larger and fainter, so that it doesn't flicker.
    let own = f32(seed & 255u) / 255.0;
    let size = min(group.c_size.w * (0.55 + 1.2 * own * own * own), range * WIDEST);
    let drawn = max(size, range * (*eye).pixel * 1.3);
    let comfort = saturate((range - 0.08) * 8.0);
    let light = it.light * group.colour.a * comfort * clarity(centre, range, seen(view))
        * (size * size) / (drawn * drawn);
    let hot = mix(group.colour.rgb, vec3f(1.0), own * own * own * own * 0.45);

    let at = square_corner(index);
    let right = normalize(cross(sight, vec3f(1e-4, 1.0, 0.0)));
    let shown = number < group.seed_count_live.y && light > 0.001;
    let point = centre + (right * at.x + cross(right, sight / range) * at.y) * select(0.0, drawn, shown);
    return SpriteCorner(project(point, view), clip(point, group.emission_place.y, view), at, hot * light);
}

@fragment
fn particle_fragment(@location(0) at: vec2f, @location(1) @interpolate(flat) light: vec3f) -> @location(0) vec4f {
    let soft = saturate(1.0 - dot(at, at));
    let glow = light * soft * soft * 1.5;
    // A little cover keeps a dense cloud in its own colour, where pure addition would burn to white.
    return vec4f(glow, saturate(max(glow.r, max(glow.g, glow.b)) * 0.5));
}
