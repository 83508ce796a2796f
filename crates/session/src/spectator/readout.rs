//! What the dashboard says, and where it stands.

use sixfold_core::{Pose, Vec3};
use sixfold_looks::Dashboard;

use super::body::Body;
use super::control::{BUTTONS, ReplayControl};
use super::transport::Transport;

const DISTANCE: f32 = 1.3;
/// On a flat screen, the dashboard without its buttons is at the lower edge.
const ON_SCREEN: Vec3 = Vec3::new(0.0, -0.78, -DISTANCE);
/// Otherwise its title is this many degrees below the gaze, without and with the buttons. So looking
/// straight ahead picks nothing.
const BELOW: (f32, f32) = (24.0, 5.0);
/// It stays where it is until the head has turned this many degrees or moved this many metres.
const LEASH: (f32, f32) = (50.0, 0.5);

/// Places and fills the dashboard.
#[derive(Default)]
pub(super) struct Readout {
    pub(super) has_buttons: bool,
    /// The head that it was put before, in the real room.
    seen_from: Option<Pose>,
}

impl Readout {
    pub(super) fn show_buttons(&mut self, has_buttons: bool) {
        *self = Self { has_buttons, seen_from: None };
    }

    /// For a head in the real room.
    pub(super) fn dashboard(
        &mut self,
        transport: &Transport,
        body: &Body,
        head: Pose,
        is_free: bool,
    ) -> Dashboard {
        let mut dashboard = Dashboard::default();
        dashboard.pose = self.pose(head, body.is_flat);
        dashboard.title = title(transport);
        dashboard.note = trouble(transport).unwrap_or_else(|| self.help(body, is_free).to_owned());
        let elapsed = transport.elapsed(transport.played());
        dashboard.progress = transport.survey.as_ref().map(|it| elapsed.fraction_of(it.length));
        for (control, label, key) in BUTTONS.into_iter().filter(|_| self.has_buttons) {
            let label = match control {
                ReplayControl::PlayOrPause if transport.playing => "Pause",
                ReplayControl::Camera if is_free => "Follow",
                _ => label,
            };
            dashboard.buttons.push([label, if body.is_flat { key } else { "" }]);
        }
        dashboard.follow_gaze(head);
        dashboard
    }

    fn pose(&mut self, head: Pose, is_flat: bool) -> Pose {
        if is_flat && !self.has_buttons {
            return Pose::looking(head.position, head.heading(), head.pitch())
                * Pose::at(ON_SCREEN);
        }
        self.seen_from.take_if(|from| {
            from.heading().turn_to(head.heading()).abs() > LEASH.0
                || from.position.distance(head.position) > LEASH.1
        });
        let from = *self.seen_from.get_or_insert(head);
        let pitch = match self.has_buttons {
            true => from.pitch().clamp(-45.0, 30.0) - BELOW.1,
            false => -BELOW.0,
        };
        Pose::looking(from.position, from.heading(), pitch) * Pose::at(Vec3::NEG_Z * DISTANCE)
    }

    fn help(&self, body: &Body, is_free: bool) -> &'static str {
        match (self.has_buttons, is_free) {
            (true, _) if body.is_flat => {
                "Look at a button or the bar with the mouse or the arrows, then click or press E"
            }
            (true, _) => "Look at a button or the bar, then pinch or pull the trigger",
            (false, _) if body.is_flat => {
                "Space: pause  |  Q, F: back, on  |  X, Z: speed  |  Comma, period: a frame\n\
                 WASD: fly  |  V: camera  |  T: take over  |  Esc: all controls"
            }
            (false, true) if body.has_bare_hands() => {
                "Pinch to fly where you look. Make a fist for the controls"
            }
            (false, true) => "The stick or the trigger flies where you look. Grip for the controls",
            (false, false) if body.has_bare_hands() => "Pinch for the controls",
            (false, false) => "Pull the trigger for the controls",
        }
    }
}

fn title(transport: &Transport) -> String {
    let doing = match transport.playing {
        _ if transport.is_seeking() => "Seeking",
        true => "Playing",
        false if transport.is_at_end() => "The end",
        false => "Paused",
    };
    let frame = transport.played();
    let (mut time, mut number) = (transport.elapsed(frame).stopwatch(), frame.number.to_string());
    if let Some((survey, last)) = transport.survey.as_ref().zip(transport.last()) {
        time = format!("{time} of {}", survey.length.stopwatch());
        number = format!("{number} of {last}");
    }
    format!("{doing}  |  {}x  |  {time}  |  frame {number}", transport.speed())
}

/// What is wrong with the frame that is shown, or with what follows it.
fn trouble(transport: &Transport) -> Option<String> {
    let at_end = transport.survey.as_ref().filter(|_| transport.is_at_end());
    let differs = transport
        .replay
        .divergence()
        .filter(|it| transport.replay.has_same_rules() && it.frame <= transport.shown.number);
    match at_end {
        Some(survey) if survey.ends_in_fault => {
            Some("The recorded game failed in the next frame".to_owned())
        }
        Some(survey) if survey.damage.is_some() => {
            Some("The rest of the recording is damaged".to_owned())
        }
        _ => differs.map(|it| {
            format!("Frame {} differs from the recording, first in {}", it.frame, it.actor)
        }),
    }
}
