// What every shader shares: the frame's uniforms, the portal's clip plane, and small helpers.
// `view` is the eye's number: a built-in under multiview, and the constant 0 without it.

struct Eye {
    clip_from_room: mat4x4f,
    // The ray through a point of the screen, given as (x, y, 1).
    rays: mat3x3f,
    position: vec3f,
    // The width of a pixel, one metre away.
    pixel: f32,
    // The portal's plane, positive on the side that this eye is not on.
    plane: vec4f,
    // Keeps the aperture from lying exactly in the eye.
    nudge: vec3f,
    // The world that this eye is in.
    home: u32,
}

struct World {
    room: vec3f,
    mist: f32,
    zenith: vec3f,
    stars: f32,
    horizon: vec3f,
    visibility: f32,
    depths: vec3f,
    mist_depth: f32,
    sunlight: vec4f,
    sun: vec4f,
    accent: vec4f,
    // The way to the light that casts shadows.
    key: vec3f,
    daylight: f32,
    // From the room to each of the sun's views, in which x and y run from -1 to 1, and z from 0 to 1.
    still: mat3x4f,
    moving: mat3x4f,
    // The foot of each in the room, and its radius.
    lamps: array<vec4f, 16>,
    // A bit for each lamp that there is.
    lamps_on: u32,
    // The layer of its still shadows.
    layer: u32,
    has_moving: u32,
}

struct Frame {
    eyes: array<Eye, 2>,
    worlds: array<World, 2>,
    aperture: array<vec4f, 6>,
    gaze: vec3f,
    vignette: f32,
    fade: f32,
    game_time: f32,
    live_time: f32,
    // 1 while the view through the portal is drawn.
    through: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var grain: texture_2d<f32>;
@group(0) @binding(2) var tiling: sampler;
@group(0) @binding(3) var glyphs: texture_2d<f32>;

const TAU = 6.2831853;
const COS_30 = 0.8660254;
// The place of things in room coordinates. The two worlds are places 0 and 1.
const ROOM = 2u;
// The far side reaches this far over the plane, so that no crack opens between two floors.
const OVERLAP = 0.003;
// How far above the floor marks lie.
const FILM = 0.004;

// The world that an eye sees in this part of the pass.
fn seen(eye: u32) -> u32 {
    return frame.eyes[eye].home ^ frame.through;
}

fn to_room(point: vec3f, place: u32) -> vec3f {
    return point - select(frame.worlds[place & 1u].room, vec3f(), place == ROOM);
}

fn project(point: vec3f, eye: u32) -> vec4f {
    return frame.eyes[eye].clip_from_room * vec4f(point, 1.0);
}

// Negative for what this eye must not see: the other world, and what is before the exit.
fn clip(point: vec3f, place: u32, eye: u32) -> array<f32, 1> {
    let beyond = dot(frame.eyes[eye].plane, vec4f(point, 1.0)) + OVERLAP;
    let shown = place == ROOM || place == seen(eye);
    return array(select(-1.0, select(1.0, beyond, frame.through == 1u), shown));
}

// Hides the steps of an 8-bit gradient under less than one step of noise.
fn dither(colour: vec3f, pixel: vec2f) -> vec3f {
    let noise = fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5;
    return colour + sqrt(max(colour, vec3f())) * noise * 0.007;
}

// The share of a pixel that a stroke covers. A stroke too thin to resolve fades and never flickers.
fn stroke(offset: f32, half_width: f32, pixel: f32) -> f32 {
    let drawn = max(half_width, pixel * 0.75);
    return saturate((drawn - abs(offset)) / max(pixel, 1e-6) + 0.5) * half_width / drawn;
}

// The distance from the middle of a flat-top hexagon, measured toward its edges.
fn hexagonal(point: vec2f) -> f32 {
    let p = abs(point);
    return max(p.y, p.x * COS_30 + p.y * 0.5);
}

fn scramble(seed: u32) -> u32 {
    var bits = (seed ^ (seed >> 16u)) * 0x45d9f3bu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return bits ^ (bits >> 16u);
}

// Three numbers from 0 to 1.
fn random(seed: u32) -> vec3f {
    let bits = scramble(seed);
    return vec3f(vec3u(bits >> 21u, (bits >> 10u) & 2047u, bits & 1023u))
        / vec3f(2048.0, 2048.0, 1024.0);
}

// The corners of a triangle that covers the screen.
fn screen_corner(corner: u32) -> vec2f {
    return vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
}

// The corners of a square from -1 to 1, in the order of a strip.
fn square_corner(corner: u32) -> vec2f {
    return vec2f(f32(corner & 1u), f32((corner >> 1u) & 1u)) * 2.0 - 1.0;
}
