use std::hint::black_box;

use sixfold_actor::Threading;
use sixfold_bench::{Outcome, Play, Target, Times, figure, limit, ratio, timed};
use sixfold_core::{Heading, Vec3Swizzles, Walls};
use sixfold_vision::{Fan, Optics, Viewer, Vision};
use sixfold_zones::Zones;

/// The rays of the brute force that areas are checked against.
const RAYS: u32 = 100_000;

/// The guards' regions in frame after frame of the stress level.
pub(crate) fn measure(stress: &Play) -> Outcome {
    let mut game = stress.start(Threading::Inline)?;
    let layout = game.frame().world.view::<Zones>().clone();
    let walls = layout.zone(stress.level.start().zone).ok_or("no zone")?.walls();
    let fan = Fan::new(walls);
    let optics: [&dyn Optics; 2] = [&**walls, &fan];

    let mut times = [Times::default(), Times::default()];
    for entry in &stress.entries[..450] {
        game.enter(entry)?;
        let viewers = game.frame().world.view::<Vision>().viewers();
        for (optics, times) in optics.iter().zip(&mut times) {
            let (took, ()) = timed(|| {
                viewers.iter().for_each(|it| drop(black_box(optics.outline(it, it.eye().y))))
            });
            times.0.push(took / viewers.len() as f64);
        }
    }
    let what = "exact vision, a cone; beside a fan of rays";
    ratio(what, times.map(|times| times.median()), "µs", Target::Faster(5.0));

    let mut errors = [Times::default(), Times::default()];
    for viewer in game.frame().world.view::<Vision>().viewers() {
        let truth = brute_force_area(viewer, walls);
        for (optics, errors) in optics.iter().zip(&mut errors) {
            let area = f64::from(optics.outline(viewer, viewer.eye().y).area());
            errors.0.push((area / truth - 1.0).abs() * 100.0);
        }
    }
    limit("worst error in the area of an exact cone", errors[0].quantile(1.0), "%", 0.1);
    let shares = [0.5, 0.95, 1.0].map(|share| format!("{:.3}%", errors[1].quantile(share)));
    figure("error in the area of a fan: median, 95th percentile, worst", shares.join(", "));
    Ok(())
}

fn brute_force_area(viewer: &Viewer, walls: &Walls) -> f64 {
    let (eye, cone) = (viewer.position.xz(), viewer.cone);
    let sector = |from: f32, width: f32, range: f32| -> f64 {
        let ray = |index: u32| {
            let heading: Heading =
                viewer.heading.turned(from + width * (index as f32 + 0.5) / RAYS as f32);
            let tall = walls
                .across(eye, eye + heading.unit() * range)
                .filter(|(wall, _)| wall.top > viewer.eye().y);
            let reach = f64::from(range * tall.map(|(_, along)| along).fold(1.0, f32::min));
            reach * reach / 2.0 * f64::from(width.to_radians()) / f64::from(RAYS)
        };
        (0..RAYS).map(ray).sum()
    };
    sector(-cone.angle / 2.0, cone.angle, cone.soft_range)
        + sector(cone.angle / 2.0, 360.0 - cone.angle, cone.near_radius)
}
