//! A level's own models, from the file to the rules and the scene.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sixfold_core::Vec3;
use sixfold_game::{Frame, Level};
use sixfold_zones::Zones;
use tempfile::TempDir;

use crate::reload::await_notice;
use crate::support::*;

/// A triangle from the origin to 1 m east, so many metres up and 1 m south, whose numbers are in `buffer`.
fn write_model(file: &Path, buffer: &str, height: u8) {
    let gltf = json!({
        "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }], "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 9 }], "buffers": [{ "uri": buffer, "byteLength": 9 }]
    });
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, gltf.to_string()).unwrap();
    fs::write(file.parent().unwrap().join(buffer), [0, 0, 0, 1, 0, 1, 0, height, 0]).unwrap();
}

/// A level in a folder of its own, within the temporary one, whose one object has that part.
fn level_with(part: Value) -> (TempDir, PathBuf) {
    let top = tempfile::tempdir().unwrap();
    let file = top.path().join("level/yard.json");
    write_model(&file.with_file_name("props/sail.gltf"), "../sail.bin", 2);
    let objects =
        json!([{ "name": "sail", "position": [0, 0, -2], "solid": true, "shape": [part] }]);
    let level = json!({ "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }, { "at": [0, -1] }], "objects": objects }] });
    fs::write(&file, format!("{level:#}")).unwrap();
    (top, file)
}

/// The box that the model is drawn in.
fn drawn(frame: &Frame) -> [Vec3; 2] {
    let prop = &frame.scene().here.layer.props[0];
    prop.model.bounds().map(|corner| prop.pose.transform(corner * prop.scale))
}

/// The box that the rules take it for.
fn solid(frame: &Frame) -> [Vec3; 2] {
    let walls = frame.world.view::<Zones>().zone("yard".into()).unwrap().props().iter();
    let ends = Vec::from_iter(walls.flat_map(|it| [(it.from, it.base), (it.to, it.top)]));
    let ends = ends.iter().map(|it| sixfold_core::lift(it.0, it.1));
    [Vec3::min, Vec3::max].map(|extreme| ends.clone().reduce(extreme).unwrap())
}

fn begun(level: Level) -> Frame {
    let mut game = new_game(level);
    (0..3).for_each(|_| game.enter(&sixfold_game::Entry::Frame(Default::default())).unwrap());
    game.frame().clone()
}

#[test]
fn a_model_is_solid_just_where_it_is_drawn_and_so_in_a_recording_without_its_file() {
    let own = (
        json!({ "form": "model", "file": "props\\sail.gltf" }),
        [[0.0, 0.0, -2.0], [1.0, 2.0, -1.0]],
    );
    let part = json!({ "form": "model", "file": "props/sail.gltf", "size": [0.2, 1, 0.6], "at": [0, 0.5, 0] });
    let usual = json!({ "form": "model", "file": "props/sail.gltf", "size": [0.2, 0.2, 0.2] });
    let fitted = [
        (part, [[-0.1, 0.0, -2.1], [0.1, 0.4, -1.9]]),
        (usual, [[-0.05, -0.1, -2.05], [0.05, 0.1, -1.95]]),
    ];
    for (part, expected) in fitted.into_iter().chain([own]) {
        let (_top, file) = level_with(part);
        let level = Level::read(&file).unwrap();
        let (recorded, rewritten) = (Level::recorded(level.source()), level.to_file().check(&file));
        let [played, recorded, rewritten] =
            [level, recorded.unwrap(), rewritten.unwrap()].map(begun);
        for found in [drawn(&played), solid(&played), solid(&recorded), drawn(&rewritten)] {
            assert!((0..2).all(|at| found[at].abs_diff_eq(expected[at].into(), 1e-4)), "{found:?}");
        }
        assert_eq!(played.world.hash(), recorded.world.hash());
        assert_eq!(played.scene().stock.len(), 1);
    }
}

#[test]
fn no_path_leads_out_of_the_levels_folder() {
    for name in [
        "../sail.gltf",
        "props/../../sail.gltf",
        "ABSOLUTE",
        "reaching.gltf",
        "escaped.gltf",
        "link.gltf",
    ] {
        let (top, file) = level_with(json!({ "form": "model", "file": name }));
        let outside = top.path().join("sail.gltf");
        let text =
            fs::read_to_string(&file).unwrap().replace("\"ABSOLUTE\"", &json!(outside).to_string());
        fs::write(&file, text).unwrap();
        write_model(&outside, "sail.bin", 2);
        write_model(&file.with_file_name("reaching.gltf"), "../sail.bin", 2);
        write_model(&file.with_file_name("escaped.gltf"), "%2e%2e%2fsail.bin", 2);
        #[cfg(unix)]
        std::os::unix::fs::symlink(&outside, file.with_file_name("link.gltf")).unwrap();
        let fault = Level::read(&file).unwrap_err().to_string();
        let is_refused = fault.contains("only name files in its own folder");
        assert!(is_refused || !cfg!(unix) && name == "link.gltf", "{name}: {fault}");
    }
}

#[test]
fn a_fault_of_a_model_is_told_at_its_line_with_its_name() {
    let cases = [
        (json!({ "form": "model", "file": "gone.glb" }), "gone.glb: there is no such file"),
        (json!({ "form": "model", "file": "sail.bin" }), "sail.bin: this is not glTF"),
        (json!({ "form": "model", "file": "props" }), "props: this is not a file"),
        (
            json!({ "form": "model", "file": "huge.glb" }),
            "huge.glb: the file is larger than the limit",
        ),
        (json!({ "form": "model" }), "a model needs a `file`"),
        (json!({ "file": "props/sail.gltf" }), "only the form `model` shows a file"),
        (
            json!({ "form": "model", "file": "props/sail.gltf", "size": [1, -1, 1] }),
            "-1 is out of range",
        ),
    ];
    for (part, expected) in cases {
        let (_top, file) = level_with(part);
        fs::File::create(file.with_file_name("huge.glb")).unwrap().set_len(33 << 20).unwrap();
        let faults = Level::read(&file).unwrap_err();
        assert!(faults.len() == 1 && faults[0].line() > Some(20), "{faults}");
        assert!(faults[0].cause().contains(expected), "{faults}");
    }
}

#[test]
fn a_model_reloads_when_its_buffer_is_edited_and_when_it_turns_up_in_a_new_folder() {
    let (_top, file) = level_with(json!({ "form": "model", "file": "props/sail.gltf" }));
    let run = play(json!(file), json!([])).with(|run| run.services.watch = Some(file.clone()));
    let (mut session, _) = run.start();
    // It is longer too, since a file system may keep whole seconds.
    fs::write(file.with_file_name("sail.bin"), [0, 0, 0, 1, 0, 1, 0, 3, 0, 0]).unwrap();
    assert_eq!(drawn(&await_notice(&mut session, "Level reloaded"))[1].y, 3.0);

    fs::write(&file, fs::read_to_string(&file).unwrap().replace("props/", "new/deep/")).unwrap();
    let broken = await_notice(&mut session, "Not reloaded");
    assert!(notice(&broken).contains("sail.gltf"), "{}", notice(&broken));
    write_model(&file.with_file_name("new/deep/sail.gltf"), "sail.bin", 4);
    assert_eq!(drawn(&await_notice(&mut session, "Level reloaded"))[1].y, 4.0);
}
