//! How a guard holds itself in each of its states. Its feet are at the origin, and it faces -z.

use sixfold_agents::Duty;
use sixfold_core::Vec3;

use crate::motion::{ease, sway};

#[derive(Clone, Copy, Debug)]
pub(super) struct Bearing {
    pub(super) hips: Vec3,
    /// The trunk's lean forward and its roll to the right, and how far the head hangs, in radians.
    pub(super) lean: f32,
    pub(super) roll: f32,
    pub(super) nod: f32,
    /// The right one, which holds the lantern, and the left.
    pub(super) hands: [Vec3; 2],
    /// Where its ankles are, apart from its gait.
    pub(super) ankles: [Vec3; 2],
    /// How far its arms swing as it walks, how far its feet follow its gait, how far it lies on the floor,
    /// and how far it has turned to stone, each from 0 to 1.
    pub(super) swing: f32,
    pub(super) afoot: f32,
    pub(super) fallen: f32,
    pub(super) stone: f32,
}

impl Bearing {
    const UPRIGHT: Self = Self {
        hips: Vec3::new(0.0, 0.92, 0.0),
        lean: 0.0,
        roll: 0.0,
        nod: 0.0,
        hands: [Vec3::new(0.32, 1.08, -0.28), Vec3::new(-0.28, 0.86, 0.0)],
        ankles: [Vec3::new(0.11, 0.09, 0.0), Vec3::new(-0.11, 0.09, 0.0)],
        swing: 0.6,
        afoot: 1.0,
        fallen: 0.0,
        stone: 0.0,
    };

    /// At a moment of game time, in seconds.
    pub(super) fn of(duty: Duty, time: f64) -> Self {
        let peer = sway(time, 2.8, 0.0);
        let (hips, [lean, roll, nod], hands, swing) = match duty {
            Duty::Chase => {
                (0.84, [0.34, 0.0, -0.3], [[0.24, 1.25, -0.62], [-0.28, 1.05, -0.25]], 1.0)
            }
            Duty::Running => {
                (0.85, [0.22, 0.0, -0.2], [[0.34, 1.85, -0.2], [-0.34, 1.85, -0.2]], 0.5)
            }
            Duty::Search => (
                0.91,
                [0.16, 0.09 * peer, -0.1],
                [[0.26 + 0.14 * peer, 1.62, -0.52], [-0.3, 0.95, 0.1]],
                0.2,
            ),
            Duty::Arrest => {
                (0.87, [-0.06, 0.0, 0.0], [[0.62, 1.62, -0.16], [-0.12, 1.45, -0.55]], 0.0)
            }
            Duty::Suspicious => {
                (0.82, [0.36, 0.07 * peer, -0.42], [[0.45, 1.3, -0.55], [-0.05, 1.56, -0.44]], 0.0)
            }
            Duty::Asleep => {
                return Self {
                    hips: Vec3::new(0.0, 0.2, 0.15),
                    lean: 0.2,
                    nod: 0.75 + 0.08 * peer,
                    hands: [Vec3::new(0.36, 0.38, -0.2), Vec3::new(-0.14, 0.5, -0.2)],
                    ankles: [Vec3::new(0.16, 0.09, -0.55), Vec3::new(-0.14, 0.09, -0.35)],
                    afoot: 0.0,
                    ..Self::UPRIGHT
                };
            }
            Duty::Inactive => {
                let hands = [Vec3::new(0.04, 1.0, -0.22), Vec3::new(-0.04, 1.0, -0.22)];
                return Self { nod: 0.6, hands, afoot: 0.0, stone: 1.0, ..Self::UPRIGHT };
            }
            // Curled on its side, so that it lies within the place where it stood.
            Duty::Stunned => {
                return Self {
                    hips: Vec3::new(-0.22, 0.19, 0.12),
                    lean: 0.35,
                    roll: 1.47,
                    nod: 0.35,
                    hands: [Vec3::new(0.42, 0.06, -0.5), Vec3::new(0.1, 0.06, -0.36)],
                    ankles: [Vec3::new(-0.72, 0.08, -0.12), Vec3::new(-0.6, 0.1, -0.36)],
                    swing: 0.0,
                    afoot: 0.0,
                    fallen: 1.0,
                    stone: 0.0,
                };
            }
            _ => return Self::UPRIGHT,
        };
        let (hips, hands) = (Vec3::Y * hips, hands.map(Vec3::from));
        Self { hips, lean, roll, nod, hands, swing, ..Self::UPRIGHT }
    }

    /// On its way from one state to another, in which it has been for so many seconds.
    pub(super) fn changing([from, to]: [Self; 2], held: f32) -> Self {
        // A fall gathers speed, and the knees give before the trunk goes over. Getting up is slow.
        let (sunk, rest) = match (from.afoot < 1.0, to.afoot < 1.0) {
            (_, true) => (ease(held / 0.5), (held * held / 0.42).min(1.0)),
            (true, _) => (ease(held / 0.9), ease(held / 0.7)),
            _ => (ease(held / 0.3), ease(held / 0.3)),
        };
        let between = |from: f32, to: f32| from + (to - from) * rest;
        Self {
            hips: from.hips.lerp(to.hips, sunk),
            lean: between(from.lean, to.lean),
            roll: between(from.roll, to.roll),
            nod: between(from.nod, to.nod),
            hands: [0, 1].map(|at| from.hands[at].lerp(to.hands[at], sunk.midpoint(rest))),
            ankles: [0, 1].map(|at| from.ankles[at].lerp(to.ankles[at], rest)),
            swing: between(from.swing, to.swing),
            afoot: between(from.afoot, to.afoot),
            fallen: between(from.fallen, to.fallen),
            stone: between(from.stone, to.stone),
        }
    }
}
