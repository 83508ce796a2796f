use egui::Key;

use crate::edit::placing::Item;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Paint,
    Raise,
    Wall,
    Gate,
    Rail,
    Patrol,
    Wire,
    Link,
    Place(Item),
}

impl Tool {
    /// All but the palette's, each with its name and its key.
    pub(crate) const ALL: [(Self, &str, Key); 9] = [
        (Self::Select, "Select", Key::Num1),
        (Self::Paint, "Paint", Key::Num2),
        (Self::Raise, "Raise", Key::Num3),
        (Self::Wall, "Wall", Key::Num4),
        (Self::Gate, "Gate", Key::Num5),
        (Self::Rail, "Rail", Key::Num6),
        (Self::Patrol, "Patrol", Key::Num7),
        (Self::Wire, "Wire", Key::Num8),
        (Self::Link, "Link", Key::Num9),
    ];

    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::Select => {
                "Click or drag a box to select, with Shift to add. Drag a thing or a handle. The right button pans."
            }
            Self::Paint => "Drag to paint platforms, and with Shift to remove them.",
            Self::Raise => {
                "Click or drag over platforms to raise them by 0.5 m, and with Shift to lower them."
            }
            Self::Wall => "Drag from one end of the wall to the other, or click on an edge.",
            Self::Gate => "Drag from one end of the gate to the other, or click on an edge.",
            Self::Rail => "Drag from its head to its tail. Then click to add a curve.",
            Self::Patrol => "Click a guard, and then each stop of its round.",
            Self::Wire => {
                "Drag from a plate, lever, switch or card to a gate. Across zones, click one and then the other."
            }
            Self::Link => {
                "Click a platform, choose another zone above, and click a platform there."
            }
            Self::Place(_) => {
                "Click to place one. Drag to turn it. Hold Alt to place it off the grid."
            }
        }
    }
}
