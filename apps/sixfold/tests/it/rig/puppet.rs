//! Moves the simulated headset and hands, through Monado's remote driver.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use sixfold_core::{Heading, Pose, Quat, Side, Sides, Vec3};

use super::Motion;

const PACKET: usize = 376;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hand {
    /// Whether it is tracked bare, without a controller.
    pub(crate) bare: bool,
    /// Whether it has joints beside its controller.
    pub(crate) gloved: bool,
    /// From the little finger to the thumb.
    curls: [f32; 5],
    /// About the way that it points, in radians.
    roll: f32,
    /// Its place in the room, if that isn't before the head.
    pub(crate) pose: Option<Pose>,
    pub(crate) trigger: f32,
    /// How far the fingers are round the controller, and how hard they press.
    pub(crate) squeeze: f32,
    pub(crate) force: f32,
}

pub(crate) struct Puppet {
    pub(crate) head: Pose,
    pub(crate) hands: Sides<Hand>,
    socket: TcpStream,
    /// The way to the thread that adds a sway, once there is one.
    swaying: Option<Sender<(Pose, Sides<Hand>)>>,
}

impl Puppet {
    /// Standing at the room's centre, facing north, with a controller in each hand.
    pub(crate) fn connect() -> Self {
        super::monado();
        let mut socket = TcpStream::connect(("127.0.0.1", 4242)).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.read_exact(&mut [0; 2 * PACKET]).unwrap();
        let head = Pose::looking(Vec3::Y * 1.6, Heading::NORTH, -10.0);
        let mut puppet = Self { head, hands: Sides::default(), socket, swaying: None };
        puppet.send();
        puppet
    }

    /// As real hands hold Index controllers: right round them, without pressing, and with the fist
    /// that the runtime makes up from that.
    pub(crate) fn hold_loosely(&mut self) {
        for side in Side::BOTH {
            let hand = &mut self.hands[side];
            (hand.gloved, hand.curls, hand.squeeze, hand.force) = (true, [1.0; 5], 1.0, 0.0);
        }
    }

    /// From now on, the head and the hands are never still.
    pub(crate) fn sway(&mut self, sway: Motion) {
        let (mut socket, (sender, bodies)) = (self.socket.try_clone().unwrap(), mpsc::channel());
        let (began, mut body) = (Instant::now(), (self.head, self.hands));
        self.swaying = Some(sender);
        std::thread::spawn(move || {
            loop {
                match bodies.recv_timeout(Duration::from_millis(11)) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    changed => body = changed.unwrap_or(body),
                }
                socket.write_all(&packet(body, sway.at(began.elapsed().as_secs_f32()))).unwrap();
            }
        });
    }

    pub(crate) fn fist(&mut self, side: Side) {
        self.hands[side].curls = [1.0; 5];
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
        let body = (self.head, self.hands);
        match &self.swaying {
            Some(thread) => thread.send(body).unwrap(),
            None => self.socket.write_all(&packet(body, [Pose::IDENTITY; 3])).unwrap(),
        }
    }
}

fn packet((head, hands): (Pose, Sides<Hand>), sway: [Pose; 3]) -> Vec<u8> {
    let floats = |values: &[f32]| Vec::from_iter(values.iter().flat_map(|it| it.to_le_bytes()));
    let pose = |pose: Pose, sway: Pose| {
        let (turn, place) = (pose.orientation * sway.orientation, pose.position + sway.position);
        [floats(&turn.to_array()), floats(&place.to_array())].concat()
    };
    // The eyes are left as Monado has them.
    let mut packet = [b"mndrmt3\0".to_vec(), vec![0; 96], pose(head, sway[0]), vec![0; 4]].concat();
    let body = Pose::new(head.position, head.heading().rotation());
    for side in Side::BOTH {
        let hand = hands[side];
        let before =
            Pose::new(Vec3::new(0.2 * side.sign(), -0.3, -0.4), Quat::from_rotation_z(hand.roll));
        packet.extend(pose(hand.pose.unwrap_or(body * before), sway[1 + side as usize]));
        packet.extend([0; 24]);
        packet.extend(floats(&hand.curls));
        packet.extend(floats(&[hand.trigger, hand.squeeze, hand.force, 0.0, 0.0, 0.0, 0.0, 0.0]));
        let mut flags = [false; 16];
        (flags[0], flags[1]) = (hand.bare || hand.gloved, !hand.bare);
        (flags[8], flags[9]) = (hand.trigger > 0.9, hand.trigger > 0.0);
        packet.extend(flags.map(u8::from));
    }
    assert_eq!(packet.len(), PACKET);
    packet
}
