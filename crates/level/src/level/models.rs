//! A level's models. Each part that shows one is given the box that the model fills, so that what
//! looks solid is solid. The rules know only that box, and a recording carries it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sixfold_core::{Quat, Vec3};
use sixfold_document::{Check, Node};
use sixfold_model::{Model, Reader};
use sixfold_smart_objects::{Colour, Form, Part};

use super::folder::Folder;
use crate::LevelFile;

const MOST_MODELS: usize = 256;
/// As of any part.
const SIZES: [f32; 2] = [0.001, 1000.0];

/// The least and the greatest corner of each model, by its file.
pub(super) type Bounds = BTreeMap<PathBuf, [Vec3; 2]>;
pub(super) type Models = BTreeMap<PathBuf, Arc<Model>>;

/// The parts whose form is `model`, each with its place in the file.
fn parts<'a>(file: &'a mut LevelFile, root: &'a Node) -> Vec<(&'a mut Part, &'a Node)> {
    let mut found = Vec::new();
    let mut add = |shape: &'a mut Vec<Part>, owner: &'a Node| {
        let all = shape.iter_mut().zip(owner.near("shape").items());
        found.extend(all.filter(|it| it.0.form == Form::Model));
    };
    for (kind, node) in file.kinds.iter_mut().zip(root.near("kinds").items()) {
        add(&mut kind.shape, node);
    }
    for (zone, node) in file.zones.iter_mut().zip(root.near("zones").items()) {
        for (object, node) in zone.objects.iter_mut().zip(node.near("objects").items()) {
            add(&mut object.shape, node);
        }
    }
    found
}

/// A model keeps its own size and colours unless it is given others, where any other part has defaults.
pub(super) fn leave_as_made(file: &mut LevelFile, root: &Node) {
    for (part, node) in parts(file, root) {
        part.size = node.get("size").map_or(Vec3::ZERO, |_| part.size);
        part.colour = node.get("colour").map_or(Colour([255; 3]), |_| part.colour);
    }
}

/// Reads each file once, and blames the first part that names it.
pub(super) fn read(
    file: &mut LevelFile,
    folder: &mut Folder<'_>,
    root: &Node,
    check: &mut Check,
) -> Models {
    let (mut reader, mut found) = (Reader::default(), BTreeMap::new());
    for (part, node) in parts(file, root) {
        let Some(file) = part.file.as_ref().filter(|it| !found.contains_key(*it)) else { continue };
        if found.len() == MOST_MODELS {
            let cause = format!("{}: a level may have {MOST_MODELS} models", file.display());
            check.fault(node.near("file"), cause);
            break;
        }
        let path = sixfold_document::written_path(&file.to_string_lossy());
        let model = reader.read(&path, &mut |file: &Path| folder.read(file));
        let model = model.map_err(|error| check.fault(node.near("file"), error.to_string()));
        found.insert(file.clone(), model.ok());
    }
    found.into_iter().filter_map(|(file, model)| Some((file, Arc::new(model?)))).collect()
}

/// Makes each model's part the box that the model fills.
pub(super) fn fit(file: &mut LevelFile, bounds: &Bounds, root: &Node, check: &mut Check) {
    leave_as_made(file, root);
    for (part, node) in parts(file, root) {
        // One that can't be had is a cube of a metre.
        let found = part.file.as_ref().and_then(|it| bounds.get(it));
        let [low, high] = found.copied().unwrap_or([Vec3::ZERO, Vec3::ONE]);
        let (own, [least, most]) = ((high - low).max(Vec3::splat(1e-9)), SIZES);
        let (size, offset) = if part.size == Vec3::ZERO {
            if own.max_element() > most {
                check.fault(node, format!("this model is over {most} m across; give it a size"));
            }
            (own.min(Vec3::splat(most)), low.midpoint(high))
        } else if part.size.min_element() >= least && part.size.max_element() <= most {
            let size = (own * (part.size / own).min_element()).min(part.size);
            (size, Vec3::Y * (size.y - part.size.y) / 2.0)
        } else {
            // It is refused as that of any other part would be.
            continue;
        };
        part.at += Quat::from_scaled_axis(part.turn * 1.0_f32.to_radians()) * offset;
        part.size = size.max(Vec3::splat(least));
    }
}
