use sixfold_core::{Heading, Shared, Vec3, Wall};
use sixfold_vision::{Facts, Input};

use crate::{DT, both, sentry};

/// A cone of a tenth of a degree, and a head.
fn thin(beam: bool, heading: f32, head: [f32; 3]) -> Facts {
    let (mut facts, mut viewer) = (Facts::default(), sentry());
    (viewer.beam, viewer.cone.angle, viewer.heading) = (beam, 0.1, Heading::new(heading));
    (facts.viewers, facts.target) = (vec![viewer].into(), Some(head.into()));
    facts
}

#[test]
fn a_hop_across_trips_a_beam_and_no_other_cone() {
    for (beam, z, trips) in
        [(true, -4.0, true), (true, -9.0, false), (true, 4.0, false), (false, -4.0, false)]
    {
        let hop = Input::Hopped { from: Vec3::new(-3.0, 1.6, z), to: Vec3::new(3.0, 1.6, z) };
        for mut vision in both() {
            let told = vision.step(DT, &thin(beam, 0.0, [3.0, 1.6, z]), std::slice::from_ref(&hop));
            assert_eq!(told.len(), usize::from(trips), "{beam} at {z}");
        }
    }
}

#[test]
fn a_beam_that_turns_past_a_head_between_two_ticks_sees_it() {
    for (z, trips) in [(-4.0, true), (4.0, false)] {
        for mut vision in both() {
            assert_eq!(vision.step(DT, &thin(true, -7.0, [0.0, 1.6, z]), &[]), []);
            let told = vision.step(DT, &thin(true, 13.0, [0.0, 1.6, z]), &[]);
            assert_eq!(told.len(), usize::from(trips));
        }
    }
}

#[test]
fn a_beam_works_in_the_dark_from_its_foot_to_its_top() {
    for (y, trips) in [(-0.1, false), (0.2, true), (2.4, true), (2.6, false)] {
        let mut facts = thin(true, 0.0, [0.0, y, -4.0]);
        facts.surroundings.lights = Some(Shared::default());
        for mut vision in both() {
            assert_eq!(vision.step(DT, &facts, &[]).len(), usize::from(trips), "at {y}");
        }
    }
}

#[test]
fn a_low_wall_shades_a_beam_to_its_end() {
    for (y, trips) in [(1.1, false), (1.3, true)] {
        let mut facts = thin(true, 0.0, [0.0, y, -7.0]);
        let wall = Wall { top: 1.2, ..Wall::new([-1.0, -1.0], [1.0, -1.0]) };
        facts.walls = Shared::new(vec![wall].into());
        for mut vision in both() {
            assert_eq!(vision.step(DT, &facts, &[]).len(), usize::from(trips), "at {y}");
        }
    }
}
