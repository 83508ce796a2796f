//! What a runtime may offer of its display: the corners that the lenses hide, and its refresh rates.

use glam::Vec2;
use openxr as xr;

use crate::Error;
use crate::error::{Doing, optional};
use crate::runtime::STEREO;

/// The triangles that each eye can't see, if the runtime tells.
pub(crate) fn hidden(session: &xr::Session<xr::Vulkan>) -> Result<Option<[Vec<Vec2>; 2]>, Error> {
    if session.instance().exts().khr_visibility_mask.is_none() {
        return Ok(None);
    }
    let of_eye = |eye| {
        let kind = xr::VisibilityMaskTypeKHR::HIDDEN_TRIANGLE_MESH;
        let mask =
            session.get_visibility_mask_khr(STEREO, eye, kind).doing("describe its lenses")?;
        let corner =
            |index: &u32| mask.vertices.get(*index as usize).map(|it| Vec2::new(it.x, it.y));
        Ok(mask.indices.iter().map(corner).collect::<Option<_>>().unwrap_or_default())
    };
    optional(of_eye(0).and_then(|left| Ok([left, of_eye(1)?])))
}

/// Asks for the refresh rate nearest to that, or with `None` leaves it to the runtime.
pub(crate) fn ask_for_rate(
    session: &xr::Session<xr::Vulkan>,
    wanted: Option<f32>,
) -> Result<(), Error> {
    if session.instance().exts().fb_display_refresh_rate.is_none() {
        if wanted.is_some() {
            tracing::warn!("this runtime lets no game choose the refresh rate");
        }
        return Ok(());
    }
    let asked = session.enumerate_display_refresh_rates().and_then(|offered| {
        let chosen = wanted.and_then(|wanted| nearest(&offered, wanted));
        chosen.iter().for_each(|hertz| tracing::info!("refreshing at {hertz} Hz, of {offered:?}"));
        // Zero is how a game says that it has no preference.
        session.request_display_refresh_rate(chosen.unwrap_or(0.0))
    });
    optional(asked.doing("change the refresh rate")).map(drop)
}

fn nearest(offered: &[f32], wanted: f32) -> Option<f32> {
    offered.iter().copied().min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs()))
}

#[test]
fn the_nearest_rate_on_offer_is_taken() {
    let taken = [60.0, 90.0, 144.0].map(|wanted| nearest(&[72.0, 89.9, 120.0], wanted));
    assert_eq!((taken, nearest(&[], 90.0)), ([72.0, 89.9, 120.0].map(Some), None));
}
