//! An errand is a short conversation with whoever owns the objects: browse, claim, use. Each phase
//! has a deadline, so an answer that never comes strands nobody.

use bevy_ecs::prelude::*;
use sixfold_core::{GameTime, Name, Span, Vec3Swizzles};

use crate::components::{Identity, Idle, Needs, Roster, Turn};
use crate::drive::whim;
use crate::walker::Pace;
use crate::{Errand, Input, Offer, Output, Phase, Terrain, Walker};

/// How far an agent looks for what it needs, in metres.
const RADIUS: f32 = 8.0;
const ANSWER: Span = Span::from_millis(1000);
const WALK: Span = Span::from_millis(25_000);
/// An agent goes at least this close, however long an action's range, so that it is seen to use it.
const UP_CLOSE: f32 = 0.35;

fn in_phase(phase: Phase, deadline: GameTime) -> Errand {
    Errand { phase, deadline, at: None, range: 0.0, facing: None }
}

/// Ends an errand, and waits a little before the next.
fn conclude(agent: Name, needs: &mut Needs, now: GameTime) {
    let drive = needs.0.edit();
    let pause = 1.0 + 3.0 * whim(agent, drive.asks_at.elapsed().nanos());
    drive.errand = None;
    drive.asks_at += Span::from_secs((now - drive.asks_at).secs().floor() + 1.0 + pause);
}

/// Stops an agent, and gives up its errand and its claim.
pub(crate) fn abandon(agent: Name, needs: &mut Needs, walker: &mut Walker, turn: &mut Turn) {
    walker.stop();
    if needs.0.errand.is_some() {
        conclude(agent, needs, turn.now);
        turn.outputs.push(Output::Release { zone: turn.facts.zone, agent });
    }
}

/// Takes in the answers.
pub(crate) fn hear(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut agents: Query<(&Identity, &mut Needs, &mut Walker)>,
) {
    let Turn { now, ref facts, ref inputs, ref mut outputs, dt, .. } = *turn;
    let (zone, terrain) = (facts.zone, Terrain::new(&roster.floor, &facts.walls));
    for input in inputs {
        let (Input::Offers { agent, .. }
        | Input::Granted { agent, .. }
        | Input::Denied { agent, .. }
        | Input::Began { agent, .. }
        | Input::Done { agent, .. }) = *input
        else {
            continue;
        };
        let found = roster.names.get(agent).and_then(|it| agents.get_mut(*it).ok());
        let Some((identity, mut needs, mut walker)) = found else { continue };
        match (input, needs.0.errand) {
            (Input::Offers { offers, .. }, Some(Errand { phase: Phase::Asking, .. })) => {
                let chosen = choose(offers, identity, &needs, &walker, &terrain, now);
                match chosen.filter(|_| dt.is_some()) {
                    Some(Offer { object, action, .. }) => {
                        needs.0.edit().errand = Some(in_phase(Phase::Claiming, now + ANSWER));
                        outputs.push(Output::Claim { zone, agent, object, action });
                    }
                    None => conclude(agent, &mut needs, now),
                }
            }
            (&Input::Granted { at, range, facing, .. }, Some(errand))
                if errand.phase != Phase::Asking =>
            {
                let at = at.filter(|at| at.is_finite()).map(Vec3Swizzles::xz);
                // Running after a ball doesn't earn more time.
                let deadline =
                    if errand.phase == Phase::Claiming { now + WALK } else { errand.deadline };
                needs.0.edit().errand =
                    Some(Errand { phase: Phase::Going, deadline, at, range, facing });
                walker.stop();
                at.into_iter().for_each(|at| walker.go(at));
            }
            (Input::Granted { .. }, _) => outputs.push(Output::Release { zone, agent }),
            (Input::Began { duration, .. }, Some(errand)) => {
                needs.0.edit().errand =
                    Some(Errand { deadline: now + *duration + ANSWER, ..errand });
            }
            (Input::Done { needs: met, .. }, _) => {
                needs.0.edit().meet(met, &identity.rates, now);
                conclude(agent, &mut needs, now);
            }
            (Input::Denied { .. }, Some(_)) => {
                walker.stop();
                conclude(agent, &mut needs, now);
            }
            _ => {}
        }
    }
}

/// The offer of the greatest utility among those that the agent can walk to.
fn choose(
    offers: &[Offer],
    identity: &Identity,
    needs: &Needs,
    walker: &Walker,
    terrain: &Terrain<'_>,
    now: GameTime,
) -> Option<Offer> {
    // An action is worth all that it does for the needs, halved by a walk of four metres. `offers`
    // may hold it once for each need.
    let utility = |offer: &Offer| {
        let same =
            offers.iter().filter(|it| it.object == offer.object && it.action == offer.action);
        let relief: f32 = same.map(|it| needs.0.relief(it, &identity.rates, now)).sum();
        relief / (1.0 + offer.at.distance(walker.position) / 4.0)
    };
    let mut ranked = Vec::from_iter(offers.iter().map(|offer| (utility(offer), *offer)));
    ranked.retain(|it| it.0 > 0.0);
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (here, mut effort) = (walker.place(), 150);
    ranked.into_iter().map(|it| it.1).find(|offer| {
        let end = terrain.route(here, offer.at.xz(), &mut effort).pop().unwrap_or(here);
        end.distance(offer.at.xz()) < 0.5 && terrain.gives_access(end, offer.at)
    })
}

/// Starts errands for the idle, and carries on those that are under way.
pub(crate) fn pursue(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut agents: Query<(&Identity, &Idle, &Pace, &mut Needs, &mut Walker)>,
) {
    let (zone, now, walls) = (turn.facts.zone, turn.now, turn.facts.walls.clone());
    let terrain = Terrain::new(&roster.floor, &walls);
    for &entity in &roster.all {
        let Ok((identity, idle, pace, mut needs, mut walker)) = agents.get_mut(entity) else {
            continue;
        };
        let agent = identity.name;
        match needs.0.errand {
            None if idle.0 && now >= needs.0.asks_at => {
                let pressing = needs.0.pressing(&identity.rates, now);
                if pressing.is_empty() {
                    conclude(agent, &mut needs, now);
                } else {
                    needs.0.edit().errand = Some(in_phase(Phase::Asking, now + ANSWER));
                    let (at, radius, needs) = (walker.position, RADIUS, pressing);
                    turn.outputs.push(Output::Browse { zone, agent, at, radius, needs });
                }
            }
            Some(errand) if now > errand.deadline => {
                abandon(agent, &mut needs, &mut walker, &mut turn)
            }
            Some(errand) if errand.phase == Phase::Going => {
                let at = errand.at.unwrap_or(walker.place());
                let distance = walker.place().distance(at);
                let enough =
                    if walker.is_still() { errand.range } else { UP_CLOSE.min(errand.range / 2.0) };
                if distance <= enough && !terrain.parts(walker.place(), at) {
                    walker.stop();
                    let faces = match errand.facing {
                        Some(facing) => walker.face(facing, pace, now),
                        None => walker.look_at(at, pace, now),
                    };
                    if faces {
                        needs.0.edit().errand = Some(Errand { phase: Phase::Using, ..errand });
                        let Walker { position: at, heading, .. } = *walker;
                        turn.outputs.push(Output::Use { zone, agent, at, heading });
                    }
                } else if walker.is_still() {
                    abandon(agent, &mut needs, &mut walker, &mut turn);
                }
            }
            _ => {}
        }
    }
}
