use serde::{Deserialize, Serialize};
use sixfold_core::{Pose, Vec2, Vec3, Vec3Swizzles, lift};

use crate::{Choice, Mark, Setting};

/// Near enough to read, and far enough that the eyes needn't strain.
const DISTANCE: f32 = 1.3;

/// A title and some buttons, standing in the room. The gaze picks a button, and `portal` or
/// `interact` presses it, which works alike with controllers, bare hands and a mouse.
///
/// The title is at eye height and the buttons are below it, so that looking straight ahead picks
/// nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Panel {
    /// The middle of the title, in room coordinates. The panel is upright, and its +z faces the
    /// player.
    pub pose: Pose,
    /// The heading.
    pub title: String,
    /// A line of smaller text under the title.
    pub note: String,
    /// A table between the title and the note. Its first row is its heading.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<Row>,
    /// The marks that stand over the title: the level's own, or those of the button in the gaze.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    /// The buttons.
    pub buttons: Vec<Button>,
    /// Where the gaze meets the panel, in its own x and y.
    pub cursor: Option<Vec2>,
}

/// A line of a panel's table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// What it says, from left to right.
    pub cells: [String; 3],
    /// Whether it stands out, as a new best does.
    pub stressed: bool,
}

/// One way on that a panel offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Button {
    /// What it says.
    pub label: String,
    /// The present value, if it changes a setting.
    pub value: Option<String>,
    /// What it does.
    pub choice: Choice,
    /// The marks of the level that it leads to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
}

impl Panel {
    /// A button's width and height.
    pub const BUTTON: Vec2 = Vec2::new(0.66, 0.1);
    /// The y of the note's middle.
    pub const NOTE_Y: f32 = -0.085;
    const FIRST_ROW_Y: f32 = -0.2;
    const GAP: f32 = 0.015;
    /// More buttons than this stand in two columns.
    const COLUMN: usize = 5;

    /// The pose of a panel that appears before a head, that many degrees to its right.
    pub(crate) fn before(head: Pose, aside: f32) -> Pose {
        let heading = head.heading().turned(aside);
        Pose::looking(head.position + lift(heading.unit() * DISTANCE, 0.0), heading, 0.0)
    }

    /// Whether a head is near it, and turned no more than 60 degrees away.
    pub(crate) fn is_before(&self, head: Pose) -> bool {
        let toward = (self.pose.position - head.position).xz();
        (DISTANCE / 2.0..DISTANCE * 1.5).contains(&toward.length())
            && head.heading().unit().dot(toward.normalize()) > 0.5
    }

    /// The middle of a button, in the panel's own x and y.
    pub fn button_centre(&self, index: usize) -> Vec2 {
        let (columns, pitch) = (self.columns(), Self::BUTTON + Self::GAP);
        let (column, row) = ((index % columns) as f32, (index / columns) as f32);
        Vec2::new(
            (column - (columns - 1) as f32 / 2.0) * pitch.x,
            Self::FIRST_ROW_Y - row * pitch.y,
        )
    }

    /// The lower left and upper right corners of the whole panel, in its own x and y.
    pub fn bounds(&self) -> [Vec2; 2] {
        let half_width = self.columns() as f32 * (Self::BUTTON.x + Self::GAP) / 2.0 + 0.04;
        let last = self.buttons.len().checked_sub(1);
        let lowest = last.map_or(Self::NOTE_Y, |last| self.button_centre(last).y);
        [Vec2::new(-half_width, lowest - 0.09), Vec2::new(half_width, 0.09)]
    }

    /// The index of the button that the gaze is on.
    pub fn hovered(&self) -> Option<usize> {
        let (cursor, reach) = (self.cursor?, (Self::BUTTON + Self::GAP) / 2.0);
        (0..self.buttons.len())
            .find(|index| (cursor - self.button_centre(*index)).abs().cmple(reach).all())
    }

    pub(crate) fn follow_gaze(&mut self, head: Pose) {
        let eye = self.pose.inverse() * head;
        let (from, along, [low, high]) = (eye.position, eye.forward(), self.bounds());
        let met = (from.z > 0.0 && along.z < 0.0)
            .then(|| Vec3::truncate(from - along * from.z / along.z));
        self.cursor = met.filter(|point| point.cmpge(low).all() && point.cmple(high).all());
    }

    fn columns(&self) -> usize {
        // Recordings point at where buttons are, so one that was added to a released page moves no other.
        let counted =
            self.buttons.iter().filter(|it| it.choice != Choice::Change(Setting::Quality));
        if counted.count() > Self::COLUMN { 2 } else { 1 }
    }
}
