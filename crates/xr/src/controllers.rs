use glam::Vec2;
use openxr as xr;
use sixfold_core::{Controller, Haptic, Pose, Side, Sides, Span};

use crate::Error;
use crate::bindings::{self, Control, Device};
use crate::error::{Doing, optional};
use crate::tracking::{self, Occlusion};

/// Both controllers, of whatever kind they are.
pub(crate) struct Controllers {
    session: xr::Session<xr::Vulkan>,
    actions: Actions,
    /// Where each is held, and the way it points.
    spaces: Sides<[xr::Space; 2]>,
    occlusions: Sides<Occlusion>,
    /// The profiles that the runtime has accepted.
    devices: Vec<(xr::Path, Device)>,
}

struct Actions {
    set: xr::ActionSet,
    hands: [xr::Path; 2],
    grip_pose: xr::Action<xr::Posef>,
    aim_pose: xr::Action<xr::Posef>,
    buzz: xr::Action<xr::Haptic>,
    trigger: xr::Action<f32>,
    grip: xr::Action<f32>,
    lower: xr::Action<bool>,
    upper: xr::Action<bool>,
    menu: xr::Action<bool>,
    stick: xr::Action<xr::Vector2f>,
}

impl Actions {
    fn new(instance: &xr::Instance) -> xr::Result<Self> {
        let [left, right] =
            Side::BOTH.map(|side| instance.string_to_path(bindings::hand_path(side)));
        let (set, hands) = (instance.create_action_set("play", "Play", 0)?, [left?, right?]);
        Ok(Self {
            grip_pose: set.create_action("hand", "Hand", &hands)?,
            aim_pose: set.create_action("aim", "Aim", &hands)?,
            buzz: set.create_action("buzz", "Vibration", &hands)?,
            trigger: set.create_action("trigger", "Portal (main hand) or rewind", &hands)?,
            grip: set.create_action("grip", "Interact", &hands)?,
            lower: set.create_action("lower", "Jump", &hands)?,
            upper: set.create_action("upper", "Cast (main hand) or pause", &hands)?,
            menu: set.create_action("menu", "Pause", &hands)?,
            stick: set.create_action("stick", "Glide and turn, when seated", &hands)?,
            set,
            hands,
        })
    }

    fn binding(&self, control: Control, path: xr::Path) -> xr::Binding<'_> {
        match control {
            Control::GripPose => xr::Binding::new(&self.grip_pose, path),
            Control::AimPose => xr::Binding::new(&self.aim_pose, path),
            Control::Buzz => xr::Binding::new(&self.buzz, path),
            Control::Trigger => xr::Binding::new(&self.trigger, path),
            Control::Grip => xr::Binding::new(&self.grip, path),
            Control::Lower => xr::Binding::new(&self.lower, path),
            Control::Upper => xr::Binding::new(&self.upper, path),
            Control::Menu => xr::Binding::new(&self.menu, path),
            Control::Stick => xr::Binding::new(&self.stick, path),
        }
    }

    fn suggest(
        &self,
        instance: &xr::Instance,
        profile: &str,
        paths: &[(Control, String)],
    ) -> xr::Result<xr::Path> {
        let bind = |(control, path): &(Control, String)| {
            Ok(self.binding(*control, instance.string_to_path(path)?))
        };
        let bindings = paths.iter().map(bind).collect::<xr::Result<Vec<_>>>()?;
        let profile = instance.string_to_path(profile)?;
        instance.suggest_interaction_profile_bindings(profile, &bindings).map(|()| profile)
    }
}

impl Controllers {
    pub(crate) fn new(session: &xr::Session<xr::Vulkan>) -> Result<Self, Error> {
        let instance = session.instance();
        let actions = Actions::new(instance).doing("create actions")?;
        let mut devices = Vec::new();
        bindings::suggest_each(bindings::known_to(instance), |profile, paths| {
            let path =
                actions.suggest(instance, profile.path, paths).doing("accept the bindings")?;
            devices.push((path, profile.device));
            Ok(())
        })?;
        session.attach_action_sets(&[&actions.set]).doing("attach actions")?;
        let [left, right] = actions.hands.map(|hand| {
            let [grip, aim] = [&actions.grip_pose, &actions.aim_pose].map(|pose| {
                pose.create_space(session, hand, xr::Posef::IDENTITY).doing("follow a controller")
            });
            Ok([grip?, aim?])
        });
        let spaces = Sides { left: left?, right: right? };
        let (session, occlusions) = (session.clone(), Sides::default());
        Ok(Self { session, actions, spaces, occlusions, devices })
    }

    /// Fetches this frame's buttons.
    pub(crate) fn sync(&self) -> Result<(), Error> {
        self.session.sync_actions(&[(&self.actions.set).into()]).doing("read the controllers")
    }

    /// The kind of thing that the runtime takes a hand to hold.
    pub(crate) fn device(&self, side: Side) -> xr::Result<Device> {
        let profile =
            self.session.current_interaction_profile(self.actions.hands[side as usize])?;
        Ok(self.devices.iter().find(|(path, _)| *path == profile).map_or(Device::Plain, |it| it.1))
    }

    /// The controller in a hand, if there is one, in a frame of that length.
    pub(crate) fn read(
        &mut self,
        side: Side,
        room: &xr::Space,
        (at, dt): (xr::Time, Span),
    ) -> xr::Result<Option<Controller>> {
        let (actions, session) = (&self.actions, &self.session);
        let hand = actions.hands[side as usize];
        let trigger = actions.trigger.state(session, hand)?;
        if !trigger.is_active && !actions.grip_pose.is_active(session, hand)? {
            return Ok(None);
        }
        let [grip, aim] = self.spaces[side].each_ref().map(|space| space.locate(room, at));
        let (grip, aim) = (grip?, aim?);
        let grip = self.occlusions[side].follow(grip.location_flags, grip.pose, dt);
        let aim = tracking::located(aim.location_flags, aim.pose);
        let stick = actions.stick.state(session, hand)?.current_state;
        let mut controller = Controller::default();
        // The grip's own axis runs along the handle, which no two makers tilt alike.
        controller.pose =
            grip.map(|grip| Pose::new(grip.position, aim.unwrap_or(grip).orientation));
        controller.trigger = trigger.current_state;
        controller.grip = actions.grip.state(session, hand)?.current_state;
        controller.lower = actions.lower.state(session, hand)?.current_state;
        controller.upper = actions.upper.state(session, hand)?.current_state;
        controller.menu = actions.menu.state(session, hand)?.current_state;
        controller.stick = Vec2::new(stick.x, stick.y);
        Ok(Some(controller))
    }

    pub(crate) fn buzz(&self, haptic: &Haptic) -> Result<(), Error> {
        let nanos = haptic.length.nanos().try_into().unwrap_or(i64::MAX);
        let vibration = xr::HapticVibration::new()
            .amplitude(haptic.strength.clamp(0.0, 1.0))
            .frequency(xr::FREQUENCY_UNSPECIFIED)
            .duration(xr::Duration::from_nanos(nanos));
        let hand = self.actions.hands[haptic.side as usize];
        let sent = self.actions.buzz.apply_feedback(&self.session, hand, &vibration);
        if optional(sent.doing("shake a controller"))?.is_some() {
            tracing::debug!(side = ?haptic.side, strength = haptic.strength, "buzzed");
        }
        Ok(())
    }
}
