//! Eight busy echoes, beside none.

use serde_json::json;
use sixfold_actor::Threading;
use sixfold_bench::{Outcome, Play, TURN, Target, Times, figure, ratio, tick};
use sixfold_core::{Direction, Intent, Intents, Pose, Sample, lift};
use sixfold_game::{Entry, Game, Level};
use sixfold_zones::Zones;

/// The frames of a hop there and a hop back.
const ROUND: u32 = 144;
const FRAMES: u32 = 10 * ROUND;

/// The same level, with eight echoes allowed in each zone.
fn allowing(play: &Play) -> Outcome<Play> {
    let mut file = play.level.to_file();
    file.zones.iter_mut().for_each(|zone| zone.echoes = 8);
    let level = file.check(play.name)?.into();
    Ok(Play { name: play.name, level, entries: Vec::new() })
}

/// So small that its tick is nearly all the player's own, with something for each subsystem to do.
pub(crate) fn hall() -> Outcome<Play> {
    let level = json!({ "variables": { "a": 0 }, "zones": [{
        "name": "hall", "platforms": [{ "at": [0, 0] }, { "at": [0, -1] }, { "at": [3, 0] }],
        "gates": [{ "from": [2, 0], "to": [2, 1], "open_while": { "pressed": "plate" } }],
        "guards": [{ "position": [5.2, 3], "soft_range": 2, "patrol": [[5.2, 3.5], [5.2, 2.5]] }],
        "objects": [
            { "name": "plate", "kind": "plate", "position": [0, 0, -2] },
            { "kind": "ball", "position": [5.6, 0, 3] },
            { "position": [0, 0, -2.8], "actions": [{ "effects": [{ "add": { "a": 1 } }] }] }
        ]
    }] });
    let level = Level::parse("hall", &level.to_string())?.into();
    Ok(Play { name: "a small hall", level, entries: Vec::new() })
}

/// A player who hops to and fro without a rest, and presses `interact` at each turn. `late` puts them
/// out of step with the others.
fn busy(way: Direction, frame: u32, late: u32) -> Entry {
    let phase = frame.saturating_sub(late) % ROUND;
    let (half, along) = (phase / (ROUND / 2), (phase % (ROUND / 2)) as f32 / (ROUND / 2) as f32);
    let mut sample = Sample::default();
    let place = way.unit() * 0.8 * if half == 0 { along - 0.5 } else { 0.5 - along };
    sample.head = Some(Pose::looking(lift(place, 1.6), way.heading(), 0.0));
    sample.keys.set(Intent::Portal, (0.05..0.7).contains(&along));
    sample.keys.set(Intent::Interact, (0.8..0.9).contains(&along));
    Entry::Frame(Play::with_controllers(sample, frame))
}

fn way_out(game: &Game) -> Outcome<Direction> {
    let (world, start) = (&game.frame().world, game.frame().level.start());
    let leads = |way: &Direction| {
        world.view::<Zones>().way(start, *way).destination().is_some_and(|to| to.zone == start.zone)
    };
    Ok(Direction::ALL.into_iter().find(leads).ok_or("no portal leads from the start")?)
}

/// Plays, rewinds and marks, and returns how long the frame of the birth took.
fn leave_echo(game: &mut Game, way: Direction, late: u32) -> Outcome<f64> {
    (0..FRAMES + ROUND).try_for_each(|frame| tick(game, &busy(way, frame, late)).map(drop))?;
    let Entry::Frame(mut sample) = busy(way, 0, 0) else { return Err("no frame".into()) };
    sample.keys = Intents::from_iter([Intent::Rewind, Intent::Cast, Intent::Faster]);
    while game.frame().present.rewind.as_ref().is_none_or(|it| !it.at_birth)
        && game.frame().world.time().elapsed().nanos() > 0
    {
        tick(game, &Entry::Frame(sample.clone()))?;
    }
    tick(game, &busy(way, 0, 0))
}

pub(crate) fn measure(play: &Play, runner: Threading) -> Outcome {
    let play = allowing(play)?;
    let mut games = [play.start(runner)?, play.start(runner)?];
    let way = way_out(&games[0])?;
    let births = (0..8).map(|echo| leave_echo(&mut games[0], way, echo * 9));
    let births = Times(births.collect::<Outcome<_>>()?);

    let mut ticks = <[Times; 2]>::default();
    for first in (0..FRAMES).step_by(TURN) {
        for (game, times) in games.iter_mut().zip(&mut ticks) {
            for frame in first..first + TURN as u32 {
                times.0.push(tick(game, &busy(way, frame, 0))?);
            }
        }
    }
    let is_busy =
        |(echo, _): &(&sixfold_echoes::Echo, _)| echo.stands.is_none() && !echo.is_astray();
    if games[0].frame().echoes().filter(is_busy).count() != 8 {
        return Err("not all eight echoes were busy to the end".into());
    }
    let how = if runner == Threading::Inline { "inline" } else { "on threads" };
    let what = format!("a tick with eight busy echoes, {}, {how}; beside none", play.name);
    ratio(what, ticks.map(|times| times.median()), "µs", Target::AtMost(3.0));
    let what = format!("the frame of an echo's birth, with a track of 18 s, {}, {how}", play.name);
    figure(what, format!("{:.0} µs", births.median()));
    Ok(())
}
