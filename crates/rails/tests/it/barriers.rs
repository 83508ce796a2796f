use sixfold_actor::Solo;
use sixfold_core::{Hex, Shared, Span, Wall};
use sixfold_rails::{Blink, Footing, Output};

use crate::{Rider, straight};

/// On a rail to the east, with a wall of these heights across it at 4 m.
fn walled(base: f32, top: f32) -> Rider {
    let mut rider = Rider::new(&[[4, -2]], [straight("line", [0.0; 3], [6.928, 0.0, 0.0])]);
    let wall = Wall { base, top, ..Wall::new([4.0, -2.0], [4.0, 2.0]) };
    rider.facts.walls = Shared::new(vec![wall].into());
    rider
}

/// Jumps on, and returns how far east the room gets in five seconds.
fn furthest(rider: &mut Rider) -> f32 {
    rider.jump();
    let ticks = (5.0 / rider.dt.secs()) as u32;
    (0..ticks).fold(0.0, |furthest, _| {
        rider.step(&[]);
        rider.room.x.max(furthest)
    })
}

#[test]
fn a_wall_across_a_rail_turns_the_rider_back_at_every_rate() {
    for rate in [30, 72, 120] {
        let mut rider = walled(0.0, 2.5);
        rider.dt = Span::per_frame(rate);
        let furthest = furthest(&mut rider);
        assert!((3.0..4.0).contains(&furthest), "{furthest} at {rate} Hz");
        assert!(rider.told.contains(&Output::Barred));
        assert_eq!(
            (rider.footing, rider.facts.location.platform),
            (Footing::Platform, Hex::ORIGIN)
        );
    }
}

#[test]
fn a_rider_passes_over_and_under_walls_that_clear_them() {
    for (base, top, passes) in
        [(-2.0, 0.0, true), (2.0, 3.0, true), (1.5, 3.0, false), (-2.0, 0.3, false)]
    {
        assert_eq!(furthest(&mut walled(base, top)) > 4.0, passes, "from {base} to {top}");
    }
}

#[test]
fn a_blink_does_not_pass_a_wall_either() {
    let mut rider = walled(0.0, 2.5);
    rider.rails = Solo::new(&rider.setup, Blink::new(&rider.setup));
    assert!(furthest(&mut rider) < 4.0);
    assert!(rider.told.contains(&Output::Barred));
}

#[test]
fn a_rider_who_is_shut_in_drops_off_and_is_not_shaken_to_and_fro() {
    let mut rider = Rider::new(&[], [straight("line", [-3.0, 0.0, 0.0], [3.0, 0.0, 0.0])]);
    let walls = [-0.5, 0.5].map(|x| Wall::new([x, -2.0], [x, 2.0]));
    rider.facts.walls = Shared::new(Vec::from(walls).into());
    assert!(furthest(&mut rider) < 0.5);
    assert_eq!(rider.told.iter().filter(|it| **it == Output::Barred).count(), 1);
    assert_eq!(rider.footing, Footing::Platform);
}

#[test]
fn one_who_leans_through_a_wall_jumps_off_on_the_side_of_the_rail() {
    let mut rider = Rider::new(&[], [straight("line", [0.0; 3], [9.0, 0.0, 0.0])]);
    rider.facts.walls = Shared::new(vec![Wall::new([-2.0, 0.4], [9.0, 0.4])].into());
    rider.jump();
    rider.run(0.5);
    rider.facts.feet.y = 0.7;
    rider.jump();
    assert_eq!(rider.footing, Footing::Air);
    assert!(rider.room.z + 0.7 < 0.4, "{}", rider.room);
}
