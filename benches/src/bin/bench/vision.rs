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
    #[cfg(feature = "geo")]
    beside_geo_visibility(game.frame().world.view::<Vision>().viewers(), walls);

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

/// That crate knows no range, so it is given only the walls within one, from our own index, and a
/// square round them. What it finds is then cut to the cone, for which it has no means of its own.
#[cfg(feature = "geo")]
fn beside_geo_visibility(viewers: &[Viewer], walls: &Walls) {
    use geo::BooleanOps;
    use geo_visibility::Visibility;
    use sixfold_core::Vec2;

    let at = |point: Vec2| geo::Coord::from(point.as_dvec2().to_array());
    let polygon = |viewer: &Viewer| {
        let (eye, reach) = (viewer.position.xz(), viewer.cone.reach());
        let tall = walls.near(eye, eye, reach).filter(|it| it.top > viewer.eye().y);
        // No wall of this level is longer than three metres, so none crosses the square.
        let square = geo::Rect::new(at(eye - reach - 4.0), at(eye + reach + 4.0)).to_lines();
        let lines =
            Vec::from_iter(tall.map(|it| geo::Line::new(at(it.from), at(it.to))).chain(square));
        geo::Point(at(eye)).visibility(&lines[..])
    };
    // With so many sides, its area is within the 0.1% that ours is held to.
    let shape = |viewer: &Viewer| {
        let (eye, cone) = (viewer.position.xz(), viewer.cone);
        let arc = |from: f32, width: f32, radius: f32, sides: u8| {
            let way = move |side| {
                viewer.heading.turned(from + width * f32::from(side) / f32::from(sides))
            };
            (0..=sides).map(move |side| at(eye + way(side).unit() * radius))
        };
        let ahead = arc(-cone.angle / 2.0, cone.angle, cone.soft_range, 24);
        let behind = arc(cone.angle / 2.0, 360.0 - cone.angle, cone.near_radius, 12);
        geo::Polygon::new(ahead.chain(behind).collect(), Vec::new())
    };
    let mut times = <[Times; 3]>::default();
    for _ in 0..50 {
        let ways: [&dyn Fn(&Viewer); 3] = [
            &|it| drop(black_box(walls.outline(it, it.eye().y))),
            &|it| drop(black_box(polygon(it).intersection(&shape(it)))),
            &|it| drop(black_box(polygon(it))),
        ];
        for (way, times) in ways.into_iter().zip(&mut times) {
            times.0.push(timed(|| viewers.iter().for_each(way)).0 / viewers.len() as f64);
        }
    }
    let [ours, cut, uncut] = times.map(|times| times.median());
    ratio(
        "the same; beside geo-visibility, cut to the cone",
        [ours, cut],
        "µs",
        Target::Faster(10.0),
    );
    figure("geo-visibility's polygon alone, with no range and no cone", format!("{uncut:.2} µs"));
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
