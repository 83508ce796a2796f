use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use sixfold_core::{
    BodyId, GameTime, Heading, Light, Name, Pose, Quat, Shared, Span, Vec3, Vec3Swizzles, Wall,
    Walls,
};

use crate::catalog::{self, Blueprint, Catalog, ZoneCatalog};
use crate::focus::Pick;
use crate::scenery::{self, Masonry};
use crate::{Action, Form, Kind, Motion, Part, Piece, Setup, State, Thing, User, Zone};

/// The action that the player would take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Focus {
    /// The object.
    pub object: Name,
    /// Its kind.
    pub kind: Option<Name>,
    /// The action.
    pub action: Name,
    /// The action's place.
    pub at: Vec3,
    /// How far along it is, from 0 to 1, once it has been taken.
    pub progress: Option<f32>,
}

/// The player's focus, and the means to turn a state into things to draw.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The player's focus.
    pub focus: Option<Focus>,
    /// The walls that the solid objects of the running zone stand for. It is the same value until
    /// one of those changes.
    #[serde(skip)]
    pub solids: Shared<Walls>,
    /// Where each body's focus is among the zone's rows.
    #[serde(skip)]
    pub(crate) held: Vec<(BodyId, Pick)>,
    #[serde(skip)]
    pub(crate) catalog: Arc<Catalog>,
}

/// An object, ready to be drawn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Figure<'a> {
    /// Its state.
    pub thing: &'a Thing,
    /// Its kind, with whatever it has of its own.
    pub kind: &'a Kind,
    /// Where it stands. For a loose object, take its body's pose instead, which also rolls.
    pub pose: Pose,
    blueprint: &'a Blueprint,
    clock: GameTime,
    slot: usize,
}

impl View {
    /// Of a level before anything has happened in it.
    pub fn new(setup: &Setup) -> Self {
        Self::of(Arc::new(catalog::of(setup)))
    }

    pub(crate) fn of(catalog: Arc<Catalog>) -> Self {
        Self { focus: None, solids: Shared::default(), held: Vec::new(), catalog }
    }

    /// The object of that name, unless it is gone or in another zone.
    pub fn figure<'a>(&'a self, state: &'a State, zone: Name, name: Name) -> Option<Figure<'a>> {
        let (catalog, zone) = self.catalog.get(&zone).zip(state.zones.get(&zone))?;
        Figure::new(catalog, zone, catalog.slot(name, &zone.things)?)
    }

    /// The object in a row of a zone's [`things`](Zone::things), unless it is gone.
    pub fn figure_in_row<'a>(
        &'a self,
        state: &'a State,
        zone: Name,
        row: usize,
    ) -> Option<Figure<'a>> {
        let (catalog, zone) = self.catalog.get(&zone).zip(state.zones.get(&zone))?;
        Figure::new(catalog, zone, row)
    }

    /// The middle of an object, with its walls if it is solid. One that is gone has those that it
    /// had last.
    pub fn outline(&self, state: &State, zone: Name, name: Name) -> Option<(Vec3, Vec<Wall>)> {
        let (catalog, zone) = self.catalog.get(&zone).zip(state.zones.get(&zone))?;
        let slot = catalog.slot(name, &zone.things)?;
        let thing = zone.things.get(slot)?;
        let blueprint = catalog.blueprint(slot, thing)?;
        let parts = &blueprint.kind.shape;
        let middle = parts.iter().map(|part| part.at).sum::<Vec3>() / parts.len().max(1) as f32;
        Some((thing.position + blueprint.offset(middle), scenery::walls(blueprint, thing)))
    }

    /// The lights of a zone that are on.
    pub fn lights<'a>(&'a self, state: &'a State, zone: Name) -> impl Iterator<Item = Light> + 'a {
        let found = self.catalog.get(&zone).zip(state.zones.get(&zone));
        found.into_iter().flat_map(|(catalog, zone)| scenery::lights(catalog, &zone.things))
    }

    /// The walls that the solid objects of any zone stand for, worked out anew.
    pub fn solids_of(&self, state: &State, zone: Name) -> Shared<Walls> {
        let found = self.catalog.get(&zone).zip(state.zones.get(&zone));
        found
            .map(|(catalog, zone)| Masonry::default().of(catalog, &zone.things))
            .unwrap_or_default()
    }

    /// The objects of a zone that are about that close to a point on the floor.
    pub fn figures<'a>(
        &'a self,
        state: &'a State,
        zone: Name,
        around: Vec3,
        radius: f32,
    ) -> impl Iterator<Item = Figure<'a>> {
        let found = self.catalog.get(&zone).zip(state.zones.get(&zone));
        found.into_iter().flat_map(move |(catalog, zone)| {
            let is_near = move |slot: &usize| {
                let thing = &zone.things[*slot];
                let reach = catalog.blueprint(*slot, thing).map_or(0.0, |it| it.extent);
                thing.position.xz().distance(around.xz()) <= radius + reach
            };
            let slots = catalog.near(around.xz(), radius, zone.things.len());
            slots.filter(is_near).filter_map(move |slot| Figure::new(catalog, zone, slot))
        })
    }

    /// Where the game can be finished: the zone and the place of each action that does it.
    #[deprecated = "it knows only actions of fixed objects; use `sixfold-plan`"]
    pub fn goals(&self) -> impl Iterator<Item = (Name, Vec3)> {
        self.catalog.iter().flat_map(|(zone, it)| it.goals.iter().map(|goal| (*zone, *goal)))
    }

    /// Where the player can open a gate: the zone, the action's place, and the gate.
    #[deprecated = "it knows only actions of fixed objects; use `sixfold-plan`"]
    pub fn keys(&self) -> impl Iterator<Item = (Name, Vec3, Name)> {
        self.catalog
            .iter()
            .flat_map(|(zone, it)| it.keys.iter().map(|(at, gate)| (*zone, *at, *gate)))
    }

    pub(crate) fn held_by(&self, body: BodyId) -> Option<Pick> {
        self.held.iter().find(|held| held.0 == body).map(|held| held.1)
    }

    /// The focus of any body, in the state that this is the view of.
    pub fn focus_of(&self, state: &State, body: BodyId) -> Option<Focus> {
        let Pick { slot, action } = self.held_by(body)?;
        let catalog = self.catalog.get(&state.running)?;
        let figure = Figure::new(catalog, state.zones.get(&state.running)?, slot)?;
        let (action, claim) =
            (figure.kind.actions.get(action)?, figure.thing.adverts.get(action)?.claim);
        let claim = claim.filter(|it| it.user == User::Player && it.body == body);
        let left =
            |until: GameTime| (until - figure.clock).fraction_of(Span::from_secs(action.duration));
        Some(Focus {
            object: figure.thing.name,
            kind: figure.thing.kind,
            action: action.name,
            at: figure.pose.transform(action.offset),
            progress: claim.and_then(|it| it.until).map(|until| 1.0 - left(until)),
        })
    }
}

impl<'a> Figure<'a> {
    fn new(catalog: &'a ZoneCatalog, zone: &'a Zone, slot: usize) -> Option<Self> {
        let thing = zone.things.get(slot).filter(|thing| !thing.look.gone)?;
        let blueprint = catalog.blueprint(slot, thing)?;
        let turned = blueprint.heading != Heading::NORTH;
        let turn = if turned { blueprint.heading.rotation() } else { Quat::IDENTITY };
        let pose = Pose::new(thing.position, turn);
        Some(Self { thing, kind: &blueprint.kind, pose, blueprint, clock: zone.clock, slot })
    }

    /// Its solids as they stand at a moment of game time, in the frame of [`pose`](Self::pose).
    pub fn pieces(&self, now: GameTime) -> impl Iterator<Item = Piece> + 'a {
        self.moved(now, |form| form != Form::Text).map(|(piece, _)| piece)
    }

    /// The same [`pieces`](Self::pieces), each with its file if it is a model.
    pub fn pieces_with_files(
        &self,
        now: GameTime,
    ) -> impl Iterator<Item = (Piece, Option<&'a Path>)> + 'a {
        self.moved(now, |form| form != Form::Text)
            .map(|(piece, part)| (piece, part.file.as_deref()))
    }

    /// Its boards of text in the same way, each with its words.
    pub fn texts(&self, now: GameTime) -> impl Iterator<Item = (Piece, &'a str)> + 'a {
        self.moved(now, |form| form == Form::Text).map(|(piece, part)| (piece, &*part.text))
    }

    /// Whether it looks the same at any time and from any side, for as long as its row does: it has no
    /// motion that has begun, no text, and no body's attention.
    pub fn is_still(&self) -> bool {
        let (kind, look) = (self.kind, self.thing.look);
        let has_parts = |it: &Motion| {
            it.group.is_none() || kind.shape.iter().any(|part| part.group == it.group)
        };
        let moves = |motions: &[Motion]| motions.iter().any(has_parts);
        let animates =
            |(name, _)| kind.actions.iter().any(|it| it.name == name && moves(&it.animation));
        let attended =
            |it: &crate::Advert| it.claim.is_some_and(|claim| claim.user == User::Player);
        !moves(&kind.idle)
            && (look.since.is_none() || !moves(&kind.enter))
            && !look.played.is_some_and(animates)
            && !self.thing.adverts.iter().any(attended)
            && kind.shape.iter().all(|part| part.form != Form::Text)
    }

    /// The actions that it offers the player now, and those that wait only for their condition.
    pub fn offers(&self) -> impl Iterator<Item = &'a Action> + 'a {
        let offered = self.blueprint.advertised(self.thing.look, &self.thing.adverts);
        offered.map(|(_, action, _)| action).filter(|action| action.admits(User::Player))
    }

    fn moved(
        &self,
        now: GameTime,
        wanted: fn(Form) -> bool,
    ) -> impl Iterator<Item = (Piece, &'a Part)> + 'a {
        let (kind, look, clock) = (self.kind, self.thing.look, self.clock);
        // Each object is out of step with its neighbours.
        let idle = now.elapsed() + Span::from_millis(self.slot as u64 * 1_618);
        let played = look.played.and_then(|(name, since)| {
            let action = kind.actions.iter().find(|action| action.name == name)?;
            (clock - since < Span::from_secs(action.showing()))
                .then_some((&action.animation[..], clock - since))
        });
        let entered = look.since.map(|since| (&kind.enter[..], clock - since));
        let tracks = [Some((&kind.idle[..], idle)), played, entered];
        let dragged =
            (kind.actions.iter().zip(self.thing.adverts.iter())).find_map(|(action, advert)| {
                Some((advert.claim?.grasp?.share, &action.drag.as_ref()?.motion))
            });
        let shows = move |part: &&Part| wanted(part.form) && part.shows_in(look.stage);
        kind.shape.iter().filter(shows).map(move |part| {
            let moves = |it: &&Motion| it.group.is_none() || it.group == part.group;
            let mut piece = part.piece();
            for (motions, elapsed) in tracks.into_iter().flatten() {
                for motion in motions.iter().filter(moves) {
                    let (pose, scale) = motion.apply(piece.pose, elapsed);
                    (piece.pose, piece.size) = (pose, piece.size * scale);
                }
            }
            if let Some((share, motion)) = dragged.filter(|(_, motion)| moves(motion)) {
                let (pose, scale) = motion.partly(piece.pose, share);
                (piece.pose, piece.size) = (pose, piece.size * scale);
            }
            (piece, part)
        })
    }

    /// Whoever is using it, with the pose that their animation gives them in their own frame, and
    /// the factor by which it scales them.
    pub fn users(&self) -> impl Iterator<Item = (User, Pose, f32)> + use<'a> {
        let clock = self.clock;
        let using = move |(action, advert): (&Action, &crate::Advert)| {
            let claim = advert.claim.filter(|claim| claim.using.is_some())?;
            let elapsed = Span::from_secs(action.duration) - (claim.until? - clock);
            let apply = |(pose, scale): (Pose, f32), motion: &Motion| {
                let (pose, grown) = motion.apply(pose, elapsed);
                (pose, scale * grown)
            };
            let (pose, scale) = action.user_animation.iter().fold((Pose::IDENTITY, 1.0), apply);
            Some((claim.user, pose, scale))
        };
        self.kind.actions.iter().zip(self.thing.adverts.iter()).filter_map(using)
    }
}
