//! What must hold on random levels, under clumsy play. `SIXFOLD_SEEDS=500` searches longer.

mod clumsy;

use std::collections::BTreeMap;

use sixfold_agents::Agents;
use sixfold_audio::Voice;
use sixfold_core::{Direction, Intent, Intents, Vec3, Vec3Swizzles, lift};
use sixfold_game::{Frame, TimeMode};
use sixfold_physics::{Body, Physics};
use sixfold_player::{Mode, Player};
use sixfold_rails::{Motion, Rails};
use sixfold_sim::here;
use sixfold_smart_objects::SmartObjects;
use sixfold_vision::{Sight, Vision};

use crate::support::{seeds, status};
use clumsy::{BEATS, Clumsy, level};

/// Whether a line goes well through a wall or into rock. This shares no code with the game's answer.
fn goes_through(frame: &Frame, a: Vec3, b: Vec3) -> bool {
    const WELL: f32 = 0.035;
    let zone = here(&frame.world);
    let buried = |point: Vec3| {
        let around = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| point + way * WELL);
        around.iter().all(|it| zone.floor().height_at(it.xz()).is_some_and(|top| it.y < top - WELL))
    };
    let walled = zone.walls().iter().any(|wall| {
        let apart = |end: Vec3| wall.closest(end.xz()).distance(end.xz());
        let side =
            |end: Vec3| (wall.to - wall.from).normalize().perp_dot(end.xz() - wall.from).abs();
        wall.crossing(a.xz(), b.xz()).map(|along| a.lerp(b, along)).is_some_and(|met| {
            (wall.base + WELL..wall.top - WELL).contains(&met.y)
                && met.xz().distance(wall.from).min(met.xz().distance(wall.to)) > WELL
                && apart(b).min(side(a)) > 2e-3
        })
    });
    let inside = |end: Vec3| zone.floor().height_at(end.xz()).is_some_and(|top| end.y < top - 2e-3);
    walled
        || !inside(a)
            && !inside(b)
            && (1..100_u8).any(|it| buried(a.lerp(b, f32::from(it) / 100.0)))
}

/// Whether one tick lies between the frames, in which no gate moved.
fn follows(before: &Frame, frame: &Frame) -> bool {
    frame.controls.as_ref().is_some_and(|it| !it.resumed)
        && before.world.time() + frame.dt == frame.world.time()
        && here(&before.world).walls() == here(&frame.world).walls()
}

/// Each body that is in both frames, as it was and as it is, and whether it is carried in either.
fn bodies<'a>(
    before: &'a Frame,
    frame: &'a Frame,
) -> impl Iterator<Item = (&'a Body, &'a Body, bool)> {
    let [then, now] = [before, frame].map(|it| it.world.state::<Physics>());
    let zone = here(&frame.world).name();
    now.bodies(zone).filter_map(move |body| {
        let name = body.ball.name;
        let carried = then.is_carried(zone, name) || now.is_carried(zone, name);
        Some((then.bodies(zone).find(|it| it.ball.name == name)?, body, carried))
    })
}

/// Counts the occasions for each rule, so that none holds for want of them.
#[derive(Default)]
struct Tally(BTreeMap<&'static str, u32>);

impl Tally {
    #[track_caller]
    fn holds(&mut self, rule: &'static str, seed: u64, frame: &Frame, held: bool) {
        assert!(
            held,
            "not so in frame {} of seed {seed}: {rule}\n{}",
            frame.number,
            frame.status()
        );
        *self.0.entry(rule).or_default() += 1;
    }

    #[track_caller]
    fn has(&self, rules: usize, least: u32) {
        println!("{:#?}", self.0);
        assert!(self.0.len() == rules && self.0.values().all(|count| *count >= least));
    }
}

#[test]
fn nothing_passes_through_a_solid_or_is_sensed_through_one() {
    let mut tally = Tally::default();
    for seed in seeds() {
        let mut clumsy = Clumsy::new(level(seed, seed as usize % 3), seed, 72, seed % 4 == 3);
        // A head that is put down in a wall, or that a gate shuts on, may leave it either way.
        let mut put_in_a_wall = true;
        let mut check = |before: &Frame, frame: &Frame| {
            if !follows(before, frame) {
                put_in_a_wall = true;
                return;
            }
            let mut clear = |rule, a, b| tally.holds(rule, seed, frame, !goes_through(frame, a, b));
            let [then, now] = [before, frame].map(|it| it.world.state::<Player>());
            let (head, zone, hole) = (now.head().position, now.location.zone, frame.hole());

            let settling =
                |it: &Frame| matches!(it.world.state::<Rails>().motion, Motion::Settling { .. });
            let walked = then.room() == now.room() && then.is_able() && now.is_able();
            let from = then.head().position.xz();
            let mut walls = here(&frame.world).walls().iter();
            put_in_a_wall &= walls.any(|wall| wall.closest(from).distance(from) < 0.045);
            if !walked || !now.is_standing() || settling(before) {
                put_in_a_wall = true;
            } else if !put_in_a_wall {
                clear("a head stays on its side", then.head().position, head);
            }
            if let (Some(was), Some(is)) =
                (before.world.state::<Rails>().grind(), frame.world.state::<Rails>().grind())
            {
                let track =
                    frame.world.view::<Rails>().course(zone).unwrap().track(is.rail).unwrap();
                let ends = |more: f64| {
                    let more = more.copysign(is.distance - was.distance);
                    [was.distance - more, is.distance + more]
                        .map(|it| track.spline.point(it as f32) + Vec3::Y)
                };
                // The tip of a hairpin may poke into a wall, and come back.
                let [a, b] = [0.0, 0.15]
                    .map(ends)
                    .into_iter()
                    .min_by_key(|[a, b]| goes_through(frame, *a, *b))
                    .unwrap();
                clear("a rider stays on their side", a, b);
            }
            for (was, is, carried) in bodies(before, frame) {
                let (from, to) = (was.pose.position, is.pose.position);
                let ends = hole.into_iter().flat_map(|it| it.ends());
                let shifted =
                    ends.filter_map(|it| it.shift()).any(|it| (to - it).distance(from) < 0.3);
                if !carried && from != to && to != is.ball.home && !shifted && from.y > -9.0 {
                    clear("a loose thing stays on its side", from, to);
                } else if frame.world.state::<Physics>().is_carried(zone, is.ball.name)
                    && carried
                    && from != to
                {
                    let through = hole.and_then(|it| {
                        Some((it.crossing(head, now.hand(Default::default()))?, it.shift()?))
                    });
                    let (rule, from) = match through
                        .filter(|(at, shift)| to.distance(*at + *shift) < to.distance(*at))
                    {
                        Some((at, shift)) => ("a held thing goes through the portal", at + shift),
                        None => ("a held thing is on the side of the head", head),
                    };
                    // It may have been pushed round an edge, by as much as its radius.
                    let sides = Vec3::AXES.into_iter().flat_map(|it| [it, -it]).chain([Vec3::ZERO]);
                    let points = sides.map(|it| to + it * is.ball.radius);
                    clear(
                        rule,
                        from,
                        points.min_by_key(|it| goes_through(frame, from, *it)).unwrap(),
                    );
                }
            }
            if let Some(focus) = frame
                .world
                .view::<SmartObjects>()
                .focus
                .filter(|it| it.kind == Some("lever".into()))
            {
                let hand = now.hand(Default::default());
                let arm = (0..=50_u8).map(|it| head.lerp(hand, f32::from(it) / 50.0));
                let floor = here(&frame.world).floor();
                let in_air = |at: &Vec3| floor.height_at(at.xz()).is_none_or(|top| at.y >= top);
                let bare = arm.take_while(|at| in_air(at) && !goes_through(frame, head, *at));
                let from = bare.min_by_key(|at| goes_through(frame, *at, focus.at));
                clear("an arm reaches only what is in the open", from.unwrap_or(head), focus.at);
            }
            let vision = frame.world.state::<Vision>();
            for viewer in vision.viewers.iter().filter(|it| vision.sight(it.name) != Sight::None) {
                let body = now.presence(now.body.head.position, here(&frame.world).solids());
                let body = if now.strayed_from.is_some() { body } else { head };
                let way = (0..=20_u8).map(|it| body - now.stride * f32::from(it) / 20.0);
                let seen = way.min_by_key(|at| goes_through(frame, viewer.eye(), *at));
                clear("a guard sees only what is in the open", viewer.eye(), seen.unwrap());
            }
            let [was, is] = [before, frame].map(|it| it.world.state::<Agents>().guards(zone));
            for (was, is) in was.zip(is).filter(|_| then.mode() != Mode::Caught) {
                let [a, b] = [was, is].map(|it| it.walker.position + Vec3::Y);
                clear("a guard stays on its side", a, b);
            }
        };
        (0..40 * BEATS).for_each(|_| clumsy.blunder(&mut check));
    }
    tally.has(8, 5);
}

#[test]
fn nothing_gains_speed_from_nowhere() {
    let mut tally = Tally::default();
    for seed in seeds() {
        // The real hand never moves, while the sticks, portals, rails and time do what they can.
        let mut clumsy = Clumsy::new(level(seed, 0), seed, 90, true);
        clumsy.fidgets = false;
        let mut check = |before: &Frame, frame: &Frame| {
            let [then, now] = [before, frame].map(|it| it.world.state::<Physics>());
            let ride = frame.world.view::<Rails>().velocity(frame.world.state::<Rails>());
            let ticked =
                frame.controls.is_some() && before.world.time() + frame.dt == frame.world.time();
            let blow = |it: &Voice| (it.cue == "kick" || it.cue == "cast") && it.offset <= frame.dt;
            let calm = ticked && !frame.mix().voices.iter().any(blow);
            for (was, is, carried) in bodies(before, frame).filter(|_| calm) {
                let tossed = then.grip.is_some_and(|grip| grip.latched);
                if carried && now.grip.is_none() && then.grip.is_some() && !tossed {
                    let gained = is.velocity.length() - ride.length();
                    tally.holds("a still hand throws nothing", seed, frame, gained < 0.3);
                }
                // Another body may give it some.
                let at = was.pose.position;
                let near = |other: &&Body| other.pose.position.distance(at) < 0.6;
                let alone = then.bodies(here(&frame.world).name()).filter(near).count() == 1;
                if alone && !carried && !was.asleep() {
                    let pace = |it: &Body| {
                        libm::hypotf(
                            it.velocity.length(),
                            it.spin.length() * it.ball.radius * 0.633,
                        )
                    };
                    let gained = pace(is) - pace(was) - 2.0 * 9.81 / 120.0;
                    // The solver gives a ball that is wedged a small push.
                    tally.holds("only falling speeds a thing up", seed, frame, gained < 0.25);
                }
            }
        };
        (0..60 * BEATS).for_each(|_| clumsy.blunder(&mut check));
    }
    tally.has(2, 10);
}

/// Does what the game asks for one beat, and returns whether the player is free.
fn struggle(clumsy: &mut Clumsy, beat: u32) -> bool {
    let (frame, mut next) = (clumsy.game.frame().clone(), clumsy.stance);
    let player = frame.world.state::<Player>();
    let mut tap = |intent| {
        next.keys = if beat.is_multiple_of(2) { Intents::from(intent) } else { Intents::NONE }
    };
    match frame.present.flow {
        TimeMode::Paused if clumsy.stance.focused => tap(Intent::Pause),
        TimeMode::Caught | TimeMode::Rewinding if player.mode() != Mode::Normal => {
            next.keys = Intent::Rewind.into()
        }
        TimeMode::Rewinding if !beat.is_multiple_of(3 * BEATS) => {}
        TimeMode::Holding if beat % BEATS == BEATS - 1 => next.keys = Intent::Rewind.into(),
        TimeMode::Playing if player.mode() == Mode::Riding => tap(Intent::Jump),
        _ => next.keys = Intents::NONE,
    }
    if frame.present.flow == TimeMode::Holding {
        next.head = player.body.head.position;
    }
    (next.head, next.focused) = (player.strayed_from.unwrap_or(next.head), true);
    clumsy.shift_to(next, |_, _| {});
    let (frame, player) = (clumsy.game.frame(), clumsy.game.frame().world.state::<Player>());
    frame.present.flow == TimeMode::Playing && player.is_able() && player.is_standing()
}

#[test]
fn the_player_can_always_get_free() {
    let mut tally = Tally::default();
    for seed in seeds() {
        let mut clumsy = Clumsy::new(level(seed, seed as usize % 2), seed, 72, false);
        for _ in 0..20 {
            (0..2 * BEATS).for_each(|_| clumsy.blunder(|_, _| {}));
            let frame = clumsy.game.frame().clone();
            let player = frame.world.state::<Player>();
            let plight = match frame.present.flow {
                TimeMode::Playing if player.strayed_from.is_some() => "from a wall or an edge",
                TimeMode::Playing if !player.is_standing() => "from a rail",
                TimeMode::Playing => continue,
                _ => "from time that stands",
            };
            let freed = (0..30 * BEATS).any(|beat| struggle(&mut clumsy, beat));
            tally.holds(plight, seed, clumsy.game.frame(), freed);
        }
    }
    tally.has(3, 3);
}

/// How things stand after 15 seconds of the same play, at a rate and a little to one side.
fn outcome(seed: u64, rate: u32, offset: Vec3) -> [serde_json::Value; 5] {
    let mut clumsy = Clumsy::new(level(seed, seed as usize % 2), seed, rate, false);
    (clumsy.meddles, clumsy.offset) = (false, offset);
    (0..15 * BEATS).for_each(|_| clumsy.blunder(|_, _| {}));
    let keys = ["/player/state", "/player/platform", "/player/health", "/player/mana", "/gates"];
    keys.map(|key| status(clumsy.game.frame(), key))
}

/// Rates sample the same walk up to a tick apart, which is 2 cm. So they may differ on a near thing:
/// one that such a step aside decides at one rate too.
#[test]
fn outcomes_agree_at_72_90_and_120_hertz() {
    let (mut near_things, mut caught) = (0, 0);
    for seed in seeds() {
        let rates = [72, 90, 120];
        let all = rates.map(|rate| outcome(seed, rate, Vec3::ZERO));
        caught += u32::from(all[0][0] == "caught");
        if all[0] != all[1] || all[1] != all[2] {
            let mut steps = Direction::ALL.into_iter().map(|it| lift(it.unit() * 0.02, 0.0));
            let decides =
                |step| rates.iter().zip(&all).any(|(rate, it)| outcome(seed, *rate, step) != *it);
            assert!(steps.any(decides), "seed {seed}: {all:?}");
            near_things += 1;
        }
    }
    println!("{near_things} near things, and {caught} arrests ");
    assert!(near_things * 10 <= seeds().end && caught > 0);
}
