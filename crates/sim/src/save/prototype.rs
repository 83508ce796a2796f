//! The layout of the original prototype's saves.
//!
//! It is left-handed, with north at +z. Its poses are relative to the platform, as our room's are,
//! and the x and z of its cube coordinates are q and r.

use serde::Deserialize;
use serde::de::IgnoredAny;
use sixfold_actor::{Checkpoint, Runner, Subsystem};
use sixfold_core::{
    Body, Direction, Execution, GameTime, Hex, Location, Name, Pose, Quat, Sides, Span, Vec3,
    Vec3Swizzles,
};
use sixfold_document::{Faults, Node};
use sixfold_player::{Mode, Player};
use sixfold_portal::{Opening, Passage, Phase, Portal};
use sixfold_zones::{Layout, Zones};

use crate::Controls;

#[derive(Deserialize)]
struct File {
    #[serde(rename = "rPlayerFSMEx")]
    player: Machine<Mode, PlayerData>,
    #[serde(rename = "rPlayerAvatarFSMEx")]
    avatar: Option<Machine<IgnoredAny, Avatar>>,
    #[serde(rename = "rPortalFSMEx")]
    portal: Option<Machine<Phase, PortalData>>,
}

#[derive(Deserialize)]
struct Machine<S, D> {
    #[serde(rename = "rData")]
    data: D,
    #[serde(rename = "eCurrStateId")]
    state: S,
    #[serde(rename = "ePrevStateId")]
    previous: S,
    #[serde(rename = "fCurrStateElapsedTime")]
    elapsed: f32,
}

#[derive(Deserialize)]
struct PlayerData {
    location: Place,
    #[serde(rename = "fHealth01")]
    health: f32,
    #[serde(rename = "fMana01")]
    mana: f32,
}

#[derive(Deserialize)]
struct Place {
    coords: Coords,
    #[serde(rename = "sZoneId")]
    zone: Name,
}

#[derive(Deserialize)]
struct Coords {
    #[serde(rename = "vCubeCoords")]
    cube: Xyz<i32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Xyz<T> {
    x: T,
    y: T,
    z: T,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Avatar {
    head: Transform,
    left_hand: Option<Transform>,
    right_hand: Option<Transform>,
}

#[derive(Clone, Copy, Deserialize)]
struct Transform {
    #[serde(rename = "vPos")]
    position: Xyz<f32>,
    #[serde(rename = "qRot")]
    rotation: Rotation,
}

#[derive(Clone, Copy, Deserialize)]
struct Rotation {
    x: f32,
    y: f32,
    z: f32,
    w: f32,
}

#[derive(Deserialize)]
struct PortalData {
    #[serde(rename = "eOpenedDir")]
    direction: Direction,
    #[serde(rename = "fOpenedLevel01")]
    level: f32,
}

impl Transform {
    fn mirrored(self) -> Pose {
        let (Xyz { x, y, z }, turn) = (self.position, self.rotation);
        Pose::new(
            Vec3::new(x, y, -z),
            Quat::from_xyzw(-turn.x, -turn.y, turn.z, turn.w).normalize(),
        )
    }
}

impl<S: Copy, D> Machine<S, D> {
    fn execution<T>(&self, now: GameTime, data: T) -> Execution<S, T> {
        let since = now - Span::from_secs(self.elapsed);
        Execution { state: self.state, previous: self.previous, since, data }
    }
}

pub(super) fn recognises(document: &Node) -> bool {
    document.get("rPlayerFSMEx").is_some()
}

pub(super) fn read(
    document: &Node,
    runner: &Runner<Controls>,
    warnings: &mut Vec<String>,
) -> Result<Checkpoint, Faults> {
    let file: File = document.decode()?;
    // It kept no game time, so the game has lasted as long as its oldest state.
    let portal_age = file.portal.as_ref().map_or(0.0, |portal| portal.elapsed);
    let now = GameTime::START + Span::from_secs(file.player.elapsed.max(portal_age));

    let mut player = runner.fresh().state::<Player>().clone();
    let PlayerData { location: Place { coords, zone }, health, mana } = &file.player.data;
    player.machine = file.player.execution(now, ());
    player.location = Location::new(*zone, Hex::new(coords.cube.x, coords.cube.z));
    (player.health, player.mana) = (*health, *mana);
    if let Some(Avatar { head, left_hand, right_hand }) =
        file.avatar.as_ref().map(|avatar| &avatar.data)
    {
        let [left, right] = [left_hand, right_hand].map(|hand| hand.map(Transform::mirrored));
        player.body = Body { head: head.mirrored(), hands: Sides { left, right } };
    }
    let unfit = |key, cause| document.near(key).fault(format!("in \"{key}\": {cause}"));
    let player = Player::fit(runner.setup::<Player>(), player, warnings)
        .map_err(|cause| unfit("rPlayerFSMEx", cause))?;

    let mut portal = sixfold_portal::State::default();
    if let Some(saved) = &file.portal {
        let (from, direction) = (player.location, saved.data.direction);
        // If nothing lies that way in this level, the portal's first step closes it.
        let to =
            Layout::new(runner.setup::<Zones>()).way(from, direction).destination().unwrap_or(from);
        let opening = Opening::new(
            Passage { from, direction, to },
            saved.data.level,
            player.body.head.position.xz(),
        );
        portal.machine = saved.execution(now, (saved.state != Phase::Closed).then_some(opening));
    }
    let portal =
        Portal::fit(&(), portal, warnings).map_err(|cause| unfit("rPortalFSMEx", cause))?;
    Ok(runner.fresh().clone().at(now).with_state::<Player>(player).with_state::<Portal>(portal))
}
