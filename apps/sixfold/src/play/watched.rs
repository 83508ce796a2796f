//! The frame loop, when there is a display.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Engine;
use super::pacer::Pacer;
use crate::Stop;
use crate::display::Display;

/// Runs to the end. The game is saved before the display is closed, which a lost runtime may drag
/// out.
pub(super) fn run(engine: Engine, mut display: Box<dyn Display>) -> Result<(), Stop> {
    let live = engine.is_live();
    let mut pacer = Pacer::start(engine)?;
    // A driver or a window system that panics must not cost the save.
    let outcome = catch_unwind(AssertUnwindSafe(|| frames(&mut pacer, &mut *display, live)));
    pacer.finish(outcome.unwrap_or_else(|_| Err(Stop::failed("the display has panicked"))))
}

fn frames(pacer: &mut Pacer, display: &mut dyn Display, live: bool) -> Result<(), Stop> {
    while let Some((cue, deadline)) = display.wait()? {
        let Some(shown) = pacer.step(cue, deadline)? else { break };
        let followed = (!live).then(|| shown.frame.input().real_head);
        if let Some(head) = shown.placed.or(followed) {
            display.place(head);
        }
        display.configure(&shown.frame.config)?;
        display.show(shown.scene(), &shown.haptics)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use sixfold_game::{Config, Game, Level, Registry, Services, Session};

    use super::*;
    use crate::cli::Outputs;
    use crate::display::Error;
    use crate::play::Cue;

    struct Faulty;

    impl Display for Faulty {
        fn wait(&mut self) -> Result<Option<(Cue, Instant)>, Error> {
            Ok(Some((Cue::default(), Instant::now() + Duration::from_secs(60))))
        }

        fn show(
            &mut self,
            _: sixfold_scene::Scene,
            _: &[sixfold_core::Haptic],
        ) -> Result<(), Error> {
            panic!("an injected fault")
        }

        fn configure(&mut self, _: &Config) -> Result<(), Error> {
            Ok(())
        }
    }

    #[test]
    fn a_display_that_panics_fails_the_run_after_the_autosave() {
        let (saves, mut services) = (tempfile::tempdir().unwrap(), Services::default());
        (services.saves, services.autosave) = (Some(saves.path().to_owned()), true);
        let game = Game::new(Registry::standard(), Level::built_in(), Config::default()).unwrap();
        let session = Session::start(game, services).unwrap();
        let engine = Engine::playing(session, None, &Outputs::default()).unwrap();
        assert!(run(engine, Box::new(Faulty)).is_err());
        assert!(saves.path().join("gamestate_auto.json").exists());
    }
}
