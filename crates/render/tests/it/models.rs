use std::path::Path;
use std::sync::Arc;

use sixfold_core::{Heading, Pose, Vec3};
use sixfold_model::{Model, Reader};
use sixfold_scene::{Aperture, Colour, Portal, Prop};

use crate::stage::*;

/// An unlit square that faces +z. Its texture is red, green, blue and clear, in the order of reading.
fn flag(material: &str) -> Arc<Model> {
    let gltf = format!(
        r#"{{ "asset": {{ "version": "2.0" }}, "nodes": [{{ "mesh": 0 }}],
        "meshes": [{{ "primitives": [{{ "attributes": {{ "POSITION": 0, "TEXCOORD_0": 1 }}, "mode": 5, "material": 0 }}] }}],
        "materials": [{{ "pbrMetallicRoughness": {{ "baseColorTexture": {{ "index": 0 }} }}, "extensions": {{ "KHR_materials_unlit": {{}} }} {material} }}],
        "textures": [{{ "source": 0, "sampler": 0 }}], "samplers": [{{ "magFilter": 9728 }}], "images": [{{ "uri": "flag.png" }}],
        "accessors": [{{ "bufferView": 0, "componentType": 5121, "count": 4, "type": "VEC3" }},
                      {{ "bufferView": 0, "byteOffset": 12, "componentType": 5121, "count": 4, "type": "VEC2" }}],
        "bufferViews": [{{ "buffer": 0, "byteLength": 20 }}], "buffers": [{{ "uri": "flag.bin", "byteLength": 20 }}] }}"#
    );
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 2, 2);
    encoder.set_color(png::ColorType::Rgba);
    let texels = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 64]];
    encoder.write_header().unwrap().write_image_data(texels.as_flattened()).unwrap();
    let mut open = |file: &Path| match file.extension().and_then(|it| it.to_str()) {
        Some("png") => Ok(png.clone()),
        Some("bin") => Ok(vec![0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0]),
        _ => Ok(gltf.clone().into()),
    };
    Reader::default().read(Path::new("flag.gltf"), &mut open).unwrap().into()
}

fn quarters(model: Arc<Model>, heading: f32) -> [[u8; 3]; 4] {
    let mut scene = scene_of(plain(Colour::BLACK));
    let pose = Pose::looking(Vec3::NEG_Z, Heading::new(heading), 0.0);
    scene.here.layer.props.push(Prop::new(model, pose, 1.5));
    let picture = shoot(&scene, &[eye([0.0; 3], 0.0, 0.0)], 64);
    [[22, 22], [42, 22], [22, 42], [42, 42]].map(|[x, y]| picture.pixel(x, y))
}

#[test]
fn a_texture_is_the_right_way_round_and_its_opacity_means_what_the_material_says() {
    let [red, green, blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    assert_eq!(quarters(flag(""), 0.0), [red, green, blue, [255; 3]]);
    assert_eq!(quarters(flag(r#", "alphaMode": "MASK""#), 0.0), [red, green, blue, [0; 3]]);
    let blended = quarters(flag(r#", "alphaMode": "BLEND""#), 0.0);
    assert!(blended[0] == red && blended[3][0].abs_diff(137) <= 1, "{blended:?}");
    assert_eq!(quarters(flag(""), 180.0), [[0; 3]; 4]);
    assert_eq!(quarters(flag(r#", "doubleSided": true"#), 180.0), [green, red, [255; 3], blue]);
}

#[test]
fn each_prop_shows_only_in_its_own_world() {
    let (mut scene, mut beyond) = (scene_of(plain(Colour::BLACK)), plain(Colour::BLACK));
    let tinted = |colour| {
        let mut prop = Prop::new(flag(""), Pose::at(Vec3::NEG_Z * 2.0), 1.0);
        prop.colour = colour;
        prop
    };
    scene.here.layer.props.push(tinted(RED));
    beyond.layer.props.push(tinted(GREEN));
    let aperture = Aperture { centre: Vec3::NEG_Z, heading: Heading::NORTH, radius: 1.3 };
    scene.portal = Some(Portal::new(aperture, beyond));
    let picture = shoot(&scene, &both(eye([0.0; 3], 0.0, 0.0)), 64);
    assert!(count(&picture, 0) == 0 && count(&picture, 1) > 150, "{}", count(&picture, 1));
}

#[test]
fn a_thousand_of_one_model_take_no_more_draw_calls_than_one() {
    let (model, canvas) = (flag(""), GPU.canvas([32; 2], 1));
    let [one, many] = [1, 1000_u16].map(|count| {
        let mut scene = scene_of(plain(Colour::BLACK));
        let at =
            |n| Prop::new(model.clone(), Pose::at(Vec3::NEG_Z * (2.0 + 0.01 * f32::from(n))), 0.5);
        scene.here.layer.props.extend((0..count).map(at));
        with_renderer(|it| it.draw(&scene, &[eye([0.0; 3], 0.0, 0.0)], &canvas).unwrap())
    });
    assert_eq!((many.solids, many.draw_calls), (1000, one.draw_calls));
}
