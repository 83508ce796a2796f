//! The loop, as a caller sees it.

use sixfold_orchestrator::{Display, DisplayError, FrameInput, FrameOutput, RunError, run};
use sixfold_session::{Game, Services, Session};

struct Faulty;

impl Display for Faulty {
    fn wait(&mut self) -> Result<Option<FrameInput>, DisplayError> {
        Ok(Some(FrameInput::default()))
    }

    fn show(&mut self, _: &FrameOutput) -> Result<(), DisplayError> {
        panic!("an injected fault")
    }
}

#[test]
fn a_display_that_panics_fails_the_run_and_leaves_the_game_to_be_saved() {
    let (registry, level) = (sixfold_sim::Registry::standard(), sixfold_level::Level::built_in());
    let game = Game::new(registry, level, Default::default()).unwrap();
    let mut session = Session::start(game, Services::default()).unwrap();
    assert!(matches!(run(&mut session, &mut Faulty), Err(RunError::Panicked("the display"))));
    assert_eq!(session.game().frame().number, 1);
}
