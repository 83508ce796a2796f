//! The editor in a real window, with the X server's own pointer and keys.

use std::process::{Child, Command};
use std::time::Duration;

fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool").args(arguments.split(' ')).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// The windows whose titles match. A search that meets a window in the act of closing dies of it, and
/// finds none at all, so it is made again.
fn windows(title: &str) -> String {
    let mut search = Command::new("xdotool");
    search.args(["search", "--onlyvisible", "--name", title]);
    let whole = (0..20).map(|_| search.output().unwrap()).find(|it| it.stderr.is_empty());
    String::from_utf8(whole.expect("every search failed").stdout).unwrap()
}

fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let mut tries = (0..600).inspect(|_| std::thread::sleep(Duration::from_millis(100)));
    assert!(tries.any(|_| holds()), "it never came to be that {what}");
}

struct Lab(Child);

impl Drop for Lab {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

#[test]
#[ignore = "needs an X server and Monado: just test-headset"]
fn the_editor_paints_saves_and_plays_in_a_window_and_on_a_headset() {
    let [folder, saves] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let path = folder.path().join("new.json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_sixfold-lab"));
    command.arg("edit").arg(&path).env("SIXFOLD_SAVES", saves.path());
    let _lab =
        Lab(command.env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation").spawn().unwrap());
    until("the window is open", || !windows("^Sixfold.editor").is_empty());
    let editor = windows("^Sixfold.editor").trim().to_owned();
    let point_at = |x, y| {
        format!(
            "windowraise {editor} windowfocus --sync {editor} mousemove --window {editor} {x} {y}"
        )
    };

    // The first platform lies in the middle of the map, and the next ones 84 points apart.
    until("platforms are painted", || {
        xdotool(&format!("{} key 2 sleep 0.5 mousedown 1", point_at(512, 340)));
        xdotool(&format!("{} mouseup 1 sleep 0.5", point_at(512, 172)));
        !windows(r"new.json.\*").is_empty()
    });
    xdotool("key ctrl+s");
    until("it is saved", || path.exists());
    assert_eq!(sixfold_game::Level::read(&path).unwrap().zones()[0].platforms.len(), 3);

    for key in ["F5", "shift+F5"] {
        xdotool(&format!("{} key {key}", point_at(512, 340)));
        until("the game has its window", || windows("^Sixfold").lines().count() == 2);
        xdotool("sleep 3");
        assert_eq!(windows("^Sixfold").lines().count(), 2, "the game has ended by itself");
        xdotool(&format!("{} key F5", point_at(512, 340)));
        until("the game has left nothing behind", || {
            folder.path().read_dir().unwrap().count() == 1
        });
        assert_eq!(windows("^Sixfold").lines().count(), 1);
    }
}
