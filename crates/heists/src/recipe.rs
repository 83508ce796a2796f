//! What each difficulty is made of.

/// A kind of problem that a room's guards pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Puzzle {
    /// A guard walks a loop: follow it.
    Round,
    /// A guard walks to and fro: slip by at its back.
    Beat,
    /// A guard stays put and looks several ways in turn.
    Lookout,
    /// A guard stares across the short way: go round, or duck behind cover.
    Sentry,
    /// A sentry narrows the ways past a guard who walks.
    Crossfire,
    /// A guard stares at what you want: come from behind, and stun it.
    Stun,
    /// A camera sweeps the room, where a guard sleeps until the alarm.
    Sweep,
    /// A camera stares at what you want, and a guard walks by its switch.
    Breaker,
    /// A guard watches what you want by lamplight: snuff the lamp.
    Lamplight,
}

/// What opens a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lock {
    /// Find a key, and use it at the door.
    Key,
    /// Throw a switch in each of so many rooms.
    Switches(usize),
    /// Collect a seal from each of so many rooms.
    Seals(usize),
    /// Carry a weight to a plate.
    Weight,
    /// Throw a switch, and leave an echo on each of so many plates.
    Echoes(usize),
}

impl Lock {
    /// How many rooms hold a part of it.
    pub(crate) fn rooms(self) -> usize {
        match self {
            Self::Switches(rooms) | Self::Seals(rooms) => rooms,
            Self::Key | Self::Weight | Self::Echoes(_) => 1,
        }
    }

    /// How many plates lie beside its door.
    pub(crate) fn plates(self) -> usize {
        match self {
            Self::Echoes(plates) => plates,
            Self::Weight => 1,
            Self::Key | Self::Switches(_) | Self::Seals(_) => 0,
        }
    }
}

/// The wings of a building. Each is a row of *wards*, given by their numbers of rooms, and each ward
/// ends at a locked door.
type Building = &'static [&'static [usize]];

pub(crate) struct Recipe {
    /// One of these is built.
    pub(crate) buildings: &'static [Building],
    pub(crate) puzzles: &'static [Puzzle],
    /// Whether one wing is dark.
    pub(crate) dark: bool,
    /// The plates for echoes at the last door are one of these numbers.
    pub(crate) echoes: &'static [usize],
    /// The share of open doorways that have a blinking beam, in percent.
    pub(crate) beams: u32,
    /// The seconds that a guard needs to be sure of what it sees.
    pub(crate) notice: f32,
    /// The guards' speed, in metres a second.
    pub(crate) speed: f32,
    /// There is a way through for a player who takes this many seconds over every hop.
    pub(crate) hop: f32,
}

impl Recipe {
    pub(crate) fn of(difficulty: u8) -> Self {
        use Puzzle::{Beat, Breaker, Crossfire, Lookout, Round, Sentry, Stun, Sweep};
        let easiest = Self {
            buildings: &[&[&[3]]],
            puzzles: &[Round, Beat, Lookout, Sentry],
            dark: false,
            echoes: &[0],
            beams: 0,
            notice: 2.0,
            speed: 0.8,
            hop: 3.5,
        };
        let hardest = Self {
            buildings: &[&[&[3], &[2], &[3]], &[&[2, 2], &[3, 1]], &[&[2], &[2, 2], &[2]]],
            puzzles: &[Round, Beat, Lookout, Crossfire, Stun, Sweep, Breaker],
            dark: true,
            echoes: &[1, 2],
            beams: 50,
            notice: 0.6,
            speed: 1.0,
            hop: 2.0,
        };
        match difficulty {
            0 | 1 => easiest,
            2 => Self {
                buildings: &[&[&[2, 2]], &[&[3, 1]], &[&[1, 3]]],
                puzzles: &[Round, Beat, Lookout, Sentry, Stun],
                notice: 1.5,
                speed: 0.8,
                hop: 3.0,
                ..easiest
            },
            3 => Self {
                buildings: &[&[&[2, 2, 1]], &[&[3], &[1, 1]], &[&[1], &[2, 2]], &[&[2, 1], &[2]]],
                puzzles: &[Round, Beat, Lookout, Sentry, Stun, Sweep, Breaker],
                beams: 30,
                notice: 1.2,
                speed: 0.8,
                hop: 2.5,
                ..easiest
            },
            4 => Self {
                buildings: &[&[&[2, 1], &[3]], &[&[3], &[2, 1]], &[&[2], &[2, 2]]],
                puzzles: &[Round, Beat, Lookout, Sentry, Crossfire, Stun, Sweep, Breaker],
                echoes: &[0, 1],
                notice: 0.9,
                speed: 0.9,
                hop: 2.5,
                ..hardest
            },
            _ => hardest,
        }
    }
}
