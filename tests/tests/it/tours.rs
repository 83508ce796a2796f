//! The built-in game, played to its end.

use std::collections::BTreeSet;

use sixfold_actor::Hash;
use sixfold_core::{Direction, Vec3Swizzles};
use sixfold_game::{Frame, Level, TimeMode};
use sixfold_player::{Mode, Player};
use sixfold_portal::Portal;

use crate::support::{Run, read_scenario, root};

fn tour(name: &str, watch: impl FnMut(&Frame)) {
    let end = Run::of(read_scenario(&root(&format!("config/{name}.json")))).watch(watch);
    assert_eq!(end.world.state::<Player>().mode(), Mode::Finished);
}

#[test]
fn the_tour_uses_every_subsystem_and_zone_within_half_a_metre_of_the_centre() {
    let mut fresh: Vec<(&str, Hash)> = Vec::new();
    let (mut zones, mut modes) = (BTreeSet::new(), Vec::new());
    tour("tour", |frame| {
        assert!(frame.input().real_head.position.xz().length() <= 0.5, "frame {}", frame.number);
        zones.insert(frame.world.state::<Player>().location.zone);
        modes.extend((modes.last() != Some(&frame.present.flow)).then_some(frame.present.flow));
        match frame.number {
            1 => fresh.extend(frame.world.hashes()),
            number if number % 45 == 0 && !fresh.is_empty() => {
                let now: Vec<_> = frame.world.hashes().collect();
                fresh.retain(|unchanged| now.contains(unchanged));
            }
            _ => {}
        }
    });
    // The first level allows no echoes.
    fresh.retain(|(actor, _)| !actor.starts_with("echo"));
    assert_eq!((fresh, zones.len()), (Vec::new(), 5));
    let wanted = [TimeMode::Caught, TimeMode::Rewinding, TimeMode::Restored];
    assert!(wanted.iter().all(|mode| modes.contains(mode)));
}

#[test]
fn the_seated_tour_never_moves_the_real_head() {
    let mut seat = None;
    tour("tour-seated", |frame| {
        let head = frame.input().real_head;
        let seat = *seat.get_or_insert(head);
        assert_eq!(seat.position, head.position);
        assert!(seat.orientation.abs_diff_eq(head.orientation, 1e-6));
    });
}

#[test]
fn the_way_never_goes_three_hops_in_one_direction() {
    let mut hops: Vec<(_, Direction)> = Vec::new();
    tour("tour", |frame| {
        let crossed = frame.world.state::<Portal>().opening().filter(|opening| opening.crossed);
        hops.extend(crossed.map(|opening| (opening.passage.from, opening.passage.direction)));
        hops.dedup();
    });
    assert!(hops.len() > 90, "{}", hops.len());
    assert_eq!(hops.windows(3).find(|three| three.iter().all(|hop| hop.1 == three[0].1)), None);
}

#[test]
fn it_has_five_zones_of_120_platforms_and_each_teaches_something() {
    let level = Level::built_in();
    let zones: Vec<_> = level.zones().iter().filter(|zone| zone.name != level.menu()).collect();
    assert!(zones.len() == 5 && zones.iter().all(|zone| !zone.hints.is_empty()));
    assert!(zones.iter().map(|zone| zone.platforms.len()).sum::<usize>() >= 120);
}
