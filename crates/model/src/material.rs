//! A glTF material as a [`Paint`], and what it asks of the corners.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};
use gltf::json::material::{AlphaMode, Material};
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use crate::allowance::Allowance;
use crate::asset::{Asset, Open, known, within};
use crate::{Alpha, Image, Paint, Texture, Wrap};

/// A material, with what is worked into the corners of its triangles.
pub(crate) struct Coat {
    pub(crate) paint: Paint,
    pub(crate) colour: Vec4,
    pub(crate) two_sided: bool,
    /// Which texture coordinates it uses, if any, and how it moves them.
    pub(crate) mapping: Option<(u32, Affine2)>,
}

/// Reads materials, and decodes each image once.
pub(crate) struct Painter<'a> {
    pub(crate) asset: &'a Asset,
    pub(crate) open: Open<'a>,
    pub(crate) allowance: &'a mut Allowance,
    /// Those of all models, by file.
    pub(crate) shared: &'a mut BTreeMap<PathBuf, Arc<Image>>,
    /// Those of this model, by index.
    pub(crate) own: BTreeMap<usize, Arc<Image>>,
}

impl Painter<'_> {
    pub(crate) fn coat(&mut self, index: Option<Index<Material>>) -> Result<Coat, String> {
        self.allowance.materials.spend(1)?;
        let Some(index) = index else { return self.coat_of(&Material::default()) };
        let material = self.asset.get("materials", index)?;
        self.coat_of(material).map_err(within("materials", index.value()))
    }

    fn coat_of(&mut self, material: &Material) -> Result<Coat, String> {
        let (base, extensions) = (&material.pbr_metallic_roughness, material.extensions.as_ref());
        let strength = extensions.and_then(|it| it.emissive_strength.as_ref());
        let strength = strength.map_or(1.0, |it| it.emissive_strength.0.clamp(0.0, 100.0));
        let maps = [&base.base_color_texture, &material.emissive_texture].map(Option::as_ref);
        let [texture, glow_texture] = maps.map(|it| it.map(|it| self.texture(it)).transpose());
        let paint = Paint {
            texture: texture?,
            glow: Vec3::from(material.emissive_factor.0).clamp(Vec3::ZERO, Vec3::ONE) * strength,
            glow_texture: glow_texture?,
            polish: 1.0 - base.roughness_factor.0.clamp(0.0, 1.0),
            unlit: extensions.is_some_and(|it| it.unlit.is_some()),
            alpha: match known("alphaMode", &material.alpha_mode)? {
                AlphaMode::Opaque => Alpha::Opaque,
                AlphaMode::Mask => {
                    Alpha::Mask(material.alpha_cutoff.unwrap_or_default().0.clamp(0.0, 2.0))
                }
                AlphaMode::Blend => Alpha::Blend,
            },
        };
        let colour = Vec4::from(base.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE);
        let mapping = maps[0].or(maps[1]).map(mapping);
        Ok(Coat { paint, colour, two_sided: material.double_sided, mapping })
    }

    fn texture(&mut self, info: &Info) -> Result<Texture, String> {
        let texture = self.asset.get("textures", info.index)?;
        let sampler = texture.sampler.map(|it| self.asset.get("samplers", it)).transpose()?;
        let wrap = |mode: Checked<WrappingMode>| match mode {
            Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        Ok(Texture {
            image: self.image(texture.source)?,
            wrap: sampler.map_or([Wrap::Repeat; 2], |it| [it.wrap_s, it.wrap_t].map(wrap)),
            blocky: sampler
                .is_some_and(|it| it.mag_filter == Some(Checked::Valid(MagFilter::Nearest))),
        })
    }

    fn image(&mut self, index: Index<json::Image>) -> Result<Arc<Image>, String> {
        let image = self.asset.get("images", index)?;
        let file = image.uri.as_ref().and_then(|uri| self.asset.path(uri));
        let found = self.own.get(&index.value()).or_else(|| self.shared.get(file.as_ref()?));
        if let Some(found) = found {
            return Ok(Arc::clone(found));
        }
        let decoded = Arc::new(self.decode(image).map_err(within("images", index.value()))?);
        self.shared.extend(file.map(|file| (file, Arc::clone(&decoded))));
        self.own.insert(index.value(), Arc::clone(&decoded));
        Ok(decoded)
    }

    fn decode(&mut self, image: &json::Image) -> Result<Image, String> {
        let Allowance { bytes, texels, .. } = self.allowance;
        match (&image.uri, image.buffer_view) {
            (Some(uri), _) => {
                let decoded = Image::decode(&self.asset.fetch(uri, self.open, bytes)?, texels);
                let name = self.asset.path(uri).map(|_| format!("{uri}: ")).unwrap_or_default();
                decoded.map_err(|cause| name + &cause)
            }
            (None, Some(view)) => Image::decode(self.asset.view(view)?.0, texels),
            (None, None) => Err("it has neither a uri nor a bufferView".to_owned()),
        }
    }
}

fn mapping(info: &Info) -> (u32, Affine2) {
    let Some(it) = info.extensions.as_ref().and_then(|it| it.texture_transform.as_ref()) else {
        return (info.tex_coord, Affine2::IDENTITY);
    };
    // A turn is counter-clockwise in the image, whose v points down.
    let moved = Affine2::from_scale_angle_translation(
        it.scale.0.into(),
        -it.rotation.0,
        it.offset.0.into(),
    );
    (it.tex_coord.unwrap_or(info.tex_coord), moved)
}
