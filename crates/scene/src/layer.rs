use crate::{Emitter, Line, Mark, Overlay, Panel, Prop, Solid};

/// Drawables in one frame of coordinates. Those of one list are drawn in its order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Opaque shapes.
    pub solids: Vec<Solid>,
    /// Models.
    pub props: Vec<Prop>,
    /// Patterned triangles on the floor. The soft ones lie lowest, and where several do, only the
    /// strongest shows.
    pub overlays: Vec<Overlay>,
    /// Figures on the floor, above the overlays.
    pub marks: Vec<Mark>,
    /// Strokes.
    pub lines: Vec<Line>,
    /// Text.
    pub panels: Vec<Panel>,
    /// Particles.
    pub emitters: Vec<Emitter>,
}
