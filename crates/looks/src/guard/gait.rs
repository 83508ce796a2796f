//! A guard's feet. They follow the distance that it has walked and not the time, so the one that bears
//! it doesn't slide, and each lands when its step is heard.

use std::f32::consts::PI;

use sixfold_agents::{Going, Walker};
use sixfold_core::Vec3;

use crate::motion::ease;

/// As `sixfold-agents` counts them.
const STRIDE: f32 = 0.6;
/// On the spot, it takes a step in so many degrees.
const SHUFFLE: f32 = 35.0;

/// How far its right and its left foot are from where they stand at rest.
pub(super) fn steps(walker: &Walker) -> [Vec3; 2] {
    let left_to_turn = walker.heading.turn_to(walker.aim).abs();
    let turning = ease(left_to_turn / 15.0);
    let walking = if matches!(walker.going, Going::Still) { 0.0 } else { 1.0 - turning };
    // One that has never left its post stands at ease.
    let reach = if walker.stride == 0.0 { 0.15 } else { STRIDE };
    [0.0, 1.0].map(|foot| {
        let phase = (walker.stride + foot) % 2.0;
        let (along, lift) = match phase < 1.0 {
            true => (phase, 0.0),
            false => (1.0 - ease(phase - 1.0), libm::sinf((phase - 1.0) * PI)),
        };
        let shuffle = libm::sinf((left_to_turn / SHUFFLE + foot) * PI).max(0.0);
        Vec3::new(0.0, 0.13 * lift * walking + 0.07 * shuffle * turning, (along - 0.5) * reach)
    })
}

#[cfg(test)]
mod tests {
    use sixfold_core::Vec2;

    use super::*;

    #[test]
    fn a_foot_on_the_floor_stays_where_it_landed_and_the_other_is_in_the_air() {
        let mut walker = Walker::default();
        walker.going = Going::Planning { to: Vec2::ZERO };
        for tenth in 1..10_u8 {
            walker.stride = f32::from(tenth) / 10.0;
            let [right, left] = steps(&walker);
            let on_the_floor = right + Vec3::NEG_Z * walker.stride * STRIDE;
            assert!(
                on_the_floor.abs_diff_eq(Vec3::NEG_Z * 0.3, 1e-6) && left.y > 0.03,
                "{right} {left}"
            );
        }
        walker.going = Going::Still;
        assert_eq!(steps(&walker).map(|it| it.y), [0.0; 2]);
    }
}
