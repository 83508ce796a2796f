//! No work is lost: not the designer's, and not another program's.

use std::fs;

use serde_json::{Value, json};

use super::draft_of;
use crate::Draft;

const LEVEL: &str = "{\n  \"id\": \"a\",\n\n  \"about\": \"b\",\n\n  \"zones\": []\n}\n";

fn set(key: &str, value: &str) -> Value {
    json!({ "op": "replace", "path": format!("/{key}"), "value": value })
}

#[test]
fn a_crash_leaves_the_work_to_be_recovered_and_a_save_leaves_only_the_level() {
    let (mut draft, path, folder) = draft_of(LEVEL);
    draft.apply(&set("id", "first")).unwrap();
    let work = draft.bytes();
    drop(draft);

    // Another draft neither takes it unasked, nor writes over it.
    let mut other = Draft::open(&path).unwrap();
    assert_eq!(other.bytes(), LEVEL.as_bytes());
    other.apply(&set("id", "second")).unwrap();
    other.undo().unwrap();
    assert_eq!(fs::read(other.leftover().unwrap()).unwrap(), work);

    other.recover().unwrap();
    assert_eq!((other.bytes(), other.leftover()), (work.clone(), None));
    other.save().unwrap();
    assert_eq!(fs::read(&path).unwrap(), work);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn another_programs_change_is_taken_or_merged_and_never_overwritten() {
    let (mut draft, path, _folder) = draft_of(LEVEL);
    let first = LEVEL.replace("\"b\"", "\"c\" /* theirs */");
    fs::write(&path, &first).unwrap();
    assert_eq!((draft.follow_file(), draft.bytes()), (Ok(true), first.clone().into_bytes()));

    draft.apply(&set("id", "mine")).unwrap();
    let second = first.replace("\"c\"", "\"d\"");
    fs::write(&path, &second).unwrap();
    assert!(draft.save().unwrap_err().cause().contains("another program"));
    assert_eq!(fs::read_to_string(&path).unwrap(), second);
    draft.merge().and_then(|()| draft.save()).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), second.replace("\"a\"", "\"mine\""));

    // Where both have changed one line, each keeps their own file.
    draft.apply(&set("id", "mine again")).unwrap();
    let mine = draft.bytes();
    fs::write(&path, &second).unwrap();
    assert!(draft.merge().unwrap_err().cause().contains("the same lines"));
    draft.reload().unwrap();
    assert_eq!(
        (draft.bytes(), fs::read(draft.leftover().unwrap()).unwrap()),
        (second.into_bytes(), mine)
    );
}

#[test]
fn a_half_typed_change_is_not_overwritten_either() {
    let (mut draft, path, _folder) = draft_of(LEVEL);
    fs::write(&path, "{ \"id\": ").unwrap();
    assert!(draft.save().is_err());
    assert_eq!((fs::read(&path).unwrap(), draft.bytes()), (b"{ \"id\": ".to_vec(), LEVEL.into()));
}

#[test]
#[cfg(unix)]
fn a_saved_file_keeps_its_permissions_and_a_read_only_one_its_text() {
    use std::os::unix::fs::PermissionsExt;

    for (mode, is_saved) in [(0o640, true), (0o444, false)] {
        let (mut draft, path, _folder) = draft_of(LEVEL);
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        draft.apply(&set("id", "mine")).unwrap();
        assert_eq!((draft.save().is_ok(), draft.is_unsaved()), (is_saved, !is_saved));
        assert_eq!(fs::read_to_string(&path).unwrap().contains("mine"), is_saved);
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_file_that_the_level_names_counts_as_a_change_once_for_each_edit_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let (path, sound) = (folder.path().join("yard.json"), folder.path().join("tone.flac"));
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/sounds/tone.flac"), &sound)
        .unwrap();
    let text = r#"{ "sounds": { "tone": "tone.flac" }, "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }] }] }"#;
    std::fs::write(&path, text).unwrap();
    let (mut draft, level) =
        (Draft::open(&path).unwrap(), sixfold_level::Level::read(&path).unwrap());
    let revisions = [false, false, true, false].map(|is_edited| {
        let file = std::fs::File::options().write(true).open(&sound).unwrap();
        is_edited.then(|| file.set_modified(std::time::UNIX_EPOCH).unwrap());
        draft.follow_assets(&level);
        draft.revision()
    });
    assert_eq!((revisions, draft.is_unsaved()), ([0, 0, 1, 1], false));
}
