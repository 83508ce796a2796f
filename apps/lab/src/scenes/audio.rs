use egui::{Sense, Stroke, Ui};
use sixfold_audio::{Audio, Input, Library, Mix, Playback, Sink, Sound};
use sixfold_core::{Body, Name, Span};
use sixfold_game::{Alone, Isolated};

use super::{Show, Stage};
use crate::CommandError;
use crate::map::colour;
use crate::subject::TICK;

pub(super) const HELP: &str = "Click a cue to play it. Drag in its outline to scrub: that moves game time, and sound follows.";

pub(super) fn scene(
    audible: bool,
    device: Option<Name>,
) -> Result<impl Show<Alone<Audio>> + use<>, CommandError> {
    let playback = audible.then(|| Playback::spawn(Sink::Speakers, Library::default()));
    let playback = playback.transpose().map_err(CommandError::failed)?;
    let (mut library, mut take, mut trouble) = (Library::default(), 0, None);
    Ok(move |ui: &mut Ui, audio: &mut Alone<Audio>, stage: &Stage| {
        ui.horizontal_wrapped(|ui| {
            let cues: Vec<_> = audio.setup().cues.keys().copied().collect();
            let clicked = cues.into_iter().filter(|cue| ui.button(cue.to_string()).clicked());
            audio.inputs.extend(clicked.map(Input::play));
        });
        for sound in audio.state().sounds.clone() {
            let length = audio.setup().cues.get(&sound.cue).map_or(Span::ZERO, |cue| cue.length);
            let played = audio.time() - sound.started;
            if let Some(offset) = outline(ui, &mut library, &sound, played, length) {
                let (time, mut state) = (sound.started + offset, audio.state().clone());
                state.sounds.retain(|other| other.started <= time);
                audio.restore(time, state)?;
                take += 1;
            }
        }
        if let Some((playback, frame)) = playback.as_ref().zip(stage.frame) {
            let mut mix = Mix::new(frame, Body::default().head);
            mix.device = device;
            mix.voices.extend(audio.state().voices(audio.time()).filter(|_| !stage.paused));
            mix.voices.iter_mut().for_each(|voice| voice.take = take);
            playback.play(mix);
            trouble = playback.reports().last().or(trouble.take());
        }
        trouble.iter().for_each(|report| drop(ui.colored_label(colour::BAD, report.to_string())));
        Ok(())
    })
}

/// Draws a sound, and returns the offset that it is being dragged to.
fn outline(
    ui: &mut Ui,
    library: &mut Library,
    sound: &Sound,
    offset: Span,
    length: Span,
) -> Option<Span> {
    ui.label(format!("{}: {:.2} of {:.2} s", sound.cue, offset.secs(), length.secs()));
    let (_, area) = ui.allocate_space(egui::vec2(ui.available_width(), 110.0));
    // Egui's own id would go by the row, which changes when an older sound ends.
    let response = ui.interact(area, ui.make_persistent_id(sound.number), Sense::drag());
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 4.0, colour::VOID);
    let (peaks, played) = (library.outline(sound.cue, 300), offset.fraction_of(length));
    for (index, peak) in peaks.iter().enumerate() {
        let along = index as f32 / peaks.len() as f32;
        let (ink, reach) =
            (if along <= played { colour::WARM } else { colour::DIM }, peak * area.height() + 0.5);
        let (x, y) = (area.left() + along * area.width(), area.center().y);
        painter.vline(x, y - reach..=y + reach, Stroke::new(2.0, ink));
    }
    let along = (response.interact_pointer_pos()?.x - area.left()) / area.width();
    // The sound must outlast the next tick, or it would end under the pointer.
    Some(Span::from_secs(length.secs() * along.clamp(0.0, 1.0)).min(length - TICK - TICK))
}
