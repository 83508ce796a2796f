use std::sync::Arc;

use sixfold_core::Name;
use sixfold_display::Camera;
use sixfold_game::{Game, Level, Registry};

use crate::cli::{self, Settings};
use crate::{CommandError, console};

const PIXELS_A_METRE: f32 = 72.0;
const LONGEST_SIDE: f32 = 4096.0;

pub(crate) fn map(
    options: &cli::Map,
    settings: &Settings,
    registry: &Arc<Registry>,
) -> Result<(), CommandError> {
    let level =
        options.level.as_deref().map(Level::read).transpose()?.unwrap_or_else(Level::built_in);
    settings
        .files()
        .reads("the level", level.files())
        .draws("the map", [&options.output])
        .prints()
        .check()?;
    let zone = options.zone.as_deref().map_or(level.start().zone, Name::new);
    let game = Game::new(Arc::clone(registry), level, settings.given()?.resolve(registry)?)?;
    let Some(map) = game.frame().map(zone) else {
        let zones = game.frame().level.zones().iter().map(|zone| zone.name.as_str());
        return Err(CommandError::BadUsage(sixfold_document::unknown(
            "zone",
            zone.as_str(),
            zones,
        )));
    };
    let scale = PIXELS_A_METRE.min(LONGEST_SIDE / map.size.max_element());
    let size = (map.size * scale).ceil().min(glam::Vec2::splat(LONGEST_SIDE)).as_uvec2().to_array();
    let mut camera = Camera::default();
    let picture =
        camera.renderer().map_err(CommandError::failed)?.photograph(&map.scene, &[map.eye], size);
    picture.and_then(|it| it.save(&options.output)).map_err(CommandError::failed)?;
    console::say(format_args!(
        "{}: zone {zone:?}, {} by {} pixels",
        options.output.display(),
        size[0],
        size[1]
    ));
    Ok(())
}
