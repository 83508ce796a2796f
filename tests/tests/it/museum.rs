//! The example heist, played to its end.

use sixfold_core::Vec3Swizzles;
use sixfold_game::{Frame, Level, SyncTest};
use sixfold_vision::Vision;

use crate::support::{Run, read_scenario, root, status};

fn win(name: &str, watch: impl FnMut(&Frame)) {
    let end = Run::of(read_scenario(&root(&format!("config/{name}.json")))).watch(watch);
    assert_eq!(status(&end, "/player/state"), "finished");
}

#[test]
fn it_has_no_warning() {
    let level = Level::read(&root("config/levels/museum.json")).unwrap();
    assert_eq!(level.warnings().to_string(), "");
}

#[test]
fn it_is_won_unseen_within_half_a_metre_of_each_centre() {
    win("museum-unseen", |frame| {
        assert!(frame.input().real_head.position.xz().length() <= 0.5, "frame {}", frame.number);
        assert!(frame.world.state::<Vision>().sights.is_empty(), "frame {}", frame.number);
    });
}

#[test]
fn it_is_won_after_an_alarm_and_an_escape_and_can_be_saved_on_any_frame() {
    let mut sync = SyncTest::default();
    win("museum-alarm", |frame| sync.watch(frame).unwrap_or_else(|desync| panic!("{desync}")));
}
