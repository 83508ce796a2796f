use super::*;

fn faults(text: &str) -> Vec<String> {
    Level::parse("my.json", text).unwrap_err().iter().map(ToString::to_string).collect()
}

#[test]
fn the_built_in_level_has_no_fault_and_no_warning() {
    assert_eq!(Level::built_in().warnings().to_string(), "");
}

#[test]
fn all_faults_are_reported_at_once_with_their_lines() {
    let found = faults(
        r#"{ "start": { "zone": "yrd", "platform": [0, 0] },
        "zones": [{ "name": "yard", "colour": 3,
        "platforms": [{ "at": [0, 0] }, { "at": [0, 0] }],
        "walls": [{ "from": [0, 0], "to": [1, 0], "height": -1 }],
        "bridges": [{ "from": [0, 0], "direction": "n", "to": { "zone": "yard", "platform": [4, 4] } }]
        }] }"#,
    );
    let expected = [
        "my.json:2:37: unknown key \"colour\"",
        "my.json:3:49: there is a platform at [0, 0] already",
        "my.json:4:61: \"height\" must be from 0.001 to 10000, not -1",
        "my.json:1:22: unknown zone \"yrd\"; did you mean \"yard\"?",
        "my.json:5:93: zone \"yard\" has no platform at [4, 4]",
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_newer_format_is_refused_before_its_keys_are() {
    let found = faults(r#"{ "format": 2, "worlds": [] }"#);
    assert!(matches!(&found[..], [only] if only.contains("format 2, which is newer")));
}

#[test]
fn a_wall_on_an_edge_stands_on_the_higher_platform() {
    let level = r#"{ "zones": [{ "name": "menu",
        "platforms": [{ "at": [0, 0], "height": -1 }, { "at": [0, -1], "height": 3 }],
        "walls": [{ "from": [-1, -1], "to": [1, -1] }, { "from": [9, 9], "to": [9, 8] }] }] }"#;
    let level = Level::parse("steps", level).unwrap();
    let bases: Vec<_> = level.plans.zones[0].walls.iter().map(|wall| wall.base).collect();
    assert_eq!(bases, [3.0, 0.0]);
    assert_eq!((level.id().as_str(), level.menu().as_str()), ("steps", "menu*"));
}

#[test]
fn a_level_can_not_read_outside_its_folder() {
    let outer = tempfile::tempdir().unwrap();
    let (secret, folder) = (outer.path().join("secret.wav"), outer.path().join("level"));
    std::fs::write(&secret, "secret").unwrap();
    std::fs::create_dir(&folder).unwrap();
    let mut names = vec!["../secret.wav", "..\\secret.wav", secret.to_str().unwrap()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, folder.join("link.wav")).unwrap();
        names.push("link.wav");
    }
    for name in names {
        let zones = serde_json::json!([{ "name": "a", "platforms": [{ "at": [0, 0] }] }]);
        let text = serde_json::json!({ "sounds": { "mine": name }, "zones": zones }).to_string();
        std::fs::write(folder.join("level.json"), text).unwrap();
        let faults = Level::read(&folder.join("level.json")).unwrap_err();
        assert!(faults[0].cause().ends_with("only name files in its own folder"), "{faults}");
    }
}
