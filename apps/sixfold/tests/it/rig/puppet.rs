//! Moves the simulated headset and hands, through Monado's remote driver.

use std::io::{Read, Write};
use std::net::TcpStream;

use sixfold_core::{Heading, Pose, Quat, Side, Sides, Vec3};

const PACKET: usize = 376;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hand {
    /// Whether it is tracked bare, without a controller.
    pub(crate) bare: bool,
    /// From the little finger to the thumb.
    curls: [f32; 5],
    /// About the way that it points, in radians.
    roll: f32,
    pub(crate) trigger: f32,
}

pub(crate) struct Puppet {
    pub(crate) head: Pose,
    pub(crate) hands: Sides<Hand>,
    socket: TcpStream,
}

impl Puppet {
    /// Standing at the room's centre, facing north, with a controller in each hand.
    pub(crate) fn connect() -> Self {
        super::monado();
        let mut socket = TcpStream::connect(("127.0.0.1", 4242)).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.read_exact(&mut [0; 2 * PACKET]).unwrap();
        let head = Pose::looking(Vec3::Y * 1.6, Heading::NORTH, -10.0);
        let mut puppet = Self { head, hands: Sides::default(), socket };
        puppet.send();
        puppet
    }

    pub(crate) fn pinch(&mut self, side: Side) {
        self.hands[side].curls = [0.0, 0.0, 0.0, 1.0, 1.0];
    }

    pub(crate) fn thumb_down(&mut self, side: Side) {
        (self.hands[side].curls, self.hands[side].roll) =
            ([1.0, 1.0, 1.0, 1.0, 0.0], 1.05 * side.sign());
    }

    pub(crate) fn open(&mut self, side: Side) {
        (self.hands[side].curls, self.hands[side].roll) = ([0.0; 5], 0.0);
    }

    /// Replaces the whole state that Monado holds.
    pub(crate) fn send(&mut self) {
        let floats = |values: &[f32]| Vec::from_iter(values.iter().flat_map(|it| it.to_le_bytes()));
        let pose = |pose: Pose| {
            [floats(&pose.orientation.to_array()), floats(&pose.position.to_array())].concat()
        };
        // The eyes are left as Monado has them.
        let mut packet = [b"mndrmt3\0".to_vec(), vec![0; 96], pose(self.head), vec![0; 4]].concat();
        let body = Pose::new(self.head.position, self.head.heading().rotation());
        for side in Side::BOTH {
            let hand = self.hands[side];
            packet.extend(pose(
                body * Pose::new(
                    Vec3::new(0.2 * side.sign(), -0.3, -0.4),
                    Quat::from_rotation_z(hand.roll),
                ),
            ));
            packet.extend([0; 24]);
            packet.extend(floats(&hand.curls));
            packet.extend(floats(&[hand.trigger, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]));
            let mut flags = [false; 16];
            (flags[0], flags[1]) = (hand.bare, !hand.bare);
            (flags[8], flags[9]) = (hand.trigger > 0.9, hand.trigger > 0.0);
            packet.extend(flags.map(u8::from));
        }
        assert_eq!(packet.len(), PACKET);
        self.socket.write_all(&packet).unwrap();
    }
}
