//! Along the bottom: what to do next, the time, the verdict, and what is wrong.

use egui::{Label, RichText, ScrollArea, Sense, Slider, Ui};
use sixfold_core::Span;

use super::commands::Command;
use super::ink;
use crate::desk::{Desk, sentence};
use crate::studies::{Studies, Verdict};
use crate::tools::Hand;

/// The slider's length, in seconds.
const ROUNDS: f32 = 120.0;

pub(crate) fn show(
    ui: &mut Ui,
    desk: &Desk,
    hand: &Hand,
    studies: &mut Studies,
    asked: &mut Vec<Command>,
) {
    ui.add_space(3.0);
    let trouble = desk.notice.clone().or_else(|| Some(desk.draft.copy().err()?.to_string()));
    ui.add(
        Label::new(match trouble {
            Some(trouble) => RichText::new(trouble).color(ink::WARNING),
            None if hand.loose_end.is_some() => {
                "Now click the other end, in any zone. Esc gives it up.".into()
            }
            None => hand.tool().help().into(),
        })
        .truncate(),
    );
    ui.horizontal(|ui| {
        let mut seconds = studies.time.secs();
        ui.spacing_mut().slider_width = 360.0;
        if ui
            .add(Slider::new(&mut seconds, 0.0..=ROUNDS).step_by(0.1).suffix(" s").text("time"))
            .changed()
        {
            studies.time = Span::from_secs(seconds);
        }
        if studies.is_reading() {
            ui.colored_label(ink::PLAYTEST, "Reading the recording");
        } else if studies.playtest.is_some()
            && ui.button(RichText::new("Hide the playtest").color(ink::PLAYTEST)).clicked()
        {
            studies.playtest = None;
        }
    });
    ui.separator();
    ui.add(Label::new(verdict(&studies.verdict)).truncate());
    let row = ui.text_style_height(&egui::TextStyle::Body);
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        row,
        studies.findings.len(),
        |ui, rows| {
            for finding in &studies.findings[rows] {
                let line =
                    finding.fault.line().map(|line| format!("Line {line}: ")).unwrap_or_default();
                let words = RichText::new(line + finding.fault.cause())
                    .color(ink::of_finding(finding.is_warning));
                if ui
                    .add(Label::new(words).truncate().selectable(false).sense(Sense::click()))
                    .clicked()
                {
                    asked.extend(finding.pointer.clone().map(Command::Show));
                }
            }
        },
    );
}

fn verdict(verdict: &Verdict) -> RichText {
    let (words, ink) = match verdict {
        Verdict::Checking => ("Checking".to_owned(), ink::DIM),
        Verdict::Faulty => {
            ("It has faults, so it can't be played. Click one to go there.".to_owned(), ink::BAD)
        }
        Verdict::Solving(done) => (format!("Solving: {:.0}% of the way", done * 100.0), ink::DIM),
        Verdict::Won { time, times_seen, .. } => {
            let seen = match times_seen {
                0 => "unseen".to_owned(),
                1 => "seen once".to_owned(),
                times => format!("seen {times} times"),
            };
            (format!("Won in {:.1} s, {seen}, along the green line.", time.secs()), ink::GOOD)
        }
        Verdict::Lost(why) => (sentence(why), ink::BAD),
        Verdict::Unknown(why) => (format!("No win found: {why}."), ink::WARNING),
    };
    RichText::new(words).color(ink).size(14.0)
}
