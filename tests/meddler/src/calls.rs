//! The calls that are meddled with. The loader calls each as the specification says, with pointers
//! that are valid for it, and Monado's own is called with the same. That is why each is sound.

#![expect(unsafe_code, reason = "a runtime is a C interface")]

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::{mem, slice};

use openxr::sys::{Handle, Result, *};

use crate::{Note, Trouble, foveation};

const BARE_HANDS: &CStr = c"/interaction_profiles/ext/hand_interaction_ext";
/// Extensions that Monado lacks. The last is offered only on request.
const ADDED: [&CStr; 3] =
    [c"XR_EXT_user_presence", c"XR_FB_hand_tracking_aim", c"XR_EXT_hand_tracking_data_source"];

static LOOKUP: OnceLock<pfn::GetInstanceProcAddr> = OnceLock::new();
/// Monado's function for each of ours, by name.
static MONADO: Mutex<BTreeMap<&str, pfn::VoidFunction>> = Mutex::new(BTreeMap::new());
static STAGE: AtomicU64 = AtomicU64::new(0);
static FOVEATED: AtomicU64 = AtomicU64::new(0);
static BARE_HANDS_PATH: AtomicU64 = AtomicU64::new(0);
static TOLD_TAKEN_OFF: AtomicBool = AtomicBool::new(false);
static HAS_IMAGE: AtomicBool = AtomicBool::new(false);

#[unsafe(export_name = "xrNegotiateLoaderRuntimeInterface")]
unsafe extern "system" fn negotiate(
    offer: *const NegotiateLoaderInfo,
    answer: *mut NegotiateRuntimeRequest,
) -> Result {
    static LIBRARY: LazyLock<libloading::Library> = LazyLock::new(|| {
        // SAFETY: Monado's initialisers may run.
        unsafe { libloading::Library::new("libopenxr_monado.so") }.expect("Monado is installed")
    });
    // SAFETY: see the top of this file.
    unsafe {
        let real = LIBRARY
            .get::<pfn::NegotiateLoaderRuntimeInterface>("xrNegotiateLoaderRuntimeInterface");
        let result = real.expect("Monado is a runtime")(offer, answer);
        (*answer).get_instance_proc_addr.replace(look_up).map(|real| LOOKUP.set(real));
        result
    }
}

/// Declares the calls. In each body, the name after `as` is Monado's own function.
macro_rules! meddle {
    ($($name:ident as $real:ident($($argument:ident: $type:ty),*) $body:block)*) => {
        unsafe extern "system" fn look_up(instance: Instance, name: *const c_char, found: *mut Option<pfn::VoidFunction>) -> Result {
            // SAFETY: see the top of this file. A function is called only with its own type.
            unsafe {
                if let Some(added) = foveation::function(CStr::from_ptr(name)) {
                    *found = Some(added);
                    return Result::SUCCESS;
                }
                let result = LOOKUP.wait()(instance, name, found);
                $(if let Some(real) = (*found).filter(|_| CStr::from_ptr(name).to_str() == Ok(concat!("xr", stringify!($name)))) {
                    unsafe extern "system" fn ours($($argument: $type),*) -> Result {
                        let real = MONADO.lock().expect("nothing panics with it")[stringify!($name)];
                        // SAFETY: likewise.
                        unsafe {
                            let $real = mem::transmute::<pfn::VoidFunction, pfn::$name>(real);
                            $body
                        }
                    }
                    MONADO.lock().expect("nothing panics with it").insert(stringify!($name), real);
                    *found = Some(mem::transmute::<pfn::$name, pfn::VoidFunction>(ours));
                })*
                result
            }
        }
    };
}

meddle! {
    EnumerateInstanceExtensionProperties as real(layer: *const c_char, room: u32, count: *mut u32, list: *mut ExtensionProperties) {
        let result = real(layer, room, count, list);
        let of_foveation = foveation::EXTENSIONS.iter().filter(|_| Trouble::Foveates.is_on());
        for name in ADDED[..2 + usize::from(Trouble::KnowsSources.is_on())].iter().chain(of_foveation) {
            if *count < room {
                let added = &mut *list.add(*count as usize);
                added.extension_name.as_mut_ptr().copy_from(name.as_ptr(), name.count_bytes() + 1);
                added.extension_version = 1;
            }
            *count += 1;
        }
        result
    }

    CreateInstance as real(info: *const InstanceCreateInfo, instance: *mut Instance) {
        let mut names = slice::from_raw_parts((*info).enabled_extension_names, (*info).enabled_extension_count as usize).to_vec();
        names.retain(|name| ADDED.iter().chain(&foveation::EXTENSIONS).all(|added| *added != CStr::from_ptr(*name)));
        let known = InstanceCreateInfo { enabled_extension_count: names.len() as u32, enabled_extension_names: names.as_ptr(), ..*info };
        real(&raw const known, instance)
    }

    StringToPath as real(instance: Instance, text: *const c_char, path: *mut Path) {
        let result = real(instance, text, path);
        if CStr::from_ptr(text) == BARE_HANDS {
            BARE_HANDS_PATH.store((*path).into_raw(), Relaxed);
        }
        result
    }

    GetSystem as real(instance: Instance, info: *const SystemGetInfo, system: *mut SystemId) {
        if Trouble::Unplugged.is_on() { Result::ERROR_FORM_FACTOR_UNAVAILABLE } else { real(instance, info, system) }
    }

    PollEvent as real(instance: Instance, event: *mut EventDataBuffer) {
        let taken_off = Trouble::TakenOff.is_on();
        if Trouble::Asleep.is_on() {
            Result::EVENT_UNAVAILABLE
        } else if TOLD_TAKEN_OFF.swap(taken_off, Relaxed) != taken_off {
            let (ty, is_user_present) = (EventDataUserPresenceChangedEXT::TYPE, (!taken_off).into());
            *event.cast() = EventDataUserPresenceChangedEXT { ty, is_user_present, ..mem::zeroed() };
            Result::SUCCESS
        } else {
            real(instance, event)
        }
    }

    CreateReferenceSpace as real(session: Session, info: *const ReferenceSpaceCreateInfo, space: *mut Space) {
        let result = real(session, info, space);
        if (*info).reference_space_type == ReferenceSpaceType::STAGE {
            STAGE.store((*space).into_raw(), Relaxed);
        }
        result
    }

    LocateSpace as real(space: Space, base: Space, time: Time, found: *mut SpaceLocation) {
        let result = real(space, base, time, found);
        if Trouble::NoStage.is_on() && base.into_raw() == STAGE.load(Relaxed) {
            (*found).location_flags = SpaceLocationFlags::EMPTY;
        } else if Trouble::Guessing.is_on() {
            (*found).location_flags &= !SpaceLocationFlags::POSITION_TRACKED;
        } else if Trouble::BetterGuess.is_on() && HAS_IMAGE.load(Relaxed) {
            (*found).pose.position.y += 1.0;
        }
        result
    }

    GetCurrentInteractionProfile as real(session: Session, hand: Path, state: *mut InteractionProfileState) {
        let result = real(session, hand, state);
        if Trouble::BareHands.is_on() {
            (*state).interaction_profile = Path::from_raw(BARE_HANDS_PATH.load(Relaxed));
        }
        result
    }

    CreateHandTrackerEXT as real(session: Session, info: *const HandTrackerCreateInfoEXT, tracker: *mut HandTrackerEXT) {
        if let Some(asked) = (*info).next.cast::<HandTrackingDataSourceInfoEXT>().as_ref() {
            let sources = slice::from_raw_parts(asked.requested_data_sources, asked.requested_data_source_count as usize);
            Note::Sources.write(format!("{sources:?}"));
        }
        real(session, info, tracker)
    }

    LocateHandJointsEXT as real(tracker: HandTrackerEXT, info: *const HandJointsLocateInfoEXT, joints: *mut HandJointLocationsEXT) {
        if let Some(aim) = (*joints).next.cast::<HandTrackingAimStateFB>().as_mut().filter(|_| Trouble::SystemGesture.is_on()) {
            aim.status |= HandTrackingAimFlagsFB::SYSTEM_GESTURE;
        }
        real(tracker, info, joints)
    }

    CreateSwapchain as real(session: Session, info: *const SwapchainCreateInfo, swapchain: *mut Swapchain) {
        let result = real(session, &SwapchainCreateInfo { next: std::ptr::null(), ..*info }, swapchain);
        let asked = (*info).next.cast::<SwapchainCreateInfoFoveationFB>().as_ref();
        if asked.is_some_and(|it| it.flags == SwapchainCreateFoveationFlagsFB::FRAGMENT_DENSITY_MAP) {
            FOVEATED.store((*swapchain).into_raw(), Relaxed);
        }
        result
    }

    EnumerateSwapchainImages as real(swapchain: Swapchain, room: u32, count: *mut u32, list: *mut SwapchainImageBaseHeader) {
        if swapchain.into_raw() == FOVEATED.load(Relaxed) && !Trouble::NoMaps.is_on() {
            for index in 0..room {
                let image = list.cast::<SwapchainImageVulkanKHR>().add(index as usize);
                if let Some(map) = (*image).next.cast::<SwapchainImageFoveationVulkanFB>().as_mut() {
                    map.image = foveation::FIRST_MAP + u64::from(index);
                }
            }
        }
        real(swapchain, room, count, list)
    }

    AcquireSwapchainImage as real(swapchain: Swapchain, info: *const SwapchainImageAcquireInfo, index: *mut u32) {
        let result = real(swapchain, info, index);
        if swapchain.into_raw() == FOVEATED.load(Relaxed) {
            foveation::ACQUIRED.store(*index, Relaxed);
        }
        result
    }

    WaitSwapchainImage as real(swapchain: Swapchain, info: *const SwapchainImageWaitInfo) {
        HAS_IMAGE.store(true, Relaxed);
        if Trouble::LateImages.is_on() { Result::TIMEOUT_EXPIRED } else { real(swapchain, info) }
    }

    EndFrame as real(session: Session, info: *const FrameEndInfo) {
        HAS_IMAGE.store(false, Relaxed);
        Note::Layer.write(match (*info).layer_count {
            0 => String::new(),
            _ => {
                let view = &*(*(*(*info).layers).cast::<CompositionLayerProjection>()).views;
                let Extent2Di { width, height } = view.sub_image.image_rect.extent;
                let depth = view.next.cast::<CompositionLayerDepthInfoKHR>().as_ref();
                let depth = depth.map(|it| format!(" {} {}", it.near_z, it.far_z)).unwrap_or_default();
                format!("{width} {height} {}{depth}", view.pose.position.y)
            }
        });
        real(session, info)
    }
}
