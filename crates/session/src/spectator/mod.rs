//! Watching a replay, and steering it.

mod body;
mod camera;
mod control;
mod marks;
mod readout;
mod transport;
mod view;

use sixfold_core::{Intent, Sample, Span, Vec2};
use sixfold_looks::Dashboard;
use sixfold_sim::{Config, Error, Frame};

use crate::Replay;
use body::Body;
use camera::Camera;
pub use control::ReplayControl;
use control::{BUTTONS, SKIP};
use readout::Readout;
pub use transport::Advance;
use transport::{Target, Transport};
pub use view::SpectatorView;
use view::Standpoint;

/// Somebody who watches a [`Replay`], and can pause it, change its speed, seek in it and look round
/// in it. It needs no display. For each displayed frame, call [`step`](Self::step), then
/// [`advance`](Self::advance) until nothing is due or time is up, and draw the [`view`](Self::view).
///
/// ```
/// use sixfold_session::{Game, Replay, ReplayControl, Services, Session, Spectator};
/// use sixfold_sim::{Config, Registry};
///
/// let (file, mut services) = (tempfile::NamedTempFile::new()?, Services::default());
/// services.record = Some(file.path().to_owned());
/// let game = Game::new(Registry::standard(), sixfold_level::Level::built_in(), Config::default())?;
/// let mut session = Session::start(game, services)?;
/// let played: Result<Vec<_>, _> = (0..20).map(|_| session.play(Default::default())).collect();
/// session.close();
///
/// let replay = Replay::open(file.path(), Registry::standard(), Default::default())?;
/// let mut spectator = Spectator::new(replay, &Config::default())?;
/// for control in [ReplayControl::End, ReplayControl::StepBack] {
///     spectator.control(control);
///     while spectator.advance()?.is_some() {}
/// }
/// assert_eq!(spectator.frame().world.hash(), played?[18].world.hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Spectator {
    transport: Transport,
    body: Body,
    camera: Camera,
    readout: Readout,
    /// As it was last shown.
    dashboard: Dashboard,
    /// Whether the press of `portal` that is held was the dashboard's, and so doesn't fly.
    is_spent: bool,
    vignette: f32,
    debug: bool,
    parting: Option<Parting>,
}

/// Why a [`Spectator`] watches no longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Parting {
    /// The recording has ended, and they have not steered it. If they have, it waits at its end.
    Ended,
    /// They want to stop.
    Quit,
    /// They want to play on from the frame that is shown; see [`Replay::take_over`].
    TakeOver,
}

impl Spectator {
    /// Plays at normal speed from where the replay is. `config` has the spectator's own settings,
    /// such as their main hand, and makes no difference to the game.
    ///
    /// # Errors
    /// If the recording can't be read.
    pub fn new(replay: Replay, config: &Config) -> Result<Self, Error> {
        Ok(Self {
            transport: Transport::new(replay)?,
            body: Body::new(config.player),
            camera: Camera::default(),
            readout: Readout::default(),
            dashboard: Dashboard::default(),
            is_spent: false,
            vignette: config.comfort.vignette,
            debug: false,
            parting: None,
        })
    }

    /// Lets one displayed frame pass, and does what the spectator's own head, hands and keys ask.
    pub fn step(&mut self, sample: &Sample) {
        for intent in self.body.read(sample).iter() {
            let control = match intent {
                Intent::Portal | Intent::Interact => self.click(intent),
                _ => ReplayControl::of(intent),
            };
            control.into_iter().for_each(|control| self.control(control));
        }
        // The walking keys have nothing else to do, whereas a stick is easily brushed.
        if self.body.is_flat && self.body.stick != Vec2::ZERO && !self.camera.is_free() {
            self.control(ReplayControl::Camera);
        }
        let thrusts = self.body.holds(Intent::Portal) && !self.is_spent;
        self.camera.steer(&self.body, thrusts, sample.dt);
        self.transport.pass(sample.dt);
    }

    /// What a press of `portal` or `interact` does, where the gaze is.
    fn click(&mut self, intent: Intent) -> Option<ReplayControl> {
        let flies =
            intent == Intent::Portal && self.camera.is_free() && !self.dashboard.is_looked_at();
        self.is_spent = !flies;
        if !self.readout.has_buttons {
            return (!flies).then_some(ReplayControl::Buttons);
        }
        let length = self.transport.survey.as_ref().map_or(0.0, |it| it.length.secs());
        let time = self.dashboard.hovered_progress().map(|share| Span::from_secs(share * length));
        self.dashboard.hovered().map(|index| BUTTONS[index].0).or(time.map(ReplayControl::ToTime))
    }

    /// Does one thing. A seek is only begun, and [`advance`](Self::advance) carries it out.
    pub fn control(&mut self, control: ReplayControl) {
        let transport = &mut self.transport;
        transport.holds |= control != ReplayControl::Debug;
        match control {
            ReplayControl::PlayOrPause => {
                transport.playing ^= true;
                if transport.playing && transport.is_at_end() && !transport.is_seeking() {
                    transport.seek(Target::Frame(0));
                }
            }
            ReplayControl::Faster => transport.change_speed(1),
            ReplayControl::Slower => transport.change_speed(-1),
            ReplayControl::StepBack | ReplayControl::StepOn => {
                transport.playing = false;
                transport.step(if control == ReplayControl::StepOn { 1 } else { -1 });
            }
            ReplayControl::SkipBack => transport.skip(|time| time - SKIP),
            ReplayControl::SkipOn => transport.skip(|time| time + SKIP),
            ReplayControl::Start => transport.seek(Target::Frame(0)),
            ReplayControl::End => transport.seek(Target::Frame(u64::MAX)),
            ReplayControl::ToFrame(number) => transport.seek(Target::Frame(number)),
            ReplayControl::ToTime(time) => transport.seek(Target::Time(time)),
            ReplayControl::Camera if self.camera.is_free() => self.camera.follow(),
            ReplayControl::Camera => self.camera.release(&transport.shown, &self.body),
            ReplayControl::Turn => self.camera.snap(1.0, &self.body),
            ReplayControl::Debug => self.debug ^= true,
            ReplayControl::Buttons => {
                transport.playing = self.readout.has_buttons;
                self.readout.show_buttons(!self.readout.has_buttons);
            }
            ReplayControl::Hide => self.readout.show_buttons(false),
            ReplayControl::TakeOver => {
                transport.playing = false;
                self.parting = Some(Parting::TakeOver);
            }
            ReplayControl::Quit => self.parting = Some(Parting::Quit),
        }
    }

    /// Plays one recorded frame, if one is due by the speed or for a seek. So a caller can draw
    /// during a long seek, and go on with it afterward.
    ///
    /// # Errors
    /// As [`Replay::advance`].
    pub fn advance(&mut self) -> Result<Option<Advance>, Error> {
        self.transport.advance()
    }

    /// The frame to show.
    pub fn frame(&self) -> &Frame {
        &self.transport.shown
    }

    /// How to show it. The next [`step`](Self::step) presses the button that this has under the gaze.
    pub fn view(&mut self) -> SpectatorView {
        let (frame, body) = (&self.transport.shown, &self.body);
        self.camera.keep_up(frame, body);
        let (head, rig, standpoint) = if self.camera.is_free() {
            // Only a headset makes anyone queasy.
            let vignette = if body.is_flat { 0.0 } else { self.camera.pace * self.vignette };
            (body.head(), self.camera.rig(frame, body), Standpoint::Free(vignette))
        } else if body.is_flat && !self.readout.has_buttons {
            self.camera.follow();
            (frame.input().real_head, frame.input().rig(), Standpoint::Eyes)
        } else {
            (body.head(), self.camera.rig(frame, body), Standpoint::Room)
        };
        self.dashboard = self.readout.dashboard(&self.transport, body, head, self.camera.is_free());
        SpectatorView { dashboard: self.dashboard.clone(), head, rig, standpoint }
    }

    /// Whether they have used any control but [`ReplayControl::Debug`].
    pub fn has_steered(&self) -> bool {
        self.transport.holds
    }

    /// Whether it plays as it was recorded, and so should be heard.
    pub fn is_at_normal_speed(&self) -> bool {
        self.transport.is_at_normal_speed()
    }

    /// Whether the debug layer is wanted.
    pub fn shows_debug(&self) -> bool {
        self.debug
    }

    /// Why they watch no longer, once that is so. A takeover waits for a seek to arrive.
    pub fn parting(&self) -> Option<Parting> {
        let ended = self.transport.has_run_out && !self.transport.holds;
        let waits = |it: &Parting| *it == Parting::TakeOver && self.transport.is_seeking();
        self.parting.filter(|it| !waits(it)).or(ended.then_some(Parting::Ended))
    }

    /// The replay. During a seek, its game is not at the frame that is shown.
    pub fn replay(&self) -> &Replay {
        &self.transport.replay
    }

    /// Takes the messages that have passed the game's [tap](crate::Game::set_tap).
    pub fn tapped(&mut self) -> Vec<sixfold_actor::Tapped> {
        self.transport.replay.game_mut().tapped()
    }

    /// Stops watching.
    pub fn into_replay(self) -> Replay {
        self.transport.replay
    }
}
