// Shapes and models as the sun sees them. Only their depth is kept.

struct Cast {
    @builtin(position) position: vec4f,
    @builtin(clip_distances) clip: array<f32, 1>,
}

fn cast_still(local: vec3f, solid: Solid) -> vec4f {
    return vec4f(vec4f(in_room(local, solid), 1.0) * frame.worlds[solid.finish_place.y].still, 1.0);
}

// Each world has half of the map, and is cut off where the other's begins.
fn cast_moving(local: vec3f, solid: Solid) -> Cast {
    let world = solid.finish_place.y;
    let at = vec4f(in_room(local, solid), 1.0) * frame.worlds[world].moving;
    let side = f32(world) * 2.0 - 1.0;
    let x = (at.x + side) * 0.5;
    return Cast(vec4f(x, at.yz, 1.0), array(x * side));
}

@vertex
fn still_shape_vertex(corner: Corner, solid: Solid) -> @builtin(position) vec4f {
    return cast_still(sized(corner, solid), solid);
}

@vertex
fn still_model_vertex(corner: ModelCorner, prop: Solid) -> @builtin(position) vec4f {
    return cast_still(corner.position * prop.size_glow.x, prop);
}

@vertex
fn moving_shape_vertex(corner: Corner, solid: Solid) -> Cast {
    return cast_moving(sized(corner, solid), solid);
}

@vertex
fn moving_model_vertex(corner: ModelCorner, prop: Solid) -> Cast {
    return cast_moving(corner.position * prop.size_glow.x, prop);
}
