//! What the plan calls lost, play never wins.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::Value;
use sixfold_core::{Direction, Heading, Intent, Vec2, Vec3, Vec3Swizzles};
use sixfold_game::{Act, Frame, Puppeteer, Registry};
use sixfold_plan::Verdict;
use sixfold_player::{Mode, Player};
use sixfold_sim::Simulation;
use sixfold_smart_objects::SmartObjects;
use sixfold_solver::{Outcome, Solver};
use sixfold_zones::Zones;

use super::{parse, random};
use crate::support::{inline, seeds, within};

/// So many levels are played for each seed, and so many moves in each.
const LEVELS: u64 = 10;
const MOVES: usize = 70;

/// Some steps of a restless player, who goes for what is near.
fn fidget(random: &mut Rng, frame: &Frame) -> Vec<Act> {
    let player = frame.game.state::<Player>();
    let (view, state) = (frame.game.view::<SmartObjects>(), frame.game.state::<SmartObjects>());
    let near = Vec::from_iter(view.figures(state, player.location.zone, player.room(), 1.0));
    let toward =
        random.choice(near).map_or(Vec2::ZERO, |it| (it.thing.position - player.room()).xz())
            + within(random, 0.2);
    let look = Act::Look([Heading::of(toward).unwrap_or_default().degrees(), -40.0 * random.f32()]);
    let hand = |y, z, seconds| Act::Hand { hand: Vec3::new(0.0, y, z), seconds };
    let (walk, pause) =
        (Act::MoveTo((toward * random.f32()).clamp_length_max(0.85)), Act::Wait(0.3));
    let is_open = |way: &Direction| {
        frame.game.view::<Zones>().way(player.location, *way).destination().is_some()
    };
    match random.u8(..20) {
        0..=6 => Vec::from_iter(
            random.choice(Vec::from_iter(Direction::ALL.into_iter().filter(is_open))).map(Act::Go),
        ),
        7..=12 => vec![
            walk,
            look,
            hand(-0.2, -0.5 * random.f32(), 0.1),
            Act::Release(Intent::Interact),
            pause,
            Act::Hold(Intent::Interact),
            pause,
        ],
        13 => vec![walk, look, hand(-1.3, -0.2, 0.2), pause, Act::Release(Intent::Interact), pause],
        14 => vec![
            look,
            hand(-0.3, 0.0, 0.2),
            hand(0.0, -0.5, 0.1 + 0.2 * random.f64()),
            Act::Release(Intent::Interact),
            pause,
        ],
        15 => vec![look, Act::Press(Intent::Cast), pause],
        16 => vec![
            Act::MoveTo(Vec2::ZERO),
            look,
            Act::Press(Intent::Jump),
            Act::Wait(random.f64()),
            Act::Press(Intent::Jump),
            Act::Wait(1.5),
        ],
        17 => vec![
            Act::Hold(Intent::Rewind),
            Act::Press(Intent::Cast),
            Act::Wait(2.5 * random.f64()),
            Act::Release(Intent::Rewind),
            pause,
        ],
        _ => vec![walk, Act::Wait(2.2 * random.f64())],
    }
}

#[test]
fn no_random_level_is_won_from_where_the_plan_calls_it_lost() {
    let (mut won, mut lost, mut dead_ends, mut solved, mut misjudged) = (0, 0, 0, 0, 0);
    for seed in seeds().start * LEVELS..seeds().end * LEVELS {
        let mut random = Rng::with_seed(seed);
        let file = random::level(&mut random);
        let level = parse(&file);
        let (planner, mut known) = (level.planner().clone(), BTreeMap::new());
        let mut why_lost = |position: sixfold_plan::Position| {
            let verdict = known.entry(position).or_insert_with_key(|it| planner.search(it));
            if let Verdict::Lost(why) = verdict { Some(why.clone()) } else { None }
        };
        let at_first = why_lost(level.first_position().unwrap());
        let mut game = Simulation::new(Registry::standard(), level, inline()).unwrap();
        let (mut body, mut since) = (Puppeteer::new(30.0), None);
        for _ in 0..MOVES {
            let mut acts = fidget(&mut random, game.frame());
            if game.frame().game.state::<Player>().mode() == Mode::Caught {
                acts =
                    vec![Act::Hold(Intent::Rewind), Act::Wait(1.5), Act::Release(Intent::Rewind)];
            }
            // A rewind may undo what has lost the game, but not a level that was lost to begin with.
            since.take_if(|_| acts.contains(&Act::Hold(Intent::Rewind)));
            acts.into_iter().for_each(|act| _ = body.play(act, &mut game, |_| true).unwrap());
            let frame = game.frame();
            if frame.game.state::<Player>().mode() == Mode::Finished {
                assert_eq!(
                    at_first.as_ref().or(since.as_ref()),
                    None,
                    "seed {seed} is won:\n{file}"
                );
                won += 1;
                let outcome =
                    Solver::new(frame.level.clone()).effort(30_000).solve(|_| true).unwrap();
                match outcome {
                    Outcome::Won(_) => solved += 1,
                    other => println!("seed {seed}: {other:?}\n{file}"),
                }
                misjudged += u64::from(is_lost_without_levers(file.clone()));
                break;
            }
            if since.is_none() && at_first.is_none() && frame.is_settled() {
                since = frame
                    .position()
                    .and_then(&mut why_lost)
                    .map(|why| format!("at {:?}: {why}", frame.game.time()));
                dead_ends += u64::from(since.is_some());
            }
        }
        lost += u64::from(at_first.is_some());
    }
    let levels = (seeds().end - seeds().start) * LEVELS;
    println!(
        "of {levels} levels, {lost} were lost, and {dead_ends} came to a dead end; {won} were won, {solved} of them by the solver too"
    );
    assert!(
        won > levels / 10 && lost > levels / 10 && dead_ends > levels / 40,
        "the levels show too little"
    );
    assert!(misjudged > 0, "a plan that overlooks something would go unnoticed");
    assert!(solved * 10 >= won * 8, "the solver loses to a restless player");
}

/// The verdict of a planner that is blind to levers.
fn is_lost_without_levers(mut file: Value) -> bool {
    for zone in file["zones"].as_array_mut().unwrap() {
        zone["objects"][1]["position"][1] = 50.into();
    }
    let level = parse(&file);
    matches!(level.planner().search(&level.first_position().unwrap()), Verdict::Lost(_))
}
