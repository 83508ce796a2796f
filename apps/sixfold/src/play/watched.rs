//! The frame loop, when there is a display.

use super::Engine;
use super::pacer::Pacer;
use crate::Stop;
use crate::display::Display;

/// Runs to the end. The game is saved before the display is closed, which a lost runtime may drag
/// out.
pub(super) fn run(engine: Engine, mut display: Box<dyn Display>) -> Result<(), Stop> {
    let live = engine.is_live();
    let mut pacer = Pacer::start(engine)?;
    let outcome = frames(&mut pacer, &mut *display, live);
    pacer.finish(outcome)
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
