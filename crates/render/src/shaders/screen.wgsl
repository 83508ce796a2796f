// What is drawn without a mesh: the sky, the portal's aperture, and the fade and vignette.

struct Ray {
    @builtin(position) position: vec4f,
    @location(0) ray: vec3f,
    @location(1) @interpolate(flat) eye: u32,
}

@vertex
fn screen_vertex(@builtin(view_index) view: u32, @builtin(vertex_index) corner: u32) -> Ray {
    let at = screen_corner(corner);
    return Ray(vec4f(at, 0.0, 1.0), frame.eyes[view].rays * vec3f(at, 1.0), view);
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

// A crescent across the sky from the sun. Its alpha hides the stars behind the whole disc.
fn moonlight(ray: vec3f, sun: vec3f, pixel: f32) -> vec4f {
    const RADIUS = 0.075;
    let centre = normalize(vec3f(-sun.z, 0.52, sun.x) + sun * 0.3);
    let offset = (ray - centre) / RADIUS;
    let reach = dot(offset, offset);
    let disc = saturate((1.0 - reach) * RADIUS / (2.0 * pixel));
    let normal = offset - centre * sqrt(saturate(1.0 - reach));
    let lit = smoothstep(0.0, 0.5, dot(normal, normalize(sun - vec3f(0.0, 0.35, 0.0))));
    let halo = 0.03 / (1.0 + reach * 0.5);
    return vec4f(vec3f(1.0, 0.9, 0.82) * (disc * (lit * 0.75 + 0.004) + halo), disc);
}

@fragment
fn sky_fragment(in: Ray) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let world = seen(in.eye);
    let w = &frame.worlds[world];
    var colour = air(ray, world);
    if ray.y > 0.0 {
        let pixel = frame.eyes[in.eye].pixel;
        let deck = ray.xz / (ray.y + 0.16) * vec2f(0.035, 0.11);
        let wisps = textureSampleLevel(grain, tiling, deck, 0.0).b;
        let cloud = smoothstep(0.5, 0.85, wisps) * saturate(ray.y * 9.0) * saturate(1.1 - ray.y * 1.7);
        let toward = dot(ray, (*w).sun.xyz) * 0.5 + 0.5;
        let lining = (*w).horizon * 0.45 + (*w).sunlight.rgb * toward * toward * toward * 0.3;
        let moon = moonlight(ray, (*w).sun.xyz, pixel);
        let night = starlight(ray, pixel) * saturate(ray.y * 3.5 - 0.15) * (1.0 - moon.a);
        let space = night + moon.rgb * saturate(ray.y * 5.0);
        colour += mix(space, lining, cloud * 0.75) * (*w).stars;
    } else {
        colour += sea(ray, world);
    }
    return vec4f(dither(colour, in.position.xy), 1.0);
}

@fragment
fn veil_fragment(in: Ray) -> @location(0) vec4f {
    let ahead = dot(normalize(in.ray), frame.gaze);
    let edge = mix(0.0, 0.89, sqrt(frame.vignette));
    let narrowed = 1.0 - smoothstep(edge - 0.16, edge, ahead);
    let cover = narrowed * saturate(frame.vignette * 6.0);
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
