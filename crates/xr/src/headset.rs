use std::marker::PhantomData;

use openxr as xr;
use sixfold_core::{Eye, Haptic, Sample, Shared, Side, Span};

use crate::controllers::Controllers;
use crate::error::Doing;
use crate::hands::Hands;
use crate::lifecycle::{Command, Event, Lifecycle};
use crate::room::Room;
use crate::swapchain::Swapchain;
use crate::tracking::{Viewpoint, raw_fov, raw_pose};
use crate::{Error, Graphics, Runtime, vulkan};

pub(crate) const STEREO: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;

/// The length of a frame while the headset sleeps, when there is no display to wait for.
const DOZE: Span = Span::from_millis(50);

/// A frame that is about to be shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// What the devices report for the moment when it will be seen.
    pub sample: Sample,
    /// The time from one refresh of the display to the next.
    pub period: Span,
}

/// A session on a headset. Call [`wait`](Self::wait) and [`present`](Self::present) in turn.
pub struct Headset {
    // Fields drop in this order: the swapchain, all that holds the session, and then the device.
    swapchain: Swapchain,
    controllers: Controllers,
    hands: Hands,
    room: Room,
    head: xr::Space,
    waiter: xr::FrameWaiter,
    stream: xr::FrameStream<xr::Vulkan>,
    session: xr::Session<xr::Vulkan>,
    graphics: Graphics,
    runtime: Runtime,
    blend: xr::EnvironmentBlendMode,
    life: Lifecycle,
    viewpoint: Viewpoint,
    /// The frame that has been begun and not yet ended.
    begun: Option<xr::FrameState>,
    one_thread: PhantomData<*const ()>,
}

impl Headset {
    /// Starts a session. `needs` says what the device that will draw its frames must offer.
    pub fn open(
        runtime: Runtime,
        needs: impl FnOnce(&wgpu::Adapter) -> wgpu::DeviceDescriptor<'static>,
    ) -> Result<Self, Error> {
        let (graphics, binding) = vulkan::open(&runtime, needs)?;
        let (instance, system) = (&runtime.instance, runtime.system);
        // SAFETY: the runtime made these handles for this system, and the guard keeps them alive
        // for as long as the session is.
        let (session, waiter, stream) = unsafe {
            instance.create_session_with_guard(system, &binding, Box::new(graphics.clone()))
        }
        .doing("start a session")?;
        let blends = instance
            .enumerate_environment_blend_modes(system, STEREO)
            .doing("list its blend modes")?;
        let opaque = xr::EnvironmentBlendMode::OPAQUE;
        let room = Room::new(&session)?;
        Ok(Self {
            swapchain: Swapchain::new(&runtime, &session, &graphics.device)?,
            controllers: Controllers::new(&session)?,
            hands: if runtime.tracks_hands() { Hands::new(&session)? } else { Hands::default() },
            head: session
                .create_reference_space(xr::ReferenceSpaceType::VIEW, xr::Posef::IDENTITY)
                .doing("follow the head")?,
            blend: *blends.first().filter(|_| !blends.contains(&opaque)).unwrap_or(&opaque),
            life: Lifecycle::new(room.kind),
            room,
            waiter,
            stream,
            session,
            graphics,
            runtime,
            viewpoint: Viewpoint::default(),
            begun: None,
            one_thread: PhantomData,
        })
    }

    /// The device to draw with.
    pub fn graphics(&self) -> &Graphics {
        &self.graphics
    }

    /// The width and height of each eye's picture.
    pub fn resolution(&self) -> [u32; 2] {
        self.swapchain.size
    }

    /// Waits for the display, and reads the devices. `None` means that the runtime asks the game
    /// to quit. While the headset sleeps, frames still come, slowly, without focus or a head.
    pub fn wait(&mut self) -> Result<Option<Frame>, Error> {
        self.end_frame(None)?;
        if !self.poll()? {
            return Ok(None);
        }
        let mut sample = Sample::default();
        (sample.focused, sample.eyes) = (self.life.focused(), self.viewpoint.eyes);
        if !self.life.running() {
            std::thread::sleep(std::time::Duration::from_nanos(DOZE.nanos()));
            (sample.dt, sample.head) = (DOZE, None);
            return Ok(Some(Frame { sample, period: DOZE }));
        }

        let state = self.waiter.wait().doing("pace a frame")?;
        self.stream.begin().doing("begin a frame")?;
        self.begun = Some(state);
        let (at, period) =
            (state.predicted_display_time, state.predicted_display_period.as_nanos());
        let beat = self.life.beat(at.as_nanos(), period);
        if beat.recentred {
            self.room.measure(&self.session)?;
        }
        (sample.dt, sample.recentred, sample.bounds) = (beat.dt, beat.recentred, self.room.bounds);
        self.track(at, &mut sample)?;
        Ok(Some(Frame { sample, period: Span::from_nanos(period.unsigned_abs()).min(DOZE) }))
    }

    /// Ends the frame. If it will be seen, `draw` is given the eyes in room coordinates and an sRGB
    /// texture with a layer for each. It must submit its work, and use the texture last as a colour
    /// attachment.
    pub fn present<T>(
        &mut self,
        draw: impl FnOnce(&[Eye; 2], &wgpu::Texture) -> T,
    ) -> Result<Option<T>, Error> {
        let eyes = self.begun.filter(|frame| frame.should_render).map(|_| self.viewpoint.in_room());
        let drawn =
            eyes.map(|eyes| self.swapchain.draw(|target| draw(&eyes, target))).transpose()?;
        self.end_frame(eyes)?;
        Ok(drawn)
    }

    /// Shakes a controller, unless the system has the focus.
    pub fn buzz(&self, haptic: &Haptic) -> Result<(), Error> {
        if self.life.focused() { self.controllers.buzz(haptic) } else { Ok(()) }
    }

    /// Handles the runtime's events, and says whether the game may go on.
    fn poll(&mut self) -> Result<bool, Error> {
        let mut buffer = xr::EventDataBuffer::new();
        while let Some(event) =
            self.runtime.instance.poll_event(&mut buffer).doing("report events")?
        {
            let event = match event {
                xr::Event::SessionStateChanged(change) => Event::State(change.state()),
                xr::Event::InstanceLossPending(_) => Event::InstanceLoss,
                xr::Event::ReferenceSpaceChangePending(change) => {
                    Event::Recentre(change.reference_space_type(), change.change_time().as_nanos())
                }
                _ => continue,
            };
            tracing::debug!(?event);
            match self.life.handle(event) {
                Some(Command::Begin) => {
                    self.session.begin(STEREO).doing("begin the session")?;
                }
                Some(Command::End) => {
                    self.session.end().doing("end the session")?;
                }
                Some(Command::Quit) => return Ok(false),
                Some(Command::Lose) => return Err(Error::Lost),
                None if self.life.focused() => self.room.measure(&self.session)?,
                None => {}
            }
        }
        Ok(true)
    }

    fn track(&mut self, at: xr::Time, sample: &mut Sample) -> Result<(), Error> {
        let room = &self.room.space;
        let head = self.head.locate(room, at).doing("find the head")?;
        sample.head = self.viewpoint.follow(head.location_flags, head.pose);
        let (flags, views) =
            self.session.locate_views(STEREO, at, &self.head).doing("find the eyes")?;
        self.viewpoint.fit(flags, &views);
        sample.eyes = self.viewpoint.eyes;
        // Without focus the hands and buttons are the system's.
        if sample.focused {
            self.controllers.sync()?;
            for side in Side::BOTH {
                let hand = &mut sample.hands[side];
                hand.controller =
                    self.controllers.read(side, room, at).doing("read a controller")?;
                hand.joints = self.hands.read(side, room, at)?.map(Shared::new);
            }
        }
        Ok(())
    }

    /// Every frame that was begun is ended, with no layer if nothing was drawn.
    fn end_frame(&mut self, drawn_from: Option<[Eye; 2]>) -> Result<(), Error> {
        let Some(frame) = self.begun.take() else { return Ok(()) };
        let views = drawn_from.map(|eyes| {
            [0, 1].map(|eye| {
                xr::CompositionLayerProjectionView::new()
                    .pose(raw_pose(eyes[eye].pose))
                    .fov(raw_fov(eyes[eye].fov))
                    .sub_image(self.swapchain.image(eye as u32))
            })
        });
        let layer = (views.as_ref()).map(|views| {
            xr::CompositionLayerProjection::new().space(&self.room.space).views(views)
        });
        let layers = layer.as_deref();
        self.stream
            .end(frame.predicted_display_time, self.blend, layers.as_slice())
            .doing("end a frame")
    }
}
