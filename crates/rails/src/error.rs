/// Why a rail can't be ridden.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RailError {
    /// The number of points doesn't make whole curves.
    #[error("it has {0} points, but needs 3n+1 of them (4, 7, 10, ...), and at most 3001")]
    Count(usize),
    /// A point is out of the world.
    #[error("a point lies more than 100 km from the origin")]
    Far,
    /// It is too short to ride.
    #[error("it has no length; move its points apart")]
    NoLength,
    /// A loop's ends are this far apart.
    #[error("it is a loop that doesn't close: its last point is {0} m from its first")]
    Open(f32),
    /// The speed is out of range.
    #[error("its speed is {0}, but must be from 0.1 to 50")]
    Speed(f32),
    /// The offset is out of range.
    #[error("its offset is {0}, but must be from -10 to 10")]
    Offset(f32),
}

impl RailError {
    /// The field that it is about.
    pub fn field(self) -> &'static str {
        match self {
            Self::Speed(_) => "speed",
            Self::Offset(_) => "offset",
            _ => "points",
        }
    }
}
