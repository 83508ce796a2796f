use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;

use crate::allowance::Allowance;
use crate::asset::{Asset, Open, within};
use crate::material::{Coat, Painter};
use crate::primitive::Triangles;
use crate::{Image, Model, Surface, nodes};

/// Why a model can't be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct ModelError {
    file: PathBuf,
    /// With its place in the file, and the name of any other file that is to blame.
    cause: String,
}

/// Reads the models of one level. They share their images, and the limits are on all of them together.
#[derive(Debug, Default)]
pub struct Reader {
    allowance: Allowance,
    images: BTreeMap<PathBuf, Arc<Image>>,
}

impl Reader {
    /// Reads a model. `open` gives the bytes of its file and of each that it names, or says why not.
    /// It must not trust the paths that it is asked for.
    ///
    /// # Errors
    /// If the model is missing, damaged, too large, or needs what isn't supported.
    pub fn read(
        &mut self,
        file: &Path,
        open: &mut dyn FnMut(&Path) -> Result<Vec<u8>, String>,
    ) -> Result<Model, ModelError> {
        self.model(file, open).map_err(|cause| ModelError { file: file.to_owned(), cause })
    }

    fn model(&mut self, file: &Path, open: Open<'_>) -> Result<Model, String> {
        let asset = &Asset::read(file, open, &mut self.allowance.bytes)?;
        let (allowance, shared) = (&mut self.allowance, &mut self.images);
        let mut painter = Painter { asset, open, allowance, shared, own: BTreeMap::new() };
        let mut by_material = BTreeMap::new();
        for placed in nodes::placed(asset, &mut painter.allowance.pieces)? {
            for (index, primitive) in
                asset.get("meshes", placed.mesh)?.primitives.iter().enumerate()
            {
                let (coat, triangles) = match by_material.entry(primitive.material) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        entry.insert((painter.coat(primitive.material)?, Triangles::default()))
                    }
                };
                let list = format!("meshes[{}].primitives", placed.mesh);
                let added = triangles.add((asset, painter.allowance), (primitive, &placed), coat);
                added.map_err(within(&list, index))?;
            }
        }
        join(by_material.into_values().filter(|it| !it.1.indices.is_empty()).collect())
    }
}

fn join(mut parts: Vec<(Coat, Triangles)>) -> Result<Model, String> {
    parts.sort_by(|a, b| a.0.paint.alpha.partial_cmp(&b.0.paint.alpha).unwrap_or(Ordering::Equal));
    let mut model = Model::default();
    for (Coat { paint, .. }, Triangles { corners, indices }) in parts {
        let (base, first) = (model.corners.len() as u32, model.indices.len() as u32);
        model.corners.extend(corners);
        model.indices.extend(indices.as_flattened().iter().map(|index| base + index));
        model.surfaces.push(Surface { indices: first..model.indices.len() as u32, paint });
    }
    let used = || model.indices.iter().map(|at| model.corners[*at as usize].position);
    let bounds = used().reduce(Vec3::min).zip(used().reduce(Vec3::max));
    let (low, high) =
        bounds.filter(|(low, high)| low != high).ok_or("it has no triangles to draw")?;
    let is_sound =
        |it: &crate::Corner| it.position.abs().cmplt(Vec3::splat(1e9)).all() && it.uv.is_finite();
    if !model.corners.iter().all(is_sound) {
        return Err("its transforms put it out of all bounds".to_owned());
    }
    Ok(Model { bounds: [low, high], ..model })
}
