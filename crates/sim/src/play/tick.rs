//! One displayed frame: read the body, decide what time does, and do it.

use sixfold_actor::ActorError;
use sixfold_core::{Eye, Intent, Intents, Location, Sample, Side, Slot, Span, Vec2, Vec3};
use sixfold_input::{Facts, Output, Senses};
use sixfold_level::MenuSpot;
use sixfold_player::{Mode, Player};

use super::hold::Hold;
use super::offer::Offer;
use crate::{
    Choice, Context, Controls, Effect, PlayerSettings, PortalOverride, Simulation, TimeMode, here,
};

/// A head further than this from where the world last saw it has not walked there.
const ELSEWHERE: f32 = 0.02;
/// For this long after an arrest, a press of `portal` is meant for the next hop, and can't quit.
const STARTLED: Span = Span::from_millis(2000);

impl Simulation {
    pub(super) fn play(&mut self, sample: &Sample) -> Result<(), ActorError> {
        let dt = sample.dt.min(Span::MAX_TICK);
        let mut controls = self.sense(sample)?;
        (self.frame.number, self.frame.dt) = (self.frame.number.saturating_add(1), dt);
        let caught = self.frame.world.state::<Player>().mode() == Mode::Caught;
        let tracked = self.frame.input().tracked;
        let present = &mut self.frame.present;
        present.advance(dt);
        present.untracked = !tracked;
        (present.unfocused, present.bounds) = (!sample.focused, sample.bounds);
        present.asked ^= controls.pressed.has(Intent::Pause) && !caught;

        if let Some(choice) = self.press_panel(&mut controls) {
            controls.returning = choice == Choice::Return;
            self.choose(choice)?;
        }
        let context = self.context(sample);
        self.frame.present.context.set(context);
        controls.context = self.frame.present.context.clone();
        self.tell_of_assumed_room();

        let flow = self.flow(&controls);
        if flow != TimeMode::Rewinding {
            self.let_go(true)?;
        }
        let present = &mut self.frame.present;
        if flow != present.flow {
            // No tick ran while rewind or pause was pressed, so the first tick afterward is told
            // of the press. A hint that teaches either waits for it.
            match (present.flow, present.hold) {
                (TimeMode::Paused, _) | (TimeMode::Holding, Some(Hold::Moved)) => {
                    controls.pressed.set(Intent::Pause, true)
                }
                (TimeMode::Rewinding | TimeMode::Holding, _) => {
                    controls.pressed.set(Intent::Rewind, true)
                }
                _ => {}
            }
            (present.flow, present.flow_since) = (flow, present.clock);
            let rewinds = flow == TimeMode::Rewinding && !self.timeline.is_at_start();
            present.history.rewinds = present.history.rewinds.saturating_add(rewinds.into());
        }
        controls.jumped |= present.displaced;
        controls.resumed = present.interrupted;
        let take = present.take;
        match flow {
            TimeMode::Playing => {
                self.note_refusal(controls.pressed);
                self.advance(dt, &controls)?;
            }
            TimeMode::Rewinding => self.rewind(dt, controls.pressed)?,
            _ => {}
        }

        let (real, remembered) = (controls.body.head, self.frame.world.state::<Player>().body.head);
        let followed = flow == TimeMode::Playing && take == self.frame.present.take;
        let present = &mut self.frame.present;
        present.interrupted = !followed;
        present.displaced = !followed && real.position.distance(remembered.position) > ELSEWHERE;
        present.hold = match flow {
            TimeMode::Rewinding => Some(Hold::Danger),
            TimeMode::Restored => present.displaced.then_some(Hold::Danger),
            TimeMode::Paused => present.hold.or(Some(Hold::Moved)),
            TimeMode::Holding => present.hold,
            TimeMode::Playing | TimeMode::Caught => None,
        };
        self.frame.controls = (flow == TimeMode::Playing).then_some(controls);
        self.show_panel();
        self.advise();
        Ok(())
    }

    fn show_panel(&mut self) {
        let astray = self.frame.world.state::<Player>().strayed_from.is_some();
        let present = &mut self.frame.present;
        present.astray_since = astray.then(|| present.astray_since.unwrap_or(present.clock));
        let offer = Offer::of(&self.frame);
        let present = &mut self.frame.present;
        if offer != present.offer {
            (present.page, present.heist_page) = (None, None);
        }
        self.frame.present.panel = offer.map(|offer| offer.panel(&self.frame));
        self.frame.present.offer = offer;
    }

    /// Once, to a player who stands in a headset that knows no bounds and hasn't given any.
    fn tell_of_assumed_room(&mut self) {
        let (present, player) = (&self.frame.present, self.frame.config.player);
        let assumed =
            present.bounds.is_none() && player.room_size == PlayerSettings::default().room_size;
        if assumed
            && !(present.room_told || present.is_paused() || player.seated || self.frame.is_flat())
        {
            let Vec2 { x, y } = player.room_size;
            let text = format!(
                "The headset knows no bounds, so a clear floor of {x} by {y} m is assumed. \
                 To change that, pause and choose Settings"
            );
            tracing::info!("{text}");
            self.notify(&text);
            self.frame.present.room_told = true;
        }
    }

    fn sense(&mut self, sample: &Sample) -> Result<Controls, ActorError> {
        let mut facts = Facts::default();
        facts.sample = sample.clone();
        facts.occupied = self.frame.present.flow == TimeMode::Playing
            && (self.frame.registry.hooks().filter_map(|hooks| hooks.occupies))
                .any(|occupies| occupies(&self.frame.world));
        let player = self.frame.world.state::<Player>();
        // One whose head is through a wall must be able to glide back.
        if self.frame.config.player.seated && player.is_standing() && player.strayed_from.is_none()
        {
            (facts.walls, facts.room) = (here(&self.frame.world).walls().clone(), player.room());
        }
        let earlier = self.frame.input().clone();
        let (head, height) = (earlier.body().head, earlier.eye_height());
        self.frame.senses.clone_from(self.senses.tick(sample.dt, &facts)?);

        let (body, held) = (self.frame.body(), self.frame.input().held);
        let grips = self.frame.input().grips();
        let hand_motion =
            self.frame.input().hand_motion(&earlier, self.frame.config.player.main_hand);
        let present = &mut self.frame.present;
        present.spent = present.spent & held;
        let mut controls = Controls {
            body,
            held: held - present.spent,
            pressed: Intents::NONE,
            jumped: false,
            resumed: false,
            grips: grips && !present.spent.has(Intent::Interact),
            hand_motion,
            returning: false,
            context: present.context.clone(),
        };
        for output in self.senses.said::<Senses>() {
            match output {
                Output::Pressed(intent) => controls.pressed.set(*intent, true),
                Output::Jumped => controls.jumped = true,
                _ => {}
            }
        }
        if controls.jumped || height != self.frame.input().eye_height() {
            self.frame.present.carry(head, body.head);
            controls.hand_motion = Vec3::ZERO;
        }
        // A recentred player may have no room to go back in, and stands where the game put them.
        let refitted = sample.recentred
            || height != self.frame.input().eye_height()
            || controls.jumped && earlier.tracked;
        if refitted && self.frame.present.hold.is_some() {
            self.frame.present.hold = Some(Hold::Danger);
        }
        Ok(controls)
    }

    /// The button that was pressed, if any. The press is then the panel's, and not the world's.
    fn press_panel(&mut self, controls: &mut Controls) -> Option<Choice> {
        let click = controls.pressed & Intents::from_iter([Intent::Portal, Intent::Interact]);
        let panel = self.frame.present.panel.as_ref().filter(|_| click != Intents::NONE)?;
        let choice = panel.buttons[panel.hovered()?].choice;
        let present = &self.frame.present;
        let is_startled =
            present.flow == TimeMode::Caught && present.clock - present.flow_since < STARTLED;
        if choice == Choice::Quit && is_startled && !click.has(Intent::Interact) {
            return None;
        }
        self.frame.present.spent = self.frame.present.spent | click;
        (controls.pressed, controls.held) = (controls.pressed - click, controls.held - click);
        controls.grips &= !click.has(Intent::Interact);
        Some(choice)
    }

    fn context(&self, sample: &Sample) -> Context {
        let (present, level) = (&self.frame.present, &self.frame.level);
        let hub = Location::new(level.menu(), MenuSpot::Hub.platform());
        let door = if present.in_menu {
            let (shown, to) =
                (self.frame.world.state::<Player>(), self.frame.game.state::<Player>());
            (shown.location == hub)
                .then_some(PortalOverride { direction: Some(MenuSpot::EXIT), to: to.location })
        } else {
            present.summoned_until.map(|_| PortalOverride { direction: None, to: hub })
        };
        // A headset's eyes jitter in their last digits. Keeping the old ones lets history share them.
        let mut eyes = present.context.eyes;
        if Side::BOTH.into_iter().any(|side| has_changed(eyes[side], sample.eyes[side])) {
            eyes = sample.eyes;
        }
        Context { eyes, main_hand: self.frame.config.player.main_hand, door }
    }

    fn flow(&mut self, controls: &Controls) -> TimeMode {
        let restored = std::mem::take(&mut self.frame.present.restored);
        let (present, world) = (&self.frame.present, &self.frame.world);
        match world.state::<Player>().mode() {
            _ if restored => TimeMode::Restored,
            _ if controls.held.has(Intent::Rewind) && !present.in_menu => TimeMode::Rewinding,
            _ if present.is_paused() && !controls.returning => TimeMode::Paused,
            Mode::Caught if !controls.returning => TimeMode::Caught,
            Mode::Caught | Mode::Finished => TimeMode::Playing,
            _ if present.hold.is_some_and(|hold| hold.applies(&self.frame)) => TimeMode::Holding,
            _ => TimeMode::Playing,
        }
    }

    fn advance(&mut self, dt: Span, controls: &Controls) -> Result<(), ActorError> {
        let before = self.frame.world.state::<Player>().location.zone;
        let in_menu = self.frame.present.in_menu;
        self.tolerating(|game| match in_menu {
            true => game.timeline.runner_mut().tick(dt, controls).map(drop),
            false => game.timeline.tick(dt, controls.clone()).map(drop),
        })?;
        self.frame.world.clone_from(self.timeline.runner().snapshot());

        let mut haptics = Vec::new();
        let feelers = self.frame.registry.hooks().filter_map(|hooks| hooks.haptics.as_ref());
        feelers.for_each(|feel| feel(&self.frame, self.timeline.runner(), &mut haptics));
        self.effects.extend(haptics.into_iter().map(Effect::Haptic));
        self.tell_of_setbacks();

        let player = self.frame.world.state::<Player>();
        let (zone, caught) = (player.location.zone, player.mode() == Mode::Caught);
        match (in_menu, zone == self.frame.level.menu()) {
            (true, true) => return Ok(()),
            (true, false) => self.leave_menu(),
            (false, true) => {
                // The game is suspended just before the step through, and the menu is no part of it.
                self.timeline.forget_tick();
                (self.frame.present.in_menu, self.frame.present.summoned_until) = (true, None);
            }
            (false, false) if caught => self.frame.present.chime("caught"),
            (false, false) => {
                self.effects.extend((zone != before).then_some(Effect::Save(Slot::AUTO)))
            }
        }
        self.frame.game.clone_from(self.timeline.snapshot());
        if !self.frame.present.in_menu {
            self.act_on_news();
        }
        Ok(())
    }

    pub(super) fn leave_menu(&mut self) {
        self.show_history();
        // The suspended game still has the portal to the menu open, and this lets it close.
        self.frame.present.spent.set(Intent::Portal, true);
        (self.frame.present.displaced, self.frame.present.interrupted) = (true, true);
    }
}

fn has_changed(old: Eye, new: Eye) -> bool {
    let angles = |eye: Eye| glam::Vec4::new(eye.fov.left, eye.fov.right, eye.fov.up, eye.fov.down);
    let same = old.pose.position.abs_diff_eq(new.pose.position, 1e-3)
        && old.pose.orientation.dot(new.pose.orientation).abs() > 1.0 - 1e-6
        && angles(old).abs_diff_eq(angles(new), 1e-3);
    !same && new.pose.is_valid() && angles(new).is_finite()
}
