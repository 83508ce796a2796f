// What is drawn without a mesh: the portal's aperture, and the fade and vignette.

struct Ray {
    @builtin(position) position: vec4f,
    @location(0) ray: vec3f,
}

// The cosines of the angles from the gaze at which the vignette is black, and at which it begins.
fn vignette_edges() -> vec2f {
    return 0.89 * sqrt(frame.vignette) - vec2f(0.16, 0.0);
}

// Three instances cover all round the eye: the clear middle of the vignette, its edge, and the rest.
// Each is a strip of `BAND_SIDES` sides.
@vertex
fn band_vertex(@builtin(view_index) view: u32, @builtin(vertex_index) corner: u32, @builtin(instance_index) band: u32) -> Ray {
    // The edge is a little wider than it need be, since its sides are straight.
    let edges = acos(vignette_edges()) + vec2f(0.02, -0.02);
    let off = vec4f(0.0, edges.y, edges.x, TAU / 2.0)[band + (corner & 1u)];
    let right = normalize(cross(frame.gaze, vec3f(1e-4, 1.0, 0.0)));
    let around = circle(f32((corner / 2u) % BAND_SIDES) / f32(BAND_SIDES));
    let ray = frame.gaze * cos(off) + (right * around.x + cross(right, frame.gaze) * around.y) * sin(off);
    return Ray(frame.eyes[view].clip_from_room * vec4f(ray, 0.0), ray);
}

@fragment
fn veil_fragment(in: Ray) -> @location(0) vec4f {
    let ahead = dot(normalize(in.ray), frame.gaze);
    let narrowed = 1.0 - smoothstep(vignette_edges().x, vignette_edges().y, ahead);
    let cover = narrowed * saturate(frame.vignette / OPAQUE_VIGNETTE);
    return vec4f(0.0, 0.0, 0.0, 1.0 - (1.0 - cover) * (1.0 - frame.fade));
}

// A corner of what a lens hides, on the screen, with the number of its eye. The instance's number is
// that of the pass's first eye.
@vertex
fn hidden_vertex(@builtin(view_index) view: u32, @builtin(instance_index) first: u32, @location(0) corner: vec3f) -> @builtin(position) vec4f {
    return vec4f(select(vec2f(), corner.xy, u32(corner.z) == first + view), 0.0, 1.0);
}

struct Opening {
    @builtin(position) position: vec4f,
    @location(0) depth: vec2f,
}

// The aperture is sent to the far plane, where the near plane can't cut a hole in it.
@vertex
fn aperture_vertex(@builtin(view_index) view: u32, @builtin(vertex_index) index: u32) -> Opening {
    let corner = select(index / 3u + index % 3u, 0u, index % 3u == 0u);
    let at = project(frame.aperture[corner].xyz + frame.eyes[view].nudge, view);
    return Opening(vec4f(at.xy, 0.0, at.w), at.zw);
}

@fragment
fn mask_fragment() -> @location(0) vec4f {
    return vec4f();
}

struct Sealed {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

// Puts the aperture's true depth over the finished view through it, like a pane of glass.
@fragment
fn seal_fragment(in: Opening) -> Sealed {
    return Sealed(vec4f(), saturate(in.depth.x / max(in.depth.y, 1e-6)));
}

// These stand in for all others while overdraw is counted. Each adds one to a channel of 8 bits.

@fragment
fn count_solid_fragment() -> @location(0) vec4f {
    return vec4f(1.0 / 255.0, 0.0, 0.0, 0.0);
}

@fragment
fn count_sky_fragment() -> @location(0) vec4f {
    return vec4f(0.0, 1.0 / 255.0, 0.0, 0.0);
}

@fragment
fn count_other_fragment() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 1.0 / 255.0, 0.0);
}
