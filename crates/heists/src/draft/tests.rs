use std::collections::BTreeSet;
use std::sync::LazyLock;

use sixfold_core::Condition;
use sixfold_level::Level;

use super::*;

/// The first draft of six seeds at each difficulty.
static DRAFTS: LazyLock<Vec<(Heist, Level)>> = LazyLock::new(|| {
    let heists = (0..30).map(|seed| Heist::new(seed, (seed % 5) as u8 + 1).unwrap());
    let level = |heist| {
        let mut dice = Dice::new(heist);
        let text = (0..5).find_map(|_| draft(heist, &mut dice)).unwrap();
        Level::parse("draft", &text).unwrap_or_else(|faults| panic!("{heist}: {faults}"))
    };
    heists.map(|heist| (heist, level(heist))).collect()
});

#[test]
fn a_draft_draws_no_warning() {
    for (heist, level) in DRAFTS.iter() {
        assert!(level.review().is_empty(), "{heist}: {}", level.review());
    }
}

#[test]
fn there_is_no_way_round_any_locked_door() {
    let never: Condition = serde_json::from_value(json!({ "any": [] })).unwrap();
    for (heist, level) in &DRAFTS[..10] {
        let file = level.to_file();
        let gates = file.zones.iter().enumerate();
        let gates = gates.flat_map(|(zone, it)| (0..it.gates.len()).map(move |gate| (zone, gate)));
        for (zone, gate) in gates.filter(|it| file.zones[it.0].gates[it.1].open_while.is_some()) {
            let mut jammed = file.clone();
            jammed.zones[zone].gates[gate].open_while = Some(never);
            let review = jammed.check("jammed.json").unwrap().review().to_string();
            let name = file.zones[zone].gates[gate].name.unwrap();
            assert!(
                review.contains("can't be reached by portal, bridge or rail"),
                "{heist}, {name}: {review}"
            );
        }
    }
}

#[test]
fn cameras_darkness_and_echoes_come_with_difficulty() {
    for (heist, level) in DRAFTS.iter() {
        let (difficulty, zones) = (heist.difficulty(), level.zones());
        let has_camera = zones.iter().flat_map(|it| &it.guards).any(|it| it.name == "camera 1");
        assert_eq!(has_camera, difficulty >= 3, "{heist}");
        assert_eq!(zones.iter().any(|it| it.dark), difficulty >= 4, "{heist}");
        if difficulty != 4 {
            assert_eq!(zones.iter().any(|it| it.echoes > 0), difficulty == 5, "{heist}");
        }
    }
}

#[test]
fn no_two_drafts_have_the_same_floor() {
    let floors = DRAFTS.iter().map(|(_, level)| &level.zones()[0].platforms);
    let floors = BTreeSet::from_iter(floors.map(|it| Vec::from_iter(it.iter().map(|it| it.at))));
    assert_eq!(floors.len(), DRAFTS.len());
}
