//! A path that stands inside a file.

use std::path::PathBuf;

/// Either slash parts its folders, so that what was written on Windows works everywhere.
pub(crate) fn path_of(written: &str) -> PathBuf {
    written.replace('\\', "/").into()
}
