// Things without thickness. The first kinds are numbered as `Figure` lists them.

const SHADOW = 0u;
const SKIRT = 1u;
const GLOW = 2u;
const RING = 3u;
const SLICE = 4u;
const HEXAGON = 5u;
const CHEVRONS = 6u;
const FRAME = 7u;
const LINE = 16u;
const PLATE = 17u;
const GLYPH = 18u;

struct Quad {
    @location(0) centre: vec3f,
    // Half of each side. A line has its width in the x of `up`.
    @location(1) right: vec3f,
    @location(2) up: vec3f,
    @location(3) colour: vec4f,
    // A glyph's rectangle in the atlas, a plate's border colour, or the rectangle of a figure to draw.
    @location(4) detail: vec4f,
    @location(5) kind_place: vec2u,
}

struct QuadCorner {
    @builtin(position) position: vec4f,
    @builtin(clip_distances) clip: array<f32, 1>,
    @location(0) at: vec2f,
    @location(1) colour: vec4f,
    @location(2) @interpolate(flat) half: vec2f,
    @location(3) @interpolate(flat) detail: vec4f,
    @location(4) @interpolate(flat) kind: u32,
}

struct QuadPoint {
    @location(0) at: vec2f,
    @location(1) colour: vec4f,
    @location(2) @interpolate(flat) half: vec2f,
    @location(3) @interpolate(flat) detail: vec4f,
    @location(4) @interpolate(flat) kind: u32,
}

@vertex
fn quad_vertex(@builtin(view_index) view: u32, @builtin(vertex_index) index: u32, quad: Quad) -> QuadCorner {
    let kind = quad.kind_place.x;
    let corner = square_corner(index);
    let at = select(corner, mix(quad.detail.xy, quad.detail.zw, corner * 0.5 + 0.5), kind < LINE);
    let eye = &frame.eyes[view];
    var point = to_room(quad.centre, quad.kind_place.y) + quad.right * at.x;
    var colour = quad.colour;
    if kind == LINE {
        let sight = point - (*eye).position;
        let width = max(quad.up.x, length(sight) * (*eye).pixel * 1.5);
        point += normalize(cross(quad.right, sight) + 1e-9) * at.y * width;
        colour.a *= sqrt(quad.up.x / width);
    } else {
        point += quad.up * at.y + vec3f(0.0, select(0.0, FILM, kind < LINE), 0.0);
    }
    colour.a *= clarity(point, distance(point, (*eye).position), seen(view));
    let half = vec2f(length(quad.right), length(quad.up));
    return QuadCorner(project(point, view), clip(point, quad.kind_place.y, view), at, colour, half, quad.detail, kind);
}

// Light that is added to the floor, and hides only a little of it.
fn luminous(colour: vec4f, strength: f32) -> vec4f {
    return vec4f(colour.rgb, 0.35) * colour.a * strength;
}

fn paint(colour: vec4f, cover: f32) -> vec4f {
    return vec4f(colour.rgb, 1.0) * colour.a * cover;
}

fn figure(in: QuadPoint, pixel: f32) -> vec4f {
    let p = in.at * in.half;
    let soft = saturate(1.0 - dot(in.at, in.at));
    switch in.kind {
        case SHADOW: {
            return paint(in.colour, soft * soft);
        }
        case SKIRT: {
            let near = saturate(1.0 - length(max(abs(p) - vec2f(in.half.x - in.half.y, 0.0), vec2f())) / in.half.y);
            return paint(in.colour, near * near);
        }
        case GLOW: {
            return luminous(in.colour, soft * soft * soft);
        }
        case RING: {
            return luminous(in.colour, stroke(length(p) - in.half.x * 0.9, 0.008, pixel));
        }
        case SLICE: {
            let outward = saturate(in.at.y * 0.5 + 0.5);
            let inside = min((outward * in.half.x - abs(p.x)) * COS_30, in.half.y - p.y) - 0.03;
            let fill = saturate(inside / pixel) * (0.04 + 0.3 * outward * outward * outward);
            return luminous(in.colour, fill + stroke(inside, 0.005, pixel) * outward);
        }
        case HEXAGON: {
            let inside = in.half.y - 0.03 - hexagonal(p);
            let wash = saturate(1.0 - inside / in.half.y);
            let fill = saturate(inside / pixel) * (0.03 + 0.3 * wash * wash * wash * wash);
            return luminous(in.colour, fill + stroke(inside, 0.012, pixel));
        }
        case CHEVRONS: {
            let along = (in.at.y + 1.0 + abs(in.at.x) * 0.5) * 1.5 - 0.75;
            let pitch = in.half.y / 1.5;
            let arrow = stroke(abs(abs(along - 1.05) * pitch - pitch * 0.4) - pitch * 0.4, pitch * 0.14, pixel);
            return luminous(in.colour, arrow * saturate((in.half.x - abs(p.x)) / pixel));
        }
        default: {
            let inside = in.half - 0.02 - abs(p);
            let along = select(p.x, p.y, inside.x < inside.y);
            let dash = stroke((fract(along / 0.125) - 0.5) * 0.125, 0.035, pixel);
            return luminous(in.colour, stroke(min(inside.x, inside.y), 0.005, pixel) * dash);
        }
    }
}

fn quad_colour(in: QuadPoint) -> vec4f {
    let p = in.at * in.half;
    let pixel = max(max(length(dpdx(p)), length(dpdy(p))), 1e-6);
    if in.kind == GLYPH {
        // The atlas holds the distance to the outline, from 0.5 on it to 1 well inside.
        let uv = mix(in.detail.xy, in.detail.zw, saturate(in.at * vec2f(0.5, -0.5) + 0.5));
        let field = textureSampleLevel(glyphs, tiling, uv, 0.0).r;
        let inside = (field - 0.5 + GLYPH_WEIGHT) * GLYPH_RANGE * in.half.x;
        return paint(in.colour, saturate(inside / pixel + 0.5) * saturate(field * 8.0));
    }
    if in.kind == PLATE {
        let rounding = min(in.half.y * 0.45, 0.012 + in.half.x * 0.07);
        let corner = abs(p) - in.half + rounding * 1.2;
        let inside = rounding - length(max(corner, vec2f())) - min(max(corner.x, corner.y), 0.0);
        let border = stroke(inside - rounding * 0.06, rounding * 0.04, pixel) * in.detail.a;
        let colour = mix(in.colour.rgb * (1.0 + 0.35 * in.at.y), in.detail.rgb, border);
        return paint(vec4f(colour, in.colour.a), saturate(inside / pixel + 0.5));
    }
    if in.kind == LINE {
        return paint(in.colour, saturate(1.5 - abs(in.at.y) * 1.5));
    }
    return figure(in, pixel);
}

@fragment
fn quad_fragment(in: QuadPoint) -> @location(0) vec4f {
    return quad_colour(in);
}

// For quads that write their depth, which their empty corners must not.
@fragment
fn cutout_fragment(in: QuadPoint) -> @location(0) vec4f {
    let colour = quad_colour(in);
    if colour.a < 0.02 {
        discard;
    }
    return colour;
}

// Patterned triangles, numbered as `Pattern` lists them.

const SOFT = 0u;
const HARD = 1u;
const PLAIN = 3u;

struct Overlay {
    @location(0) a: vec3f,
    @location(1) b: vec3f,
    @location(2) c: vec3f,
    @location(3) origin: vec2f,
    @location(4) colour: vec4f,
    @location(5) pattern_place: vec2u,
}

struct OverlayCorner {
    @builtin(position) position: vec4f,
    @builtin(clip_distances) clip: array<f32, 1>,
    @location(0) floor_origin: vec4f,
    @location(1) colour: vec4f,
    @location(2) @interpolate(flat) pattern: u32,
}

@vertex
fn overlay_vertex(@builtin(view_index) view: u32, @builtin(vertex_index) index: u32, overlay: Overlay) -> OverlayCorner {
    let corner = select(select(overlay.a, overlay.b, index == 1u), overlay.c, index == 2u);
    let place = overlay.pattern_place.y;
    let point = to_room(corner, place) + vec3f(0.0, FILM, 0.0);
    let clear = clarity(point, distance(point, frame.eyes[view].position), seen(view));
    return OverlayCorner(
        project(point, view),
        clip(point, place, view),
        vec4f(corner.xz, corner.xz - overlay.origin),
        overlay.colour * vec4f(1.0, 1.0, 1.0, clear),
        overlay.pattern_place.x,
    );
}

// Paint over a floor that is darkened first, so that it reads the same in sun and shade.
fn stain(colour: vec4f, cover: f32) -> vec4f {
    return vec4f(colour.rgb * cover, mix(cover, 1.0, 0.5)) * colour.a;
}

// Stripes that fill a share of each period, and blur to that share once they are too fine to see.
fn stripes(along: f32, period: f32, share: f32, pixel: f32) -> f32 {
    let sharp = stroke((fract(along / period) - 0.5) * period, period * share * 0.5, pixel);
    return mix(sharp, share, saturate(pixel / period * 3.0 - 0.5));
}

@fragment
fn overlay_fragment(
    @location(0) floor_origin: vec4f,
    @location(1) colour: vec4f,
    @location(2) @interpolate(flat) pattern: u32,
) -> @location(0) vec4f {
    let floor = floor_origin.xy;
    let pixel = max(length(dpdx(floor)), length(dpdy(floor)));
    if pattern == SOFT {
        const PITCH = 0.16;
        let dot = stroke(length(fract(floor / PITCH) - 0.5) * PITCH, 0.022, pixel);
        return stain(colour, 0.2 + 0.6 * mix(dot, 0.06, saturate(pixel / PITCH * 4.0 - 0.4)));
    }
    if pattern == PLAIN {
        return luminous(colour, 1.0);
    }
    if pattern == HARD {
        return stain(colour, 0.42 + 0.45 * stripes(length(floor_origin.zw), 0.2, 0.35, pixel));
    }
    return paint(colour, 0.6 * stripes((floor.x + floor.y) * 0.7071, 0.14, 0.25, pixel));
}
