use rstar::RTree;
use rstar::primitives::GeomWithData;
use sixfold_actor::{Actor, Solo, Threading};
use sixfold_bench::{Outcome, Play, Target, Times, figure, ratio, timed};
use sixfold_core::{Name, Span, Vec2, Vec3Swizzles, lift};
use sixfold_smart_objects::{Facts, Nearest, Reach, SmartObjects};

/// One advertisement, packed as a scan would have it.
struct Advertisement {
    at: Vec2,
    range: f32,
    object: Name,
}

/// The rule in full, to check every answer by: what is in focus counts as 6 cm closer. The timed
/// scan is spared this.
fn scan_with_hysteresis(all: &[Advertisement], hand: Vec2, focus: Option<Name>) -> Option<Name> {
    let distance = |it: &Advertisement| {
        it.at.distance(hand) - if Some(it.object) == focus { 0.06 } else { 0.0 }
    };
    let in_range = all.iter().map(|it| (distance(it), it)).filter(|(far, it)| *far <= it.range);
    in_range.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it.object)
}

/// A whole step of the actor, claims and messages included, beside a bare scan for the nearest, and
/// beside an R-tree.
pub(crate) fn measure(stress: &Play) -> Outcome {
    let zone = stress.level.start().zone;
    let mut setup = stress.start(Threading::Inline)?.setup::<SmartObjects>().clone();
    // With one action to each, the scan needs to know no kind.
    let objects = &mut setup.zones.get_mut(&zone).ok_or("no objects")?.objects;
    let shrine = objects.last().ok_or("no objects")?.clone();
    let (mut random, extent) = (fastrand::Rng::with_seed(8), Vec2::new(173.0, 200.0));
    let mut anywhere = || Vec2::new(random.f32(), random.f32()) * extent;
    objects.resize(10_000, shrine.clone());
    for (number, object) in objects.iter_mut().enumerate() {
        (object.kind, object.name, object.position) =
            (shrine.kind, Name::new(&number.to_string()), lift(anywhere(), 0.0));
    }
    let all: Vec<_> = objects
        .iter()
        .map(|it| Advertisement { at: it.position.xz(), range: 1.0, object: it.name })
        .collect();
    let scan = |hand: Vec2| {
        let distances = all.iter().map(|it| (it.at.distance_squared(hand), it));
        let in_range = distances.filter(|(far, it)| *far <= it.range * it.range);
        in_range.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it.object)
    };
    let tree = RTree::bulk_load(
        all.iter().map(|it| GeomWithData::new(it.at.to_array(), it.object)).collect(),
    );
    // Asking for all within the range is faster than asking for the nearest.
    let search = |hand: Vec2| {
        let far = |it: &GeomWithData<[f32; 2], Name>| hand.distance_squared((*it.geom()).into());
        let in_range = tree.locate_within_distance(hand.to_array(), 1.0);
        in_range.min_by(|a, b| far(a).total_cmp(&far(b))).map(|it| it.data)
    };

    let (mut actor, mut facts) = (Solo::new(&setup, Nearest::new(&setup)), Facts::default());
    facts.zone = zone;
    let (mut times, mut answers) = (<[Times; 4]>::default(), Vec::new());
    for _ in 0..300 {
        // A hand that moves at a metre a second.
        let start = anywhere();
        let path: Vec<_> =
            (0..90_u8).map(|frame| start + Vec2::X * f32::from(frame) / 90.0).collect();
        // This is the choice alone: whether the hand would take another action than it has.
        let mut choose = |hand: &Vec2| {
            facts.player = Some(Reach::at(lift(*hand, 1.0)));
            Nearest::rests(actor.state(), actor.view(), &facts)
        };
        times[3].0.push(timed(|| Vec::from_iter(path.iter().map(&mut choose))).0 / 90.0);
        let mut step = |hand: &Vec2| {
            facts.player = Some(Reach::at(lift(*hand, 1.0)));
            actor.step(Span::per_frame(90), &facts, &[]);
            actor.view().focus.map(|focus| focus.object)
        };
        let (ours, chosen) = timed(|| path.iter().map(&mut step).collect::<Vec<_>>());
        let (searching, found) = timed(|| Vec::from_iter(path.iter().map(|hand| search(*hand))));
        let (theirs, scanned) = timed(|| Vec::from_iter(path.iter().map(|hand| scan(*hand))));
        if found != scanned {
            return Err(format!("from {start} the two baselines differ").into());
        }
        answers.extend(path.into_iter().zip(chosen));
        times[0].0.push(ours / 90.0);
        times[1].0.push(theirs / 90.0);
        times[2].0.push(searching / 90.0);
    }
    // Checked only now, because this slow scan would empty the caches between the timed ones.
    let mut focus = None;
    for (hand, chosen) in answers {
        focus = scan_with_hysteresis(&all, hand, focus);
        if chosen != focus {
            let both = format!("the actor chose {chosen:?}, and the scan {focus:?}");
            return Err(format!("at {hand} {both}").into());
        }
    }
    let ([ours, scanning, searching, choosing], what) =
        (times.map(|times| times.median()), "choosing among 10,000 advertisements");
    ratio(format!("{what}; beside a scan"), [ours, scanning], "µs", Target::Faster(20.0));
    ratio(
        "the choice alone; beside rstar's search",
        [choosing, searching],
        "µs",
        Target::Faster(1.0),
    );
    figure("the whole step beside that search", format!("{:.2} times", ours / searching));
    Ok(())
}
