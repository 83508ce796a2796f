//! As many agents and balls as a zone may have, beside a tenth of them.

use serde_json::{Value, json};
use sixfold_actor::Threading::Inline;
use sixfold_bench::{Outcome, Play, TURN, Target, ratio, tick};
use sixfold_core::{Direction, Heading, Hex, Vec2};

/// So many cells, from the middle outward, of a field whose middle is 200 m from the player.
fn field(cells: usize) -> Vec<Hex> {
    let middle = Hex::new(0, 100);
    let mut field = Vec::from_iter(middle.within(1 + cells.isqrt() as u32));
    field.sort_by_key(|cell| cell.distance(middle));
    field.truncate(cells);
    field
}

fn level(cells: &[Hex], mut zone: Value) -> String {
    zone["platforms"] = [Hex::ORIGIN].iter().chain(cells).map(|at| json!({ "at": at })).collect();
    zone["name"] = "field".into();
    json!({ "zones": [zone] }).to_string()
}

/// A guard who walks from one place to another and back.
fn guard(from: Vec2, to: Vec2) -> Value {
    json!({ "position": from, "patrol": [from, to], "needs": {} })
}

/// Each number has a way of its own.
fn way(number: usize) -> Vec2 {
    Heading::new(137.5 * number as f32).unit()
}

/// A critter on each cell, and a guard on every tenth.
fn far(count: usize) -> String {
    let cells = field(count * 10 / 11);
    let critters = Vec::from_iter(cells.iter().map(|it| json!({ "position": it.centre() })));
    let guards = Vec::from_iter(cells.chunks(10).map(|it| guard(it[0].centre(), it[1].centre())));
    level(&cells, json!({ "critters": critters, "guards": guards }))
}

/// Four on each cell, who walk through each other's.
fn packed(count: usize) -> String {
    let cells = field(count);
    let guard = |number: usize| {
        let from = cells[number / 4].centre() + way(number) * 0.6;
        guard(from, from + way(number * 7) * 3.0)
    };
    level(&cells, json!({ "guards": Vec::from_iter((0..count).map(guard)) }))
}

/// They all see the player, who is out of their reach, and make for the same place.
fn on_one_spot(count: usize) -> String {
    let cells = Vec::from_iter(Hex::new(0, 5).within(3));
    let guard = json!({ "position": Hex::new(0, 3).centre(), "heading": 0, "needs": {} });
    level(&cells, json!({ "guards": vec![guard; count] }))
}

/// Balls in a pit that is one cell wide. They are let go at these places about its middle.
fn pit(count: usize, place: impl Fn(usize) -> [f32; 3]) -> String {
    let cells = field(7);
    let middle = cells[0].centre();
    let wall = |edge: Direction| {
        let [from, to] = edge.corners().map(|corner| middle + corner * 1.2);
        json!({ "from": from, "to": to, "height": 8 })
    };
    let ball = |[x, y, z]: [f32; 3]| json!({ "kind": "ball", "position": [middle.x + x, y, middle.y + z] });
    let balls = Vec::from_iter((0..count).map(place).map(ball));
    level(&cells, json!({ "walls": Direction::ALL.map(wall), "objects": balls }))
}

/// In layers of 36, a little apart.
fn piled(count: usize) -> String {
    pit(count, |number| {
        let at = (Vec2::new((number % 6) as f32, (number / 6 % 6) as f32) - 2.5) * 0.27
            + way(number) * 0.01;
        [at.x, (number / 36) as f32 * 0.25, at.y]
    })
}

/// The mean of three seconds' ticks, since a crowd's cost changes as it spreads. They come after so many
/// seconds that don't count.
fn compare(
    what: &str,
    most: usize,
    level: fn(usize) -> String,
    after: u32,
    target: f64,
) -> Outcome {
    let [many, few] =
        [most, most / 10].map(|count| Play::looking_about("crowd", &level(count), after + 3));
    let (many, few) = (many?, few?);
    let (mut games, mut sums) = ([many.start(Inline)?, few.start(Inline)?], [0.0; 2]);
    let (before, counted) = many.entries.split_at(after as usize * TURN);
    for game in &mut games {
        before.iter().try_for_each(|entry| game.enter(entry))?;
    }
    for turn in counted.chunks(TURN) {
        for (game, sum) in games.iter_mut().zip(&mut sums) {
            *sum += turn.iter().map(|entry| tick(game, entry)).sum::<Outcome<f64>>()?;
        }
    }
    let means = sums.map(|sum| sum / counted.len() as f64);
    ratio(format!("mean tick, {most} {what}; beside a tenth"), means, "µs", Target::AtMost(target));
    Ok(())
}

pub(crate) fn agents() -> Outcome {
    // Until history is full, much of a large tick goes to the system, for fresh memory.
    compare("far agents", 5500, far, 9, 11.0)?;
    compare("far agents", 22_000, far, 9, 11.0)?;
    compare("packed guards", 2000, packed, 0, 13.0)?;
    compare("guards on one spot", 2000, on_one_spot, 0, 13.0)
}

pub(crate) fn balls() -> Outcome {
    compare("balls in a pile", 1000, piled, 0, 20.0)?;
    compare("balls on one spot", 1000, |count| pit(count, |_| [0.3, 0.0, 0.3]), 0, 20.0)
}
