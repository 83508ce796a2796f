//! Where the tree of nodes puts each mesh.

use std::collections::BTreeMap;

use glam::{Mat4, Quat, Vec3};
use gltf::json::{Index, Mesh, Node};

use crate::accessor;
use crate::allowance::Limit;
use crate::asset::{Asset, within};

/// A mesh, and what takes its corners to the model's coordinates.
pub(crate) struct Placed {
    pub(crate) mesh: Index<Mesh>,
    /// One for each copy.
    pub(crate) copies: Vec<Mat4>,
    /// One for each joint of its skin. A corner that has joints follows only those.
    pub(crate) joints: Vec<Mat4>,
}

/// The meshes of the default scene, else of the first, else of every node.
pub(crate) fn placed(asset: &Asset, pieces: &mut Limit) -> Result<Vec<Placed>, String> {
    let root = &asset.root;
    pieces.spend(root.nodes.len() as u64)?;
    let transforms = transforms(asset)?;
    let scene = root.scene.map(|it| asset.get("scenes", it)).transpose()?.or(root.scenes.first());
    let mut waiting = scene.map_or_else(|| tops(&root.nodes), |it| it.nodes.clone());
    let (mut placed, mut is_done) = (Vec::new(), vec![false; root.nodes.len()]);
    while let Some(index) = waiting.pop() {
        let node = asset.get("nodes", index)?;
        if std::mem::replace(&mut is_done[index.value()], true) {
            continue;
        }
        waiting.extend(node.children.iter().flatten());
        let Some(mesh) = node.mesh else { continue };
        let (here, own) = (within("nodes", index.value()), transforms[index.value()]);
        let copies = copies(asset, node, pieces).map_err(&here)?;
        let joints = joints(asset, node, &transforms, pieces).map_err(&here)?;
        placed.push(Placed { mesh, copies: copies.iter().map(|it| own * *it).collect(), joints });
    }
    Ok(placed)
}

/// The nodes that are nobody's child.
fn tops(nodes: &[Node]) -> Vec<Index<Node>> {
    let mut is_top = vec![true; nodes.len()];
    for child in nodes.iter().flat_map(|it| it.children.iter().flatten()) {
        is_top.get_mut(child.value()).into_iter().for_each(|it| *it = false);
    }
    (0..).zip(is_top).filter(|it| it.1).map(|it| Index::new(it.0)).collect()
}

/// From each node's coordinates to the model's.
fn transforms(asset: &Asset) -> Result<Vec<Mat4>, String> {
    let mut found = vec![None; asset.root.nodes.len()];
    let mut waiting =
        Vec::from_iter(tops(&asset.root.nodes).into_iter().map(|it| (it, Mat4::IDENTITY)));
    while let Some((index, parent)) = waiting.pop() {
        let node = asset.get("nodes", index)?;
        let own = match node.matrix {
            Some(matrix) => Mat4::from_cols_array(&matrix),
            None => compose(
                node.translation.unwrap_or_default(),
                node.rotation.unwrap_or_default().0,
                node.scale.unwrap_or([1.0; 3]),
            ),
        };
        if found[index.value()].replace(parent * own).is_some() {
            return Err(format!("nodes[{index}] has two parents"));
        }
        waiting.extend(node.children.iter().flatten().map(|child| (*child, parent * own)));
    }
    let circle = |index| format!("nodes[{index}] is in a circle of parents, or hangs from one");
    found.into_iter().enumerate().map(|(index, it)| it.ok_or_else(|| circle(index))).collect()
}

fn compose(translation: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> Mat4 {
    let turn = glam::Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
    Mat4::from_scale_rotation_translation(Vec3::from(scale), turn, Vec3::from(translation))
}

/// A node's instances by `EXT_mesh_gpu_instancing`, or else just itself.
fn copies(asset: &Asset, node: &Node, pieces: &mut Limit) -> Result<Vec<Mat4>, String> {
    let found = node.extensions.as_ref().and_then(|it| it.others.get("EXT_mesh_gpu_instancing"));
    let Some(found) = found else { return Ok(vec![Mat4::IDENTITY]) };
    let lists: BTreeMap<String, _> = serde_json::from_value(found["attributes"].clone())
        .map_err(|cause| format!("its instances are damaged: {cause}"))?;
    let count = accessor::count(asset, *lists.values().next().ok_or("it has no instances")?)?;
    pieces.spend(count)?;
    let count = count as usize;
    let [places, scales] = [("TRANSLATION", 0.0), ("SCALE", 1.0)].map(|(key, plain)| {
        let read = |it: &Index<_>| accessor::read(asset, *it, count, [plain; 3]);
        lists.get(key).map_or(Ok(vec![[plain; 3]; count]), read)
    });
    let turns = lists.get("ROTATION").map(|it| accessor::read(asset, *it, count, [0.0; 4]));
    let (places, turns, scales) = (places?, turns.unwrap_or(Ok(vec![[0.0; 4]; count]))?, scales?);
    Ok((0..count).map(|copy| compose(places[copy], turns[copy], scales[copy])).collect())
}

fn joints(
    asset: &Asset,
    node: &Node,
    all: &[Mat4],
    pieces: &mut Limit,
) -> Result<Vec<Mat4>, String> {
    let Some(skin) = node.skin else { return Ok(Vec::new()) };
    let (skin, plain) = (asset.get("skins", skin)?, Mat4::IDENTITY.to_cols_array());
    let count = skin.joints.len();
    pieces.spend(count as u64)?;
    let unbound = skin.inverse_bind_matrices.map(|it| accessor::read(asset, it, count, plain));
    let joint = |(joint, unbind): (&Index<Node>, [f32; 16])| {
        asset.get("nodes", *joint).map(|_| all[joint.value()] * Mat4::from_cols_array(&unbind))
    };
    skin.joints.iter().zip(unbound.unwrap_or(Ok(vec![plain; count]))?).map(joint).collect()
}
