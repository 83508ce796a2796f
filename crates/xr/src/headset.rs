use std::marker::PhantomData;

use glam::Vec2;
use openxr as xr;
use sixfold_core::{Eye, Foveation, Haptic, Sample, Side, Sides, Span};

use crate::controllers::Controllers;
use crate::error::{Doing, optional};
use crate::grasp::Grasp;
use crate::hands::Hands;
use crate::lifecycle::{Command, Event, Lifecycle};
use crate::picture::Picture;
use crate::room::Room;
use crate::runtime::STEREO;
use crate::tracking::Viewpoint;
use crate::{Error, Graphics, Options, Runtime, Targets, foveation, lenses, vulkan};

/// After this many frames in a row without an image, the player is taken to see nothing.
const MOST_LATE_IMAGES: u32 = 10;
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
    /// The triangles that each eye's lens hides, in the first frame and whenever they change. Each
    /// corner is the x and y of a point one metre before that eye.
    pub hidden: Option<[Vec<Vec2>; 2]>,
}

/// A session on a headset. Call [`wait`](Self::wait) and [`present`](Self::present) in turn.
pub struct Headset {
    // Fields drop in this order: the swapchains, all that holds the session, and then the device.
    picture: Picture,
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
    options: Options,
    viewpoint: Viewpoint,
    grasps: Sides<Grasp>,
    /// Whether the lenses have changed since a frame told of them.
    new_lenses: bool,
    late_images: u32,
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
        Self::open_with(runtime, Options::default(), needs)
    }

    /// As [`open`](Self::open), with these options from the start.
    pub fn open_with(
        runtime: Runtime,
        options: Options,
        needs: impl FnOnce(&wgpu::Adapter) -> wgpu::DeviceDescriptor<'static>,
    ) -> Result<Self, Error> {
        let wants_maps = options.foveation != Foveation::Off;
        let (graphics, binding, has_maps) =
            vulkan::open(&runtime, wants_maps && foveation::is_offered(&runtime.instance), needs)?;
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
        #[cfg(target_os = "android")]
        crate::android::declare_drawing_thread(&session)?;
        let picture =
            |foveated| Picture::new(&runtime, &session, &graphics.device, &options, foveated);
        let foveated = if has_maps { optional(picture(true))? } else { None };
        match &foveated {
            Some(_) => tracing::info!("foveation: {:?}", options.foveation),
            None if wants_maps => {
                tracing::info!("no foveation, as the runtime or the GPU lacks it")
            }
            None => {}
        }
        Ok(Self {
            picture: foveated.map_or_else(|| picture(false), Ok)?,
            controllers: Controllers::new(&session)?,
            hands: if runtime.tracks_hands() { Hands::new(&session)? } else { Hands::default() },
            head: session
                .create_reference_space(xr::ReferenceSpaceType::VIEW, xr::Posef::IDENTITY)
                .doing("follow the head")?,
            blend: *blends.first().filter(|_| !blends.contains(&opaque)).unwrap_or(&opaque),
            life: Lifecycle::default(),
            room: Room::new(&session)?,
            viewpoint: Viewpoint::new(runtime.tracks_place),
            waiter,
            stream,
            session,
            graphics,
            runtime,
            options,
            grasps: Sides::default(),
            new_lenses: true,
            late_images: 0,
            begun: None,
            one_thread: PhantomData,
        })
    }

    /// Changes how the headset is used, at any time.
    pub fn configure(&mut self, options: Options) -> Result<(), Error> {
        let old = self.options;
        let of_picture = |it: Options| (it.resolution, it.near_plane, it.foveation);
        if of_picture(old) != of_picture(options) {
            let (device, foveated) = (&self.graphics.device, self.picture.is_foveated());
            self.picture = Picture::new(&self.runtime, &self.session, device, &options, foveated)?;
        }
        self.options = options;
        if old.refresh_rate != options.refresh_rate && self.life.running() {
            lenses::ask_for_rate(&self.session, options.refresh_rate)?;
        }
        Ok(())
    }

    /// The device to draw with.
    pub fn graphics(&self) -> &Graphics {
        &self.graphics
    }

    /// The width and height of each eye's picture.
    pub fn resolution(&self) -> [u32; 2] {
        self.picture.size
    }

    /// The formats of what will be drawn into.
    pub fn formats(&self) -> Targets<wgpu::TextureFormat> {
        self.picture.formats()
    }

    /// Whether the headset showed frames when it was last waited for.
    pub fn is_awake(&self) -> bool {
        self.life.running()
    }

    /// Waits for the display, and reads the devices. `None` means that the runtime asks the game
    /// to quit. While the headset sleeps, frames still come, slowly, without focus or a head.
    pub fn wait(&mut self) -> Result<Option<Frame>, Error> {
        self.end_frame(false)?;
        if !self.poll()? {
            return Ok(None);
        }
        let mut sample = Sample::default();
        sample.focused = self.life.focused() && self.late_images < MOST_LATE_IMAGES;
        sample.eyes = self.viewpoint.eyes;
        if !self.life.running() {
            std::thread::sleep(std::time::Duration::from_nanos(DOZE.nanos()));
            (sample.dt, sample.head) = (DOZE, None);
            return Ok(Some(Frame { sample, period: DOZE, hidden: None }));
        }

        let state = self.waiter.wait().doing("pace a frame")?;
        self.stream.begin().doing("begin a frame")?;
        self.begun = Some(state);
        let (at, period) =
            (state.predicted_display_time, state.predicted_display_period.as_nanos());
        let beat = self.life.beat(at.as_nanos(), period);
        let moved =
            self.room.follow(&self.head, (at, beat.dt), beat.recentred || !sample.focused)?;
        (sample.dt, sample.recentred) = (beat.dt, beat.recentred || moved);
        if sample.recentred {
            self.room.measure(&self.session)?;
            self.picture.forget();
        }
        sample.head = self.viewpoint.locate(&self.session, &self.head, self.room.space(), at)?;
        (sample.eyes, sample.bounds) = (self.viewpoint.eyes, self.room.bounds);
        // Without focus the hands and buttons are the system's.
        if sample.focused {
            self.read_hands(at, &mut sample)?;
        }
        let new_lenses = std::mem::take(&mut self.new_lenses);
        let hidden = if new_lenses { lenses::hidden(&self.session)? } else { None };
        let period = Span::from_nanos(period.unsigned_abs()).min(DOZE);
        Ok(Some(Frame { sample, period, hidden }))
    }

    /// Ends the frame. If it will be seen, `draw` is given the eyes in room coordinates and an sRGB
    /// texture with a layer for each. It must submit its work, and use the texture last as a colour
    /// attachment. If the runtime has no image free in time, the last picture is shown again.
    pub fn present<T>(
        &mut self,
        draw: impl FnOnce(&[Eye; 2], &wgpu::Texture) -> T,
    ) -> Result<Option<T>, Error> {
        self.show(false, |eyes, targets| draw(eyes, targets.colour))
    }

    /// As [`present`](Self::present), with a texture for the depth too, if the [`Options`] ask for
    /// that and the runtime takes it.
    pub fn present_with_depth<T>(
        &mut self,
        draw: impl FnOnce(&[Eye; 2], Targets<&wgpu::Texture>) -> T,
    ) -> Result<Option<T>, Error> {
        self.show(true, draw)
    }

    fn show<T>(
        &mut self,
        with_depth: bool,
        draw: impl FnOnce(&[Eye; 2], Targets<&wgpu::Texture>) -> T,
    ) -> Result<Option<T>, Error> {
        let Some(frame) = self.begun.filter(|frame| frame.should_render) else {
            return self.end_frame(false).map(|()| None);
        };
        let mut located = Ok(None);
        let drawn = self.picture.draw(with_depth, |targets| {
            // The game's step and the wait for the images have taken time, so the runtime now knows
            // better where the eyes will be.
            let at = frame.predicted_display_time;
            located = self.viewpoint.locate(&self.session, &self.head, self.room.space(), at);
            let eyes = self.viewpoint.in_room();
            (eyes, draw(&eyes, targets))
        })?;
        located?;
        self.late_images = if drawn.is_some() { 0 } else { self.late_images.saturating_add(1) };
        if self.late_images == MOST_LATE_IMAGES {
            tracing::warn!("the runtime gives no image to draw in, so the game waits");
        }
        self.end_frame(true).map(|()| drawn)
    }

    /// Shakes a controller, unless the system has the focus.
    pub fn buzz(&self, haptic: &Haptic) -> Result<(), Error> {
        if self.life.focused() { self.controllers.buzz(haptic) } else { Ok(()) }
    }

    /// Handles the runtime's events, and says whether the game may go on.
    fn poll(&mut self) -> Result<bool, Error> {
        let mut buffer = xr::EventDataBuffer::new();
        let instance = &self.runtime.instance;
        while let Some(event) = instance.poll_event(&mut buffer).doing("report events")? {
            let event = match event {
                xr::Event::SessionStateChanged(change) => Event::State(change.state()),
                xr::Event::InstanceLossPending(_) => Event::InstanceLoss,
                xr::Event::ReferenceSpaceChangePending(change) => {
                    Event::Recentre(change.change_time().as_nanos())
                }
                xr::Event::UserPresenceChangedEXT(change) => Event::Worn(change.is_user_present()),
                xr::Event::VisibilityMaskChangedKHR(_) => {
                    self.new_lenses = true;
                    continue;
                }
                _ => continue,
            };
            tracing::debug!(?event);
            match self.life.handle(event) {
                Some(Command::Begin) => {
                    self.session.begin(STEREO).doing("begin the session")?;
                    if self.options.refresh_rate.is_some() {
                        lenses::ask_for_rate(&self.session, self.options.refresh_rate)?;
                    }
                }
                Some(Command::End) => {
                    self.session.end().doing("end the session")?;
                    self.picture.forget();
                }
                Some(Command::Quit) => return Ok(false),
                Some(Command::Lose) => return Err(Error::Lost),
                None if self.life.focused() => self.room.measure(&self.session)?,
                None => {}
            }
        }
        Ok(true)
    }

    fn read_hands(&mut self, at: xr::Time, sample: &mut Sample) -> Result<(), Error> {
        let room = self.room.space();
        self.controllers.sync()?;
        for side in Side::BOTH {
            let device = self.controllers.device(side).doing("name a controller")?;
            let controller =
                self.controllers.read(side, room, (at, sample.dt)).doing("read a controller")?;
            let (is_main, seen) =
                (side == self.options.main_hand, self.hands.read(side, room, at)?);
            sample.hands[side] = self.grasps[side].sample(device, is_main, controller, seen);
        }
        Ok(())
    }

    /// Every frame that was begun is ended: with the last picture if it is `shown`, else with none.
    fn end_frame(&mut self, shown: bool) -> Result<(), Error> {
        let Some(frame) = self.begun.take() else { return Ok(()) };
        let ended = self.picture.as_layer(self.room.space(), |layers| {
            let layers = if shown { layers } else { &[] };
            self.stream.end(frame.predicted_display_time, self.blend, layers)
        });
        ended.doing("end a frame")
    }
}
