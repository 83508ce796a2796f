//! A glTF file and the bytes that it refers to.
//!
//! The `gltf` crate parses it. That crate's checks and readers panic on some damaged files, so its
//! plain data is used, and each index and range is checked here as it is followed.

use std::path::{Path, PathBuf};

use data_url::DataUrl;
use gltf::json::root::Get;
use gltf::json::validation::Checked;
use gltf::json::{Index, Root, buffer};
use sixfold_document::{decode_text, written_path};

use crate::allowance::Limit;

/// Gives the bytes of a file, or says why not.
pub(crate) type Open<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>, String>;

const GLB_HEADER: u32 = 12;
const UNDERSTOOD: [&str; 5] = [
    "EXT_mesh_gpu_instancing",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

pub(crate) struct Asset {
    pub(crate) root: Root,
    folder: PathBuf,
    buffers: Vec<Vec<u8>>,
}

impl Asset {
    pub(crate) fn read(file: &Path, open: Open<'_>, bytes: &mut Limit) -> Result<Self, String> {
        let contents = counted(file, open, bytes)?;
        let (root, mut blob) = parse(&contents)?;
        let folder = file.parent().unwrap_or(file).to_owned();
        let mut asset = Self { root, folder, buffers: Vec::new() };
        for (index, buffer) in asset.root.buffers.iter().enumerate() {
            let found = match &buffer.uri {
                Some(uri) => asset.fetch(uri, open, bytes),
                None => blob.take().ok_or_else(|| "it has no uri".to_owned()),
            };
            asset.buffers.push(found.map_err(within("buffers", index))?);
        }
        Ok(asset)
    }

    /// The file that a URI names, unless it holds its data itself.
    pub(crate) fn path(&self, uri: &str) -> Option<PathBuf> {
        let name = || percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        (!uri.starts_with("data:")).then(|| self.folder.join(written_path(&name())))
    }

    pub(crate) fn fetch(
        &self,
        uri: &str,
        open: Open<'_>,
        bytes: &mut Limit,
    ) -> Result<Vec<u8>, String> {
        if let Some(path) = self.path(uri) {
            return counted(&path, open, bytes).map_err(|cause| format!("{uri}: {cause}"));
        }
        let data = DataUrl::process(uri).ok().and_then(|it| it.decode_to_vec().ok());
        data.map(|(data, _)| data).ok_or_else(|| "its data: URI is damaged".to_owned())
    }

    /// An item of the file's list of that name.
    pub(crate) fn get<T>(&self, list: &str, index: Index<T>) -> Result<&T, String>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| format!("there is no {list}[{index}]"))
    }

    /// The bytes of a view, and how far apart its elements are, if it says.
    pub(crate) fn view(
        &self,
        index: Index<buffer::View>,
    ) -> Result<(&[u8], Option<usize>), String> {
        let view = self.get("bufferViews", index)?;
        let start = usize::try_from(view.byte_offset.unwrap_or_default().0).ok();
        let length = usize::try_from(view.byte_length.0).ok();
        let bytes = || self.buffers.get(view.buffer.value())?.get(start?..)?.get(..length?);
        let short = || format!("bufferViews[{index}] reaches past the end of its buffer");
        Ok((bytes().ok_or_else(short)?, view.byte_stride.map(|it| it.0).filter(|it| *it > 0)))
    }
}

/// Puts the place in the file before a cause.
pub(crate) fn within(list: &str, index: usize) -> impl Fn(String) -> String {
    move |cause| format!("{list}[{index}]: {cause}")
}

/// The value of a key that takes one of a few.
pub(crate) fn known<T: Copy>(key: &str, value: &Checked<T>) -> Result<T, String> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(format!("its {key} is none of glTF's")),
    }
}

fn counted(file: &Path, open: Open<'_>, bytes: &mut Limit) -> Result<Vec<u8>, String> {
    let contents = open(file)?;
    bytes.spend(contents.len() as u64).map(|()| contents)
}

/// The JSON, and the binary chunk of a GLB.
fn parse(contents: &[u8]) -> Result<(Root, Option<Vec<u8>>), String> {
    let (json, blob) = match contents {
        [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..]
            if u32::from_le_bytes([*a, *b, *c, *d]) < GLB_HEADER =>
        {
            return Err("this GLB is damaged: it says that it is shorter than its header".into());
        }
        [b'g', b'l', b'T', b'F', ..] => {
            let glb = gltf::Glb::from_slice(contents);
            let glb =
                glb.map_err(|cause| format!("this GLB is damaged, or not of version 2: {cause}"))?;
            (glb.json, glb.bin.map(|it| it.into_owned()))
        }
        _ => (contents.into(), None),
    };
    let refuse = |cause: &dyn std::fmt::Display| {
        format!("this is not glTF 2 or GLB, or is damaged: {cause}")
    };
    let text = decode_text("", &json).map_err(|fault| refuse(&fault.cause()))?;
    // Some programs pad a GLB's text with zeros.
    let root = Root::from_str(text.trim_end_matches('\0')).map_err(|cause| refuse(&cause))?;
    if !root.asset.version.starts_with("2.") {
        return Err(format!("this is glTF {}, and only 2 can be read", root.asset.version));
    }
    match root.extensions_required.iter().find(|it| !UNDERSTOOD.contains(&it.as_str())) {
        Some(name) => Err(format!("it needs {name}, which isn't supported; export it without")),
        None => Ok((root, blob)),
    }
}
