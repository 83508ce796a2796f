//! Types on the rig's X server, and looks at it.

use std::path::Path;
use std::process::Command;

use sixfold_render::Picture;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

pub(crate) fn xdotool(arguments: &str) {
    let mut xdotool = Command::new("xdotool");
    let status =
        xdotool.args(arguments.split(' ')).env("DISPLAY", super::input_display()).status().unwrap();
    assert!(status.success(), "xdotool {arguments}");
}

/// Asks the game's window to close, as a window manager does when its close button is clicked.
pub(crate) fn close_window() {
    super::monado();
    let found = Command::new("xdotool").args(["search", "--name", "^Sixfold"]).output().unwrap();
    let window = String::from_utf8(found.stdout).unwrap().trim().parse().unwrap();
    let (server, _) = x11rb::connect(None).unwrap();
    let atom =
        |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let request = [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
    let event = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), request);
    server.send_event(false, window, EventMask::NO_EVENT, event).unwrap().check().unwrap();
}

/// What the whole screen shows.
pub(crate) struct Shot(Picture);

impl Shot {
    /// It is also [kept](Self::keep).
    pub(crate) fn take(name: &str) -> Self {
        super::monado();
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("screen.png");
        let mut import = Command::new("import");
        assert!(import.args(["-silent", "-window", "root"]).arg(&file).status().unwrap().success());
        let shot = Self::load(&file);
        shot.keep(name);
        shot
    }

    /// Keeps it under that name, if `SIXFOLD_PICTURES` names a folder.
    pub(crate) fn keep(&self, name: &str) {
        if let Some(kept) = std::env::var_os("SIXFOLD_PICTURES") {
            self.0.save(&Path::new(&kept).join(format!("{name}.png"))).unwrap();
        }
    }

    pub(crate) fn load(file: &Path) -> Self {
        Self(Picture::load(file).unwrap())
    }

    /// How many pixels differ sharply from their left neighbour.
    pub(crate) fn sharp_edges(&self) -> usize {
        let [width, height] = self.0.size();
        let step = |x, y| self.0.pixel(x - 1, y)[1].abs_diff(self.0.pixel(x, y)[1]);
        (0..height).map(|y| (1..width).filter(|x| step(*x, y) > 40).count()).sum()
    }

    /// The mean colour round a point, given in shares of the width and the height.
    pub(crate) fn colour(&self, x: f32, y: f32) -> [u8; 3] {
        let [width, height] = self.0.size();
        let (x, y) = ((x * width as f32) as u32 - 8, (y * height as f32) as u32 - 8);
        let patch = || (0..256).map(|n| self.0.pixel(x + n % 16, y + n / 16));
        [0, 1, 2]
            .map(|part| ((patch().map(|it| u32::from(it[part])).sum::<u32>() + 128) / 256) as u8)
    }
}
