use sixfold_actor::Threading;
use sixfold_core::{Side, Vec2};

use super::*;

fn resolve(file: &str, sets: &[&str]) -> Result<Config, String> {
    let mut sources = ConfigSources::default();
    sources.layer(Node::toml("my.toml", file.as_bytes()).map_err(|faults| faults.to_string())?);
    for set in sets {
        sources.set(set).map_err(|faults| faults.to_string())?;
    }
    sources.resolve(&Registry::standard()).map_err(|faults| faults.to_string())
}

#[test]
fn the_file_of_defaults_states_the_defaults() {
    let (registry, mut config) =
        (Registry::standard(), resolve(sixfold_content::DEFAULTS, &[]).unwrap());
    for subsystem in registry.subsystems() {
        let choices = registry.implementations(subsystem);
        let stated = config.subsystems.remove(&subsystem.into());
        assert_eq!(stated, (choices.len() > 1).then_some(choices[0]), "{subsystem}");
    }
    assert_eq!(config, Config::default());
}

#[test]
fn set_overrides_the_file_and_needs_no_quotes() {
    let file = "runner = 'inline'\n[player]\nmain_hand = 'Left'\nseated = false";
    let sets = ["player.seated=True", "subsystems.portal=BLINK", "player.room_size=[3, 2.5]"];
    let config = resolve(file, &sets).unwrap();
    assert_eq!((config.runner, config.player.main_hand), (Threading::Inline, Side::Left));
    assert!(config.player.seated && config.chooses("portal", "blink"));
    assert_eq!(config.player.room_size, Vec2::new(3.0, 2.5));
}

#[test]
fn an_unknown_choice_gets_the_nearest_and_the_valid_ones() {
    assert_eq!(
        resolve("[subsystems]\nportal = 'blnk'", &["subsystems.portal=walk"]).unwrap_err(),
        "my.toml:2:10: unknown portal \"blnk\"; did you mean \"blink\"? Valid: walk, blink"
    );
    let refusal = resolve("", &["subsystems.portl=walk"]).unwrap_err();
    assert!(refusal.contains("unknown subsystem \"portl\"; did you mean \"portal\"?"), "{refusal}");
}

#[test]
fn a_changed_setting_is_kept_beside_the_users_comments() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&file, "# mine\n[player]\nseated = false # my knee\neye_height = 1.5\n")
        .unwrap();
    let mut old = Config::default().with("zones", "unlocked");
    old.player.eye_height = Some(1.5);
    let mut new = old.clone().with("portal", "blink");
    (new.player.seated, new.player.eye_height, new.comfort.vignette) = (true, None, 0.7);
    writing::keep_changes(&file, &old, &new).unwrap();
    std::fs::remove_file(file.with_added_extension("bak")).unwrap();
    assert_eq!(
        std::fs::read_to_string(&file).unwrap(),
        "# mine\n[player]\nseated = true # my knee\n\n[subsystems]\nportal = \"blink\"\n\n[comfort]\nvignette = 0.7\n"
    );
}
