//! What only Windows does.

#![expect(unsafe_code, reason = "the test does to the game what Windows would")]

use std::os::windows::io::AsRawHandle;
use std::ptr::{null, null_mut, without_provenance};

use windows_sys::Win32::System::Console::CTRL_CLOSE_EVENT;
use windows_sys::Win32::System::Threading::{CreateRemoteThread, WaitForSingleObject};

use crate::home::Home;

/// Windows closes a console by starting a thread at `CtrlRoutine` in each of its processes, and ends
/// the process when that returns.
#[test]
fn closing_the_console_autosaves() {
    let home = Home::new();
    let (mut child, mut statuses) =
        home.follow("--level level.json --frames 99999999 --saves saves");
    let first = statuses.next().unwrap().unwrap();
    let reader = std::thread::spawn(move || statuses.map_while(Result::ok).last().unwrap_or(first));

    // SAFETY: the library is the system's own, and lies at one address in every process. The routine
    // takes the event's number, and the child's handle is open.
    unsafe {
        let system = libloading::Library::new("kernelbase.dll").unwrap();
        let (routine, event) =
            (*system.get("CtrlRoutine").unwrap(), without_provenance(CTRL_CLOSE_EVENT as usize));
        let process = child.as_raw_handle();
        let thread = CreateRemoteThread(process, null(), 0, Some(routine), event, 0, null_mut());
        assert!(!thread.is_null());
        WaitForSingleObject(thread, 60_000);
    }
    child.kill().and_then(|()| child.wait()).unwrap();

    let loaded = home.first_status("--level level.json --saves saves --load auto");
    let last: serde_json::Value = reader.join().unwrap().parse().unwrap();
    assert_eq!(loaded["hash"], last["hash"]);
}
