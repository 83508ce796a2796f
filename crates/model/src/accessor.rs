//! The numbers of an accessor, however they are packed.

use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::validation::USize64;
use gltf::json::{Index, buffer};

use crate::asset::{Asset, known, within};

/// How many elements an accessor says that it has.
pub(crate) fn count(asset: &Asset, index: Index<Accessor>) -> Result<u64, String> {
    Ok(asset.get("accessors", index)?.count.0)
}

/// The first `count` elements, which the caller has paid for. Each begins as `blank`, whose later
/// numbers stay if the elements are shorter.
pub(crate) fn read<const N: usize>(
    asset: &Asset,
    index: Index<Accessor>,
    count: usize,
    blank: [f32; N],
) -> Result<Vec<[f32; N]>, String> {
    let accessor = asset.get("accessors", index)?;
    elements(asset, accessor, count, blank).map_err(within("accessors", index.value()))
}

fn elements<const N: usize>(
    asset: &Asset,
    accessor: &Accessor,
    count: usize,
    blank: [f32; N],
) -> Result<Vec<[f32; N]>, String> {
    let packing = Packing {
        number: known("componentType", &accessor.component_type)?.0,
        width: known("type", &accessor.type_)?.multiplicity(),
        normalized: accessor.normalized,
    };
    if accessor.count.0 < count as u64 {
        return Err(format!("it has {} elements, where {count} are needed", accessor.count.0));
    } else if !(N.min(3)..=N).contains(&packing.width) {
        return Err(format!("its elements have {} numbers, where {N} are needed", packing.width));
    }
    let offset = accessor.byte_offset.unwrap_or_default();
    let mut all = match accessor.buffer_view {
        Some(view) => packing.unpack(asset, (view, offset), count, blank)?,
        None => vec![[0.0; N]; count],
    };
    if let Some(sparse) = &accessor.sparse {
        let (at, values) = (&sparse.indices, &sparse.values);
        let changed = sparse.count.0.min(count as u64) as usize;
        let number = known("componentType", &at.component_type)?.0;
        let places = Packing { number, width: 1, normalized: false };
        let places = places.unpack(asset, (at.buffer_view, at.byte_offset), changed, [0.0])?;
        let values =
            packing.unpack(asset, (values.buffer_view, values.byte_offset), changed, blank)?;
        for ([place], value) in places.into_iter().zip(values) {
            *all.get_mut(place as usize).ok_or("a sparse index is past its end")? = value;
        }
    }
    match all.as_flattened().iter().all(|it| it.is_finite()) {
        true => Ok(all),
        false => Err("it has a value that is not a number".to_owned()),
    }
}

struct Packing {
    number: ComponentType,
    /// The numbers in an element.
    width: usize,
    normalized: bool,
}

impl Packing {
    fn unpack<const N: usize>(
        &self,
        asset: &Asset,
        (view, offset): (Index<buffer::View>, USize64),
        count: usize,
        blank: [f32; N],
    ) -> Result<Vec<[f32; N]>, String> {
        let ((bytes, stride), size) = (asset.view(view)?, self.number.size());
        let rest =
            usize::try_from(offset.0).ok().and_then(|it| bytes.get(it..)).unwrap_or_default();
        let element = |index: usize| {
            let start = index.checked_mul(stride.unwrap_or(size * self.width))?;
            let (bytes, mut element) = (rest.get(start..)?.get(..size * self.width)?, blank);
            for (value, bytes) in element.iter_mut().zip(bytes.chunks(size)) {
                *value = self.value(bytes);
            }
            Some(element)
        };
        let all: Option<_> = (0..count).map(element).collect();
        all.ok_or_else(|| format!("it reaches past the end of bufferViews[{view}]"))
    }

    /// Every index that the limits allow is exact in single precision.
    fn value(&self, bytes: &[u8]) -> f32 {
        let bits = bytes.iter().rev().fold(0, |bits, byte| bits << 8 | u32::from(*byte));
        let (value, most) = match self.number {
            ComponentType::F32 => return f32::from_bits(bits),
            ComponentType::U32 => return bits as f32,
            ComponentType::I8 => (f32::from(bits as i8), 127.0),
            ComponentType::U8 => (bits as f32, 255.0),
            ComponentType::I16 => (f32::from(bits as i16), 32_767.0),
            ComponentType::U16 => (bits as f32, 65_535.0),
        };
        if self.normalized { (value / most).max(-1.0) } else { value }
    }
}
