//! Plain drawables: what the game shows, with no word of how it is drawn.
//!
//! A [`Scene`] is made anew for every frame and holds no state, so the same snapshot always gives
//! the same picture. What never changes goes into a [`Batch`], which is made once and shared.
//!
//! ```
//! use sixfold_core::Vec3;
//! use sixfold_scene::{Colour, Emitter, Emission, Scene, Shape, Solid};
//!
//! let mut scene = Scene::default();
//! let ball = Solid::new(Shape::Sphere, Vec3::new(0.0, 1.0, -2.0), Vec3::splat(0.3));
//! scene.here.layer.solids.push(ball.coloured(Colour::hex(0xe07040)));
//! let swarm = Emission::Swarm { centre: ball.position, radius: 0.4, trail: Vec3::ZERO };
//! scene.here.layer.emitters.push(Emitter::new(swarm, 500, Colour::WHITE));
//! ```

mod batch;
mod colour;
mod flat;
mod gaze;
mod layer;
mod mesh;
mod particles;
mod prop;
mod quality;
mod scene;
mod shape;
mod sky;
mod solid;

pub use batch::{Batch, Chunk};
pub use colour::Colour;
pub use flat::{Figure, Line, Mark, Overlay, Panel, Pattern, Text};
pub use gaze::Gaze;
pub use layer::Layer;
pub use mesh::{Mesh, Vertex};
pub use particles::{Clock, Emission, Emitter};
pub use prop::Prop;
pub use quality::Quality;
pub use scene::{Aperture, Portal, Scene, World};
pub use shape::Shape;
pub use sky::Sky;
pub use solid::{Material, Solid};

/// The released name of [`Emission`].
#[deprecated = "use `Emission`"]
pub use Emission as Flow;

/// The released name of [`Material`].
#[deprecated = "use `Material`"]
pub use Material as Finish;
