use openxr::sys::Result as Code;

/// Why there is no headset to play on, or no longer one. Each says what to do about it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no loader, and no runtime is set as the active one.
    #[error(
        "no OpenXR loader or runtime is installed; install your headset's software (SteamVR, Meta \
         Quest Link, Monado or WiVRn) and make it the active OpenXR runtime"
    )]
    NotInstalled,
    /// The active runtime's manifest or library is missing or damaged.
    #[error("the active OpenXR runtime can't be loaded: {0}; install it again, or choose another")]
    Unloadable(String),
    /// No runtime is active, or it doesn't run.
    #[error(
        "no OpenXR runtime is running; start your headset's software (SteamVR, Meta Quest Link, \
         Monado or WiVRn) and make it the active OpenXR runtime"
    )]
    NoRuntime,
    /// The runtime has no headset.
    #[error("the OpenXR runtime {0:?} has no headset; connect it, switch it on and try again")]
    NoHeadset(String),
    /// The runtime or the GPU lacks something that can't be done without.
    #[error("{0}; update your headset's software and your GPU's driver")]
    Unsupported(String),
    /// The runtime has gone, or has taken the session away.
    #[error("the OpenXR runtime was lost; start it again, and then the game")]
    Lost,
    /// The runtime refused a call.
    #[error("the OpenXR runtime failed to {doing}: {cause}")]
    Failed {
        /// What was asked of it.
        doing: &'static str,
        /// Its answer.
        cause: String,
    },
    /// On Android, the app was packed without a loader.
    #[error("the APK has no OpenXR loader that works: {0}; build it again with OPENXR_LOADER set")]
    NotPacked(String),
}

impl Error {
    /// A loss is a loss, whichever call meets it.
    pub(crate) fn of(code: Code, doing: &'static str) -> Self {
        match code {
            Code::ERROR_INSTANCE_LOST | Code::ERROR_SESSION_LOST => Self::Lost,
            _ => Self::Failed { doing, cause: code.to_string() },
        }
    }
}

/// Says what a failed call was for.
pub(crate) trait Doing<T> {
    fn doing(self, what: &'static str) -> Result<T, Error>;
}

impl<T> Doing<T> for openxr::Result<T> {
    fn doing(self, what: &'static str) -> Result<T, Error> {
        self.map_err(|code| Error::of(code, what))
    }
}

/// The result of a call that is made directly. Some of its successes say more than that.
pub(crate) fn checked(code: Code) -> openxr::Result<Code> {
    if code.into_raw() >= 0 { Ok(code) } else { Err(code) }
}

/// Lets a call that the game can do without fail with a warning, unless the runtime is lost.
pub(crate) fn optional<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Error::Lost) => Err(Error::Lost),
        Err(error) => {
            tracing::warn!("{error}; going on without");
            Ok(None)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_optional_call_may_fail_but_may_not_hide_a_loss() {
        let call = |code| optional::<()>(Err(code).doing("track a hand"));
        assert_eq!(call(Code::ERROR_FEATURE_UNSUPPORTED), Ok(None));
        assert_eq!(call(Code::ERROR_SESSION_LOST), Err(Error::Lost));
        assert_eq!(call(Code::ERROR_INSTANCE_LOST), Err(Error::Lost));
    }
}
