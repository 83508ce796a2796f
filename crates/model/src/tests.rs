use std::io::Cursor;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use serde_json::{Value, json};

use crate::{Alpha, Model, Reader};

/// A triangle's places, its colours as bytes, its texture coordinates, and two instances' places.
fn numbers() -> Vec<u8> {
    let floats = |list: &[f32]| Vec::from_iter(list.iter().flat_map(|it| it.to_le_bytes()));
    let colours = vec![255, 0, 0, 9, 0, 255, 0, 9, 0, 0, 51, 9];
    let (places, uvs) = ([0., 0., 0., 1., 0., 0., 0., 2., 0.], [0., 0., 1., 0., 0., 1.]);
    [floats(&places), colours, floats(&uvs), floats(&[10., 0., 0., 20., 0., 0.])].concat()
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let (picture, mut bytes) =
        (image::GrayImage::from_fn(width, height, |x, _| [255 * (x % 2) as u8].into()), Vec::new());
    picture.write_to(&mut Cursor::new(&mut bytes), image::ImageFormat::Png).unwrap();
    bytes
}

fn sail() -> Value {
    let floats = |at, count, kind| json!({ "bufferView": 0, "byteOffset": at, "componentType": 5126, "count": count, "type": kind });
    json!({
        "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }],
        "nodes": [{ "children": [1] }, { "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "COLOR_0": 1, "TEXCOORD_0": 2 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [0.5, 1, 1, 1], "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }], "images": [{ "uri": "my%20cloth.png" }],
        "accessors": [
            floats(0, 3, "VEC3"),
            { "bufferView": 1, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC3" },
            floats(48, 3, "VEC2"), floats(72, 2, "VEC3")
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 96 }, { "buffer": 0, "byteOffset": 36, "byteLength": 12, "byteStride": 4 }],
        "buffers": [{ "uri": "sail.bin", "byteLength": 96 }]
    })
}

fn from_bytes(bytes: &[u8]) -> Result<Model, String> {
    let mut open = |file: &Path| match file.file_name().and_then(|it| it.to_str()) {
        _ if !file.starts_with("boat") => Err("not beside the model".to_owned()),
        Some("sail.gltf") => Ok(bytes.to_vec()),
        Some("sail.bin") => Ok(numbers()),
        Some("my cloth.png") => Ok(png(4, 2)),
        Some("wide.png") => Ok(png(4097, 1)),
        Some("torn.png") => Ok(png(4, 2)[..45].to_vec()),
        _ => Err("there is no such file".to_owned()),
    };
    Reader::default().read(Path::new("boat/sail.gltf"), &mut open).map_err(|it| it.to_string())
}

/// The sail, with the values at these pointers set.
fn changed(changes: Value) -> Value {
    let mut gltf = sail();
    for (pointer, value) in changes.as_object().unwrap() {
        let (table, key) = pointer.rsplit_once('/').unwrap();
        gltf.pointer_mut(table).unwrap()[key] = value.clone();
    }
    gltf
}

fn read(changes: Value) -> Result<Model, String> {
    from_bytes(changed(changes).to_string().as_bytes())
}

fn glb() -> Vec<u8> {
    let json = changed(json!({ "/buffers": [{ "byteLength": 96 }] })).to_string().into_bytes();
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let head = [*b"glTF", length(2), length(124 + json.len()), length(json.len()), *b"JSON"];
    [head.as_flattened(), &json, &length(96), b"BIN\0", &numbers()].concat()
}

fn spans(model: &Model, low: [f32; 3], high: [f32; 3]) -> bool {
    model.bounds()[0].abs_diff_eq(low.into(), 1e-5)
        && model.bounds()[1].abs_diff_eq(high.into(), 1e-5)
}

/// The way that each triangle faces, which its winding and its normals must agree on.
fn facings(model: &Model) -> Vec<Vec3> {
    let facing = |indices: &[u32]| {
        let [a, b, c] = [0, 1, 2].map(|at| model.corners()[indices[at] as usize]);
        let wound = (b.position - a.position).cross(c.position - a.position).normalize();
        assert!(wound.abs_diff_eq(a.normal, 1e-5), "{wound} and {}", a.normal);
        wound.round()
    };
    model.indices().chunks(3).map(facing).collect()
}

#[test]
fn a_model_is_the_same_however_it_is_packed() {
    let plain = read(json!({})).unwrap();
    let inline =
        |bytes| format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes));
    let whole =
        read(json!({ "/buffers/0/uri": inline(numbers()), "/images/0/uri": inline(png(4, 2)) }));
    let marked = from_bytes(format!("\u{feff}{:#}\r\n", sail()).as_bytes());
    for other in [whole, marked, from_bytes(&glb()), read(json!({ "/scene": null, "/scenes": [] }))]
    {
        assert_eq!(other.unwrap(), plain);
    }
}

#[test]
fn a_corners_colour_is_its_own_times_its_materials() {
    let colours = Vec::from_iter(read(json!({})).unwrap().corners().iter().map(|it| it.colour));
    assert_eq!(colours, [[0.5, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 0.2, 1.0]]);
}

#[test]
fn a_node_is_scaled_turned_and_moved_and_then_goes_with_its_parent() {
    let quarter = [0.0, 0.5_f32.sqrt(), 0.0, 0.5_f32.sqrt()];
    let model = read(json!({
        "/nodes/0/matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 100, 0, 0, 1],
        "/nodes/1/scale": [3, 1, 1], "/nodes/1/rotation": quarter, "/nodes/1/translation": [0, 5, 0]
    }));
    let model = model.unwrap();
    assert!(spans(&model, [100.0, 10.0, -6.0], [100.0, 14.0, 0.0]), "{:?}", model.bounds());
    assert_eq!(facings(&model), [Vec3::X]);
}

#[test]
fn a_mirrored_face_still_faces_outward_and_a_two_sided_one_both_ways() {
    assert_eq!(facings(&read(json!({ "/nodes/0/scale": [-1, 1, 1] })).unwrap()), [Vec3::Z]);
    assert_eq!(facings(&read(json!({ "/nodes/0/scale": [1, 1, -1] })).unwrap()), [Vec3::NEG_Z]);
    let both = read(json!({ "/materials/0/doubleSided": true })).unwrap();
    assert_eq!(facings(&both), [Vec3::Z, Vec3::NEG_Z]);
}

#[test]
fn a_mesh_stands_wherever_a_node_or_an_instance_puts_it() {
    let instances = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 3 } } });
    let model = read(json!({ "/nodes/0/mesh": 0, "/nodes/1/extensions": instances })).unwrap();
    assert!(spans(&model, [0.0; 3], [21.0, 2.0, 0.0]));
    assert_eq!((model.indices().len(), model.surfaces().len()), (9, 1));
}

#[test]
fn a_skin_follows_its_joints_and_not_its_node() {
    let mut gltf = changed(json!({
        "/nodes": [{ "children": [1], "translation": [0, 0, 7] }, { "mesh": 0, "skin": 0, "scale": [9, 9, 9] }],
        "/skins": [{ "joints": [0] }],
        "/meshes/0/primitives/0/attributes": { "POSITION": 0, "JOINTS_0": 4, "WEIGHTS_0": 5 },
    }));
    let mut push = |list: &str, item| gltf[list].as_array_mut().unwrap().push(item);
    push(
        "buffers",
        json!({ "uri": "data:,%01%00%00%00%01%00%00%00%01%00%00%00", "byteLength": 12 }),
    );
    push("bufferViews", json!({ "buffer": 1, "byteLength": 12 }));
    push("accessors", json!({ "componentType": 5121, "count": 3, "type": "VEC4" }));
    push(
        "accessors",
        json!({ "bufferView": 2, "componentType": 5121, "count": 3, "type": "VEC4" }),
    );
    assert!(spans(
        &from_bytes(gltf.to_string().as_bytes()).unwrap(),
        [0.0, 0.0, 7.0],
        [1.0, 2.0, 7.0]
    ));
}

#[test]
fn a_sparse_value_replaces_the_one_beneath() {
    let (at, value) = (
        json!({ "bufferView": 0, "componentType": 5121 }),
        json!({ "bufferView": 0, "byteOffset": 72 }),
    );
    let model =
        read(json!({ "/accessors/0/sparse": { "count": 1, "indices": at, "values": value } }));
    assert!(spans(&model.unwrap(), [0.0; 3], [10.0, 2.0, 0.0]));
}

#[test]
fn a_texture_is_moved_as_its_transform_says_and_its_smaller_copies_keep_its_light() {
    let moved = json!({ "KHR_texture_transform": { "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.5] } });
    let pointer = "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions";
    let model = read(json!({ pointer: moved, "/materials/0/alphaMode": "MASK" })).unwrap();
    assert!(model.corners()[1].uv.abs_diff_eq([0.0, 0.5].into(), 1e-6), "{:?}", model.corners());
    let paint = &model.surfaces()[0].paint;
    let texels = paint.texture.as_ref().unwrap().image.texels();
    assert_eq!(
        (&texels[32..], paint.alpha),
        (&[180, 180, 180, 255].repeat(3)[..], Alpha::Mask(0.5))
    );
}

#[test]
fn each_fault_names_the_file_the_place_and_the_cause() {
    let cases = json!({
        "buffers[0]: gone.bin: there is no such file": { "/buffers/0/uri": "gone.bin" },
        "buffers[0]: its data: URI is damaged": { "/buffers/0/uri": "data:;base64,*" },
        "images[0]: sail.bin: this is not a PNG or a JPEG": { "/images/0/uri": "sail.bin" },
        "images[0]: torn.png: the image is damaged": { "/images/0/uri": "torn.png" },
        "wide.png: it is 4097 by 1, and the limit is 4096": { "/images/0/uri": "wide.png" },
        "it needs KHR_draco_mesh_compression": { "/extensionsRequired": ["KHR_draco_mesh_compression"] },
        "this is glTF 1.0": { "/asset/version": "1.0" },
        "primitives[0]: accessors[0]: it reaches past the end": { "/accessors/0/byteOffset": 90 },
        "bufferViews[0] reaches past the end of its buffer": { "/bufferViews/0/byteLength": 97 },
        "there is no accessors[9]": { "/meshes/0/primitives/0/attributes/POSITION": 9 },
        "over the limit of 1,000,000 triangles": { "/accessors/0/count": 4_000_000_000_u64 },
        "nodes[0] is in a circle": { "/nodes/1/children": [0] },
        "nodes[1] has two parents": { "/nodes/0/children": [1, 1] },
        "no triangles to draw": { "/meshes/0/primitives/0/mode": 1 },
        "out of all bounds": { "/nodes/0/scale": [1e30, 1e30, 1], "/nodes/1/scale": [1e30, 1, 1] },
    });
    for (expected, changes) in cases.as_object().unwrap() {
        let fault = read(changes.clone()).unwrap_err();
        assert!(fault.starts_with("boat/sail.gltf: ") && fault.contains(expected), "{fault}");
    }
    assert!(from_bytes(b"{\n oops").unwrap_err().contains("line 2"));
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_sound_model() {
    let (mut rng, mut read) = (fastrand::Rng::with_seed(20), 0);
    for _ in 0..4000 {
        let mut bytes = glb();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(..bytes.len());
            match rng.u8(..8) {
                0 => bytes.truncate(at + 1),
                1 => bytes.iter_mut().skip(8).take(4).for_each(|it| *it = rng.u8(..2)),
                _ if bytes[at].is_ascii_digit() => bytes[at] = rng.u8(b'0'..=b'9'),
                2 | 3 => bytes[at] = rng.u8(..),
                _ => {}
            }
        }
        let Ok(model) = from_bytes(&bytes) else { continue };
        assert!(
            model.indices().iter().all(|at| model.corners()[*at as usize].position.is_finite())
        );
        read += 1;
    }
    assert!((500..3500).contains(&read), "{read} were read");
}
