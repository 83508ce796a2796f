use std::collections::BTreeMap;

use glam::Vec3;

use crate::{Layer, Mesh};

/// The side of the squares that a batch is cut into.
const CHUNK: f32 = 16.0;

/// Drawables that never change, sorted by place so that a frame pays only for those in view.
///
/// Make one once and share it: the renderer keeps its mesh and its shadows on the GPU for as long as scenes hold
/// the very same batch.
#[derive(Debug, Default, PartialEq)]
pub struct Batch {
    chunks: Vec<Chunk>,
    mesh: Mesh,
}

/// The drawables of a [`Batch`] that lie close together.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Chunk {
    /// The centre and radius of a sphere that holds them, or `None` if they show at any distance.
    pub bounds: Option<(Vec3, f32)>,
    /// The drawables.
    pub layer: Layer,
}

impl Batch {
    /// Sorts a layer by place. The mesh is drawn whole, with a [`Material::Gloss`](crate::Material).
    pub fn new(layer: Layer, mesh: Mesh) -> Self {
        let Layer { solids, props, marks, emitters, overlays, lines, panels } = layer;
        let mut squares = Squares::default();
        let mut anywhere = Layer { overlays, lines, panels, ..Layer::default() };
        for solid in solids {
            let distant = solid.finish.is_distant();
            (if distant { &mut anywhere } else { squares.at(solid.bounds()) }).solids.push(solid);
        }
        for prop in props {
            squares.at(prop.bounds()).props.push(prop);
        }
        for mark in marks {
            squares.at((mark.centre, mark.size.length() / 2.0)).marks.push(mark);
        }
        for emitter in emitters {
            squares.at(emitter.bounds()).emitters.push(emitter);
        }
        let anywhere = Chunk { bounds: None, layer: anywhere };
        Self { chunks: squares.0.into_values().chain([anywhere]).collect(), mesh }
    }

    /// Its drawables, by place.
    pub fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    /// Its triangles.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }
}

#[derive(Default)]
struct Squares(BTreeMap<[i32; 2], Chunk>);

impl Squares {
    /// The layer for a thing with these bounds, with its own bounds grown to hold them.
    fn at(&mut self, (centre, radius): (Vec3, f32)) -> &mut Layer {
        let square = [centre.x, centre.z].map(|along| (along / CHUNK).floor());
        let middle = Vec3::new((square[0] + 0.5) * CHUNK, centre.y, (square[1] + 0.5) * CHUNK);
        let chunk = (self.0.entry(square.map(|index| index as i32)))
            .or_insert_with(|| Chunk { bounds: None, layer: Layer::default() });
        let (middle, reach) = chunk.bounds.get_or_insert((middle, 0.0));
        *reach = reach.max(middle.distance(centre) + radius);
        &mut chunk.layer
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Shape, Solid};

    #[test]
    fn every_solid_lands_in_one_chunk_that_holds_it() {
        let mut layer = Layer::default();
        layer.solids.extend((0..500).map(|n| {
            let at = Vec3::new((n * 37 % 101) as f32, (n % 13) as f32, (n * 11 % 89) as f32);
            Solid::new(Shape::Block, at - 40.0, Vec3::splat(1.0 + (n % 30) as f32))
        }));
        let batch = Batch::new(layer, Mesh::default());
        let mut held = 0;
        for chunk in batch.chunks() {
            for (centre, radius) in chunk.layer.solids.iter().map(Solid::bounds) {
                let (middle, reach) = chunk.bounds.unwrap();
                assert!(middle.distance(centre) + radius <= reach);
                held += 1;
            }
        }
        assert_eq!(held, 500);
    }
}
