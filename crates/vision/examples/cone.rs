//! Vision without the rest of the game: prints what a guard sees, from above.
//!
//! ```sh
//! cargo run -p sixfold-vision --example cone
//! ```

use sixfold_core::{Heading, Vec2, Vec3, Wall, Walls};
use sixfold_vision::Viewer;

fn main() {
    let (wall, post) = (Wall::new([-3.0, -4.0], [-1.0, -4.0]), Wall::new([1.0, -2.5], [1.4, -2.5]));
    let walls = Walls::from(vec![wall, post]);
    let region = Viewer::new("sentry", Vec3::ZERO, Heading::NORTH).region(&walls);

    for row in -17..=2 {
        let mark = |column: i16| {
            let point = Vec2::new(f32::from(column) / 5.0, row as f32 / 2.0);
            match walls.iter().any(|wall| wall.closest(point).distance(point) < 0.1) {
                true => '=',
                false if region.contains(point) => '#',
                false => ' ',
            }
        };
        println!("{}", (-30..=30).map(mark).collect::<String>().trim_end());
    }
    println!("The guard sees {:.3} square metres.", region.area());
}
