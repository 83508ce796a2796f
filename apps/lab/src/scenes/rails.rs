use egui::Ui;
use sixfold_core::{Hex, Vec3Swizzles};
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_rails::{Input, Motion, Rail, Rails};

use super::{Show, Stage};
use crate::map::{Map, colour};

pub(super) const HELP: &str =
    "Drag the points to bend a rail. Drag the feet and their heading beside it, and jump.";

pub(super) struct Scene;

impl Show<Alone<Rails>> for Scene {
    fn show(&mut self, ui: &mut Ui, rails: &mut Alone<Rails>, stage: &Stage) -> Result<(), Fault> {
        if ui.button("Jump").clicked() {
            rails.inputs.push(Input::Jump);
        }
        let (location, mut setup, mut bent) = (rails.facts.location, rails.setup().clone(), false);
        let floor = stage.floor(location.zone);
        let mut map = Map::of(ui, floor);
        let course = rails.view().course(location.zone);
        for track in course.into_iter().flat_map(|course| course.tracks()) {
            let (spline, steps) = (&track.spline, (track.spline.length() * 10.0) as u32);
            map.line(
                (0..=steps).map(|step| spline.point(step as f32 / 10.0).xz()),
                3.0,
                colour::COOL,
            );
            // One mark a metre shows that distance runs evenly, however the points lie.
            (0..=spline.length() as u32)
                .for_each(|metre| map.disc(spline.point(metre as f32).xz(), 0.06, colour::BRIGHT));
        }
        for rail in setup.zones.get_mut(&location.zone).into_iter().flat_map(|yard| &mut yard.rails)
        {
            bent |= control_points(&mut map, rail);
        }

        let rider = match &rails.state().motion {
            Motion::Riding(grind) => {
                course.and_then(|course| course.track(grind.rail)).map(|track| {
                    let text = format!("{:?}, at {:.1} m", grind.bias, grind.distance);
                    (track.spline.point(grind.distance as f32).xz(), text)
                })
            }
            Motion::Airborne(flight) => Some((
                flight.room.xz() + rails.facts.feet,
                format!("in the air, {:.1} m up", flight.room.y),
            )),
            _ => None,
        };
        if let Some((at, text)) = rider {
            map.disc(at, 0.2, colour::WARM);
            map.label(at, text, colour::WARM);
        } else {
            let mut feet = location.platform.centre() + rails.facts.feet;
            map.dial(feet, &mut rails.facts.heading, colour::WARM);
            if map.handle(&mut feet, colour::WARM) {
                // Off the floor, the player keeps the platform that they last left.
                if floor.height_at(feet).is_some() {
                    rails.facts.location.platform = Hex::containing(feet);
                }
                rails.facts.feet = feet - rails.facts.location.platform.centre();
            }
        }
        if bent { rails.reset(setup) } else { Ok(()) }
    }

    /// As in the game, the player stands until a rail has hold of them.
    fn before_tick(&mut self, rails: &mut Alone<Rails>) {
        rails.facts.taken = rails.state().motion == Motion::Still;
    }
}

/// Shows the points that shape a rail, and returns whether one has just been dragged.
fn control_points(map: &mut Map<'_>, rail: &mut Rail) -> bool {
    map.line(rail.points.iter().map(|point| point.xz()), 1.0, colour::DIM);
    let mut bent = false;
    rail.points.iter_mut().for_each(|point| bent |= map.raised_handle(point, colour::DIM));
    // The two ends of a loop are one point, and the handle of the last lies on top.
    if let (true, [first, .., last]) = (bent && rail.looped, &mut rail.points[..]) {
        *first = *last;
    }
    if let (Err(faults), Some(head)) = (rail.spline(), rail.points.first()) {
        let causes = Vec::from_iter(faults.iter().map(ToString::to_string));
        map.label(head.xz(), causes.join("; "), colour::BAD);
    }
    bent
}
