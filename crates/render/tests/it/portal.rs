use sixfold_core::{Heading, Vec3};
use sixfold_scene::{Aperture, Colour, Portal, Scene, World};

use crate::stage::*;

fn through(here: World, beyond: World, heading: f32) -> Scene {
    let aperture =
        Aperture { centre: Vec3::Y * 1.25, heading: Heading::new(heading), radius: 1.33 };
    let mut scene = scene_of(here);
    scene.portal = Some(Portal::new(aperture, beyond));
    scene
}

#[test]
fn the_far_world_shows_within_the_aperture_and_nowhere_else() {
    let scene = through(plain(RED), plain(GREEN), 0.0);
    let picture = shoot(&scene, &[eye([0.0, 1.25, 2.66], 0.0, 0.0)], 128);
    // A hexagon whose radius is a quarter of the picture's side.
    let area = 1.5 * 3.0_f32.sqrt() * 32.0 * 32.0;
    assert!((count(&picture, 1) as f32 / area - 1.0).abs() < 0.04, "{}", count(&picture, 1));
    assert_eq!((picture.pixel(64, 64), picture.pixel(5, 5)), ([0, 255, 0], [255, 0, 0]));
}

#[test]
fn the_plane_hides_what_is_behind_the_entrance_and_what_is_before_the_exit() {
    let blue = |near: bool, z: f32| {
        let (mut here, mut beyond) = (plain(RED), plain(GREEN));
        beyond.room = Vec3::new(30.0, 5.0, -8.0);
        let world = if near { &mut here } else { &mut beyond };
        world.layer.solids.push(lamp((world.room + Vec3::new(0.0, 1.25, z)).into(), 0.3, BLUE));
        count(&shoot(&through(here, beyond, 0.0), &[eye([0.0, 1.25, 2.0], 0.0, 0.0)], 64), 2)
    };
    assert!(blue(true, 0.5) > 20 && blue(false, -0.5) > 8);
    assert_eq!((blue(true, -0.5), blue(false, 0.5)), (0, 0));
    assert!(blue(false, 0.1) == 0, "the face of a block that reaches over the plane is cut off");
}

#[test]
fn a_hand_put_through_the_portal_stays_in_view() {
    let mut scene = through(plain(RED), plain(GREEN), 0.0);
    scene.room.solids.push(lamp([0.0, 1.25, -0.3], 0.2, BLUE));
    assert_eq!(shoot(&scene, &[eye([0.0, 1.25, 0.3], 0.0, 0.0)], 64).pixel(32, 32), [0, 0, 255]);
}

#[test]
fn eyes_that_straddle_the_portal_agree_on_which_world_lies_where() {
    let (mut here, mut beyond) = (plain(RED), plain(GREEN));
    here.layer.solids.push(lamp([2.0, 1.25, 1.0], 0.4, BLUE));
    beyond.layer.solids.push(lamp([2.0, 1.25, -1.0], 0.4, Colour::WHITE));
    // Facing east in the plane, the left eye has gone through and the right has not.
    let picture = shoot(&through(here, beyond, 0.0), &both(eye([0.0, 1.25, 0.0], 90.0, 0.0)), 64);
    for eye in [0, 64] {
        let row = [4, 16, 48, 60].map(|x| picture.pixel(eye + x, 32));
        assert_eq!(row, [[0, 255, 0], [255; 3], [0, 0, 255], [255, 0, 0]]);
    }
}

#[test]
fn stepping_through_by_millimetres_changes_no_frame_more_than_motion_does() {
    let (near, mut far) = (field(5), field(7));
    far.room = Vec3::new(0.0, 0.0, -2.0);
    far.sky.horizon = Colour::hex(0x209070);
    far.sky.accent = RED;
    let (before, after) = (through(near.clone(), far.clone(), 0.0), through(far, near, 180.0));
    keep(&shoot(&before, &both(eye([0.3, 1.6, 1.9], -8.0, -12.0)), 640), "portal");
    for (heading, pitch) in [(0.0, -20.0), (55.0, -35.0)] {
        // The game swaps the worlds when the middle of the head has crossed.
        let frames = Vec::from_iter((-36..=36).map(|step| {
            let scene = if step > 0 { &after } else { &before };
            shoot(scene, &both(eye([0.1, 1.6, step as f32 * -0.001], heading, pitch)), 48)
        }));
        for (step, pair) in frames.windows(2).enumerate() {
            let changed = pair[0].difference(&pair[1], 24);
            assert!(changed < 0.01, "{changed} of it changed at {step} mm, facing {heading}");
        }
        let elsewhere = shoot(&scene_of(field(5)), &both(eye([0.1, 1.6, 0.0], heading, pitch)), 48);
        assert!(frames[36].difference(&elsewhere, 24) > 0.05, "the worlds must differ");
    }
}
