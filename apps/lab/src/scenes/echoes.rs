use egui::Ui;
use sixfold_core::{Intent, Span, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_document::Fault;
use sixfold_echoes::{Echoes, Input, Moment, Moves, Track, Whereabouts};
use sixfold_game::Alone;

use super::{Show, Stage};
use crate::map::{Map, colour};

pub(super) const HELP: &str =
    "Drag the head about, and leave an echo of that. Then arrest it, or put its room elsewhere.";

const TICK: Span = Span::from_nanos(11_111_111);

/// It stands in for the player's rules: an echo's body goes wherever its moves say.
#[derive(Default)]
pub(super) struct Scene {
    head: Vec2,
    presses: bool,
    /// Since the head first moved.
    done: Vec<Moment>,
    blocked: bool,
}

impl Show<Alone<Echoes>> for Scene {
    fn show(&mut self, ui: &mut Ui, echoes: &mut Alone<Echoes>, _: &Stage) -> Result<(), Fault> {
        ui.horizontal_wrapped(|ui| {
            self.presses |= ui.button("Press").clicked();
            if ui.button("Leave an echo").clicked() {
                let (zone, track) = (echoes.facts.zone, Track::new(self.done.drain(..)));
                echoes.inputs.extend(track.map(|track| Input::Begin { zone, track }));
            }
            if ui.button("Arrest the oldest").clicked() {
                echoes.facts.bodies.iter_mut().take(1).for_each(|body| body.caught = true);
            }
            ui.toggle_value(&mut self.blocked, "Rooms elsewhere");
            ui.label(format!("The zone allows {}", echoes.setup().allowed(echoes.facts.zone)));
        });
        let mut map = Map::around(ui, Vec2::ZERO, Vec2::splat(2.0));
        map.platform(sixfold_core::Hex::ORIGIN, colour::STONE);
        let place = |moves: &Moves| moves.body.head.position.xz();
        map.line(self.done.iter().map(|it| place(&it.moves)), 1.0, colour::COOL);
        for echo in &echoes.state().echoes {
            let moments = echo.track().map_or(&[][..], Track::moments);
            map.line(moments.iter().map(|it| place(&it.moves)), 1.0, colour::DIM);
            let presses = moments.iter().filter(|it| it.moves.pressed.has(Intent::Interact));
            presses.for_each(|it| map.ring(place(&it.moves), 0.05, colour::WARM));
            let (word, ink) = match echo.stands {
                _ if echo.is_astray() => ("astray", colour::BAD),
                Some(_) => ("standing", colour::GOOD),
                None => ("playing", colour::WARM),
            };
            let at = place(&echo.moves(TICK));
            map.disc(at, 0.06, ink);
            map.label(at, format!("{}: {word}", echo.name), ink);
        }
        map.handle(&mut self.head, colour::COOL);
        map.label(self.head - Vec2::Y * 0.3, "head", colour::COOL);
        Ok(())
    }

    fn before_tick(&mut self, echoes: &mut Alone<Echoes>) {
        let mut moves = Moves::default();
        moves.body.head.position = lift(self.head, moves.body.head.position.y);
        moves.pressed.set(Intent::Interact, std::mem::take(&mut self.presses));
        let at = self.done.last().map_or(Span::ZERO, |it| it.at) + TICK;
        if at <= Track::LONGEST && (!self.done.is_empty() || moves != Moves::default()) {
            self.done.push(Moment::new(at, moves, Vec3::ZERO));
        }
        let room = if self.blocked { Vec3::Z * 2.0 } else { Vec3::ZERO };
        let body = |echo: &sixfold_echoes::Echo| {
            let mut body = Whereabouts::new(echo.name, echo.zone, room);
            body.caught = echoes.facts.bodies.iter().any(|it| it.echo == echo.name && it.caught);
            body
        };
        echoes.facts.bodies = echoes.state().echoes.iter().map(body).collect();
    }
}
