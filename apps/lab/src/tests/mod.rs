//! The window's own code under a pointer, with no window and no GPU.

mod editor;
mod handles;
mod rates;
mod scenes;
mod user;

use sixfold_core::Vec2;

#[track_caller]
fn assert_near(found: Vec2, wanted: impl Into<Vec2>) {
    let wanted = wanted.into();
    assert!(found.distance(wanted) < 0.02, "{found} is not at {wanted}");
}
