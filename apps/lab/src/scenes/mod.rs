//! A small scene to poke at for each subsystem. A scene changes only facts, inputs and the setup.

mod agents;
mod audio;
mod echoes;
mod hints;
mod input;
mod logic;
mod objects;
mod physics;
mod player;
mod portal;
mod rails;
mod storage;
mod vision;
mod zones;

use std::any::Any;
use std::collections::BTreeMap;
use std::marker::PhantomData;

use egui::Ui;
use sixfold_core::{Floor, Name, Span};
use sixfold_document::Fault;
use sixfold_game::Isolated;

use crate::{CommandError, Subject};

const NO_SCENE: &str = "This subsystem has no scene. Type orders below, as for --pipe.";

pub(crate) trait Scene {
    /// See [`Show::show`].
    fn show(
        &mut self,
        ui: &mut Ui,
        actor: &mut dyn Isolated,
        paused: bool,
        frame: Option<Span>,
    ) -> Result<(), Fault>;

    /// See [`Show::before_tick`].
    fn before_tick(&mut self, actor: &mut dyn Isolated);
}

/// What a scene may know beside its actor.
struct Stage {
    floors: BTreeMap<Name, Floor>,
    no_floor: Floor,
    paused: bool,
    /// The length of the frame that draws this pass, if one does.
    frame: Option<Span>,
}

impl Stage {
    fn floor(&self, zone: Name) -> &Floor {
        self.floors.get(&zone).unwrap_or(&self.no_floor)
    }
}

/// What a scene does with an actor of type `A`. A plain function will do, if it only shows.
trait Show<A> {
    /// Draws the actor, and passes on what the user does to it. Between two ticks, this may be
    /// called any number of times, or not at all.
    fn show(&mut self, ui: &mut Ui, actor: &mut A, stage: &Stage) -> Result<(), Fault>;

    /// Gives the actor what the game's wiring would work out afresh for each tick.
    fn before_tick(&mut self, _: &mut A) {}
}

impl<A, F: FnMut(&mut Ui, &mut A, &Stage) -> Result<(), Fault>> Show<A> for F {
    fn show(&mut self, ui: &mut Ui, actor: &mut A, stage: &Stage) -> Result<(), Fault> {
        self(ui, actor, stage)
    }
}

/// A scene for an actor of type `A`.
struct Typed<A, F> {
    help: &'static str,
    stage: Stage,
    show: F,
    actor: PhantomData<A>,
}

impl<A: Any, F: Show<A>> Scene for Typed<A, F> {
    fn show(
        &mut self,
        ui: &mut Ui,
        actor: &mut dyn Isolated,
        paused: bool,
        frame: Option<Span>,
    ) -> Result<(), Fault> {
        ui.label(self.help);
        (self.stage.paused, self.stage.frame) = (paused, frame);
        let Some(actor) = (actor as &mut dyn Any).downcast_mut() else { return Ok(()) };
        self.show.show(ui, actor, &self.stage)
    }

    fn before_tick(&mut self, actor: &mut dyn Isolated) {
        if let Some(actor) = (actor as &mut dyn Any).downcast_mut() {
            self.show.before_tick(actor);
        }
    }
}

pub(crate) fn of(subject: &Subject, audible: bool) -> Result<Box<dyn Scene>, CommandError> {
    fn typed<A: Any>(
        stage: Stage,
        help: &'static str,
        show: impl Show<A> + 'static,
    ) -> Box<dyn Scene> {
        Box::new(Typed { help, stage, show, actor: PhantomData })
    }

    let floor =
        |zone: &sixfold_game::Zone| zone.platforms.iter().map(|it| (it.at, it.height)).collect();
    let floors = subject.level.zones().iter().map(|zone| (zone.name, floor(zone))).collect();
    let stage = Stage { floors, no_floor: Floor::default(), paused: false, frame: None };
    let audible = audible && !subject.config.chooses("audio", "silent");
    Ok(match subject.name {
        "agents" => typed(stage, agents::HELP, agents::Scene::default()),
        "audio" => typed(stage, audio::HELP, audio::scene(audible, subject.config.audio.device)?),
        "echoes" => typed(stage, echoes::HELP, echoes::Scene::default()),
        "hints" => typed(stage, hints::HELP, hints::show),
        "input" => typed(stage, input::HELP, input::scene()),
        "logic" => typed(stage, logic::HELP, logic::show),
        "persistence" => typed(stage, storage::HELP, storage::scene()),
        "physics" => typed(stage, physics::HELP, physics::scene()),
        "player" => typed(stage, player::HELP, player::Scene::new(&subject.level)),
        "portal" => typed(stage, portal::HELP, portal::show),
        "rails" => typed(stage, rails::HELP, rails::Scene),
        "smart_objects" => typed(stage, objects::HELP, objects::show),
        "vision" => typed(stage, vision::HELP, vision::show),
        "zones" => typed(stage, zones::HELP, zones::scene(subject.level.start())),
        _ => typed(stage, NO_SCENE, |_: &mut Ui, _: &mut (), _: &Stage| Ok(())),
    })
}
