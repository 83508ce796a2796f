// The patterns of materials, which are numbered as `Material` lists them. Each is drawn on a face's
// weave, which is the face unrolled flat, in metres. `pixel` is the size of a pixel there.

const MATT = 0u;
const GLOSS = 1u;
const UNLIT = 2u;
const PLATFORM = 3u;
const MASONRY = 4u;
const DISTANT = 5u;
const DISTANT_WINDOWS = 6u;
const MARBLE = 7u;
const PLANKS = 8u;
const PLATES = 9u;
const FLAGSTONES = 10u;
const BRICKS = 11u;
const TILES = 12u;
const WINDOWS = 13u;

// The part of a wall that has one window.
const BAY = vec2f(1.3, 2.3);
// How many times the grain repeats in a metre.
const GRAIN = 0.31;

fn is_distant(material: u32) -> bool {
    return material == DISTANT || material == DISTANT_WINDOWS;
}

fn has_windows(material: u32) -> bool {
    return material == WINDOWS || material == DISTANT_WINDOWS;
}

fn polish_of(material: u32) -> f32 {
    return select(select(0.07, 0.22, material == MARBLE || material == PLATES), 0.5, material == GLOSS);
}

// How much darker a surface is, and how much light it gives off.
struct Carving {
    shade: f32,
    light: f32,
}

// The width and height of a material's pieces, how far each row is shifted, and how much their tones
// differ. It has none if they have no width.
fn courses_of(material: u32) -> vec4f {
    switch material {
        case MASONRY: { return vec4f(0.72, 0.36, 0.5, 0.3); }
        case MARBLE: { return vec4f(0.66, 0.66, 0.0, 0.1); }
        case PLANKS: { return vec4f(1.5, 0.17, 0.37, 0.5); }
        case PLATES: { return vec4f(0.95, 0.62, 0.5, 0.3); }
        case FLAGSTONES: { return vec4f(0.56, 0.4, 0.41, 0.45); }
        case BRICKS: { return vec4f(0.25, 0.12, 0.5, 0.55); }
        case TILES: { return vec4f(0.26, 0.24, 0.5, 0.4); }
        default: { return vec4f(); }
    }
}

// How many pieces a baked pattern has each way before it repeats. They are even, as a chequer needs.
fn pieces_in(course: vec4f) -> vec2f {
    return 2.0 * round(1.45 / course.xy);
}

// The width and height after which a baked pattern repeats.
fn period_of(material: u32) -> vec2f {
    let course = courses_of(material);
    if course.x > 0.0 {
        return course.xy * pieces_in(course);
    }
    return select(vec2f(1.0 / GRAIN), BAY * 4.0, has_windows(material));
}

// A number from 0 to 1 for each cell of a grid.
fn chance(cell: vec2f) -> f32 {
    return f32(scramble(bitcast<u32>(i32(cell.x) + i32(cell.y) * 1021)) >> 22u) / 1024.0;
}

fn courses(material: u32, course: vec4f, weave: vec2f, pixel: f32) -> f32 {
    let row = floor(weave.y / course.y);
    var at = weave / course.xy + vec2f(row * course.z, 0.0);
    let squeeze = select(1.0, 0.7 + 0.7 * fract(row * 0.618), material == FLAGSTONES);
    if BAKED {
        let pieces = round(pieces_in(course).x * squeeze);
        at.x = fract(at.x / pieces_in(course).x) * pieces;
    } else {
        at.x *= squeeze;
    }
    let inside = (0.5 - abs(fract(at) - 0.5)) * course.xy;
    let near = min(inside.x, inside.y);
    // What is too fine to see fades to its average.
    let sharp = saturate(1.3 - pixel / course.y * 2.0);
    var tone = (chance(floor(at)) - 0.5) * course.w;
    if material == MARBLE {
        tone += 0.17 - fract((floor(at.x) + row) * 0.5) * 0.68;
    } else if material == TILES {
        tone += (0.5 - fract(at.y)) * 0.7;
    } else if material == PLATES {
        let rivet = vec2f(near - 0.045, (fract(select(weave.x, weave.y, inside.x < inside.y) / 0.12) - 0.5) * 0.12);
        tone += 0.9 * stroke(length(rivet), 0.012, pixel);
    } else {
        // Edges are worn.
        tone -= 0.22 * saturate(1.0 - near * 30.0);
    }
    return (1.0 + tone * sharp) * (1.0 - 0.6 * stroke(near, select(0.007, 0.003, material == MARBLE), pixel));
}

// A pane with a cross in each bay, and a sill under it.
fn windows(weave: vec2f, pixel: f32) -> Carving {
    let at = (fract(weave / BAY) - 0.5) * BAY;
    let inside = min(0.29 - abs(at.x), 0.52 - abs(at.y));
    let bars = max(stroke(at.x, 0.018, pixel), stroke(at.y - 0.16, 0.018, pixel));
    let pane = saturate(inside / pixel + 0.5);
    let casing = saturate((inside + 0.07) / pixel + 0.5) - pane;
    let beam = stroke(abs(at.y) - BAY.y * 0.5, 0.06, pixel);
    let own = chance(floor(weave / BAY));
    let light = pane * (1.0 - bars) * step(0.55, own) * own * (0.9 - at.y * 0.5);
    return Carving((1.0 - 0.88 * pane) * (1.0 + 0.5 * casing) * (1.0 - 0.45 * beam), light);
}

// Any material, with that texel of the grain. All of its glow shows, unless it has windows.
fn pattern(material: u32, course: vec4f, weave: vec2f, texel: vec4f, pixel: f32) -> Carving {
    let stone = (0.62 + 0.76 * texel.r) * (1.0 - 0.22 * texel.g);
    let plaster = 0.86 + 0.28 * texel.r;
    if course.x > 0.0 {
        return Carving(stone * courses(material, course, weave, pixel), 1.0);
    } else if has_windows(material) {
        let carving = windows(weave, pixel);
        return Carving(plaster * carving.shade, carving.light);
    }
    return Carving(select(plaster, stone, material == PLATFORM), 1.0);
}

// How much of a pixel is on the plain kerb that runs round any paving.
fn kerb(local: vec3f, pixel: f32) -> f32 {
    return saturate((hexagonal(local.xz) - 0.84) / pixel + 0.5);
}

fn kerb_shade(grain: f32) -> f32 {
    return 0.7 + 0.5 * grain;
}

// The seams that mark a platform, on a column whose top is at the origin.
fn seams(local: vec3f, pixel: f32) -> Carving {
    let out = hexagonal(local.xz);
    if local.y > -0.02 {
        let halo = saturate(1.0 - abs(out - 0.925) * 9.0);
        let seam = stroke(out - 0.925, 0.007, pixel) + halo * halo * halo * 0.07;
        return Carving(1.0 - 0.42 * stroke(out - 0.84, 0.005, pixel) - 0.18 * out * out, seam);
    }
    return Carving(0.85, 0.7 * stroke(local.y + 0.36, 0.012, pixel));
}

// The engraving of a plain platform.
fn engraving(local: vec3f, pixel: f32) -> f32 {
    let p = abs(local.xz);
    // The distance to the nearest line from the middle to a corner.
    let spoke = min(p.y, abs(p.x * COS_30 - p.y * 0.5));
    let radius = length(local.xz);
    let spokes = stroke(spoke, 0.005, pixel) * step(0.15, radius) * step(hexagonal(local.xz), 0.84);
    return 1.0 - 0.42 * saturate(spokes + stroke(radius - 0.15, 0.006, pixel)) * step(-0.02, local.y);
}
