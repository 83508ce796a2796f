use serde_json::{Value, json};

use crate::{JsonText, Node};

fn patched(text: &str, patch: Value) -> Result<String, String> {
    JsonText::new("a.json", text.as_bytes()).unwrap().patched(&patch).map(|it| it.text().to_owned())
}

fn add(text: &str, path: &str, value: Value) -> String {
    patched(text, json!({ "op": "add", "path": path, "value": value })).unwrap()
}

fn remove(text: &str, path: &str) -> String {
    patched(text, json!({ "op": "remove", "path": path })).unwrap()
}

#[test]
fn what_is_added_is_laid_out_like_its_neighbours_and_leaves_no_trace() {
    let cases = [
        ("[1, 2]", "/-", "[1, 2, { \"a\": 1 }]"),
        ("[ 1, 2, ]", "/0", "[ { \"a\": 1 }, 1, 2, ]"),
        ("{\"k\":[1]}", "/k/1", "{\"k\":[1,{\"a\":1}]}"),
        ("{}", "/k", "{ \"k\": { \"a\": 1 } }"),
        ("[\r\n\t1 // one\r\n]", "/1", "[\r\n\t1, // one\r\n\t{ \"a\": 1 }\r\n]"),
        ("[\r  1,\r]", "/1", "[\r  1,\r  { \"a\": 1 },\r]"),
        ("[\n  // one\n  1\n]", "/0", "[\n  { \"a\": 1 },\n  // one\n  1\n]"),
        ("[\n  1,\n  2]", "/2", "[\n  1,\n  2,\n  { \"a\": 1 }]"),
        ("[{\n    \"b\": 2\n}]", "/1", "[{\n    \"b\": 2\n}, {\n    \"a\": 1\n}]"),
        ("{\n  \"b\": {\"c\": 2}\n}", "/k", "{\n  \"b\": {\"c\": 2},\n  \"k\": {\"a\": 1}\n}"),
    ];
    for (before, path, after) in cases {
        assert_eq!(add(before, path, json!({ "a": 1 })), after);
        assert_eq!(remove(after, &path.replace('-', "2")), before);
    }
}

#[test]
fn a_new_list_of_tables_has_a_line_for_each() {
    let expected = "{\n \"k\": [\n  { \"a\": [0, 1] }\n ]\n}";
    assert_eq!(add("{\n \"k\": []\n}", "/k/-", json!({ "a": [0, 1] })), expected);
    assert_eq!(add("{\n \"k\": 0\n}", "/k", json!([{ "a": [0, 1] }])), expected);
}

#[test]
fn no_comment_goes_with_its_neighbour() {
    assert_eq!(remove("[\n  // a, b\n  1, // c\n  2\n]", "/0"), "[\n  // a, b\n  // c\n  2\n]");
    assert_eq!(remove("[1, 2, // c\n  3]", "/1"), "[1, // c\n  3]");
    assert_eq!(remove("[/* a */ 1 /* , */, 2]", "/0"), "[/* a */  /* , */2]");
    assert_eq!(remove("[1, // a\n  2]", "/1"), "[1 // a\n]");
}

#[test]
fn a_replaced_value_keeps_the_text_of_all_that_stays() {
    let text = "{ at: [+1.50, 2e0], /* b */ 'n': 'x', \"path\": [.5, 6, 7.0] }";
    let value = json!({ "path": [0.5, 7], "n": "x", "at": [1.5, 3] });
    assert_eq!(add(text, "", value), "{ at: [+1.50, 3], /* b */ 'n': 'x', \"path\": [.5, 7.0] }");
}

#[test]
fn a_moved_item_keeps_its_text_and_its_remark_and_a_renamed_key_its_place() {
    let moved =
        |text, from, path| patched(text, json!({ "op": "move", "from": from, "path": path }));
    assert_eq!(
        moved("[\n 1.0, // a\n 2 // b\n]", "/0", "/-").unwrap(),
        "[\n 2, // b\n 1.0 // a\n]"
    );
    assert_eq!(moved("{a : 1, b: 2}", "/a", "/c~1d").unwrap(), "{\"c/d\" : 1, b: 2}");
}

#[test]
fn an_old_encoding_gets_escapes_for_what_it_may_lack() {
    let text = JsonText::new("a.json", b"[\"caf\xe9\"]").unwrap();
    let more = text.patched(&json!({ "op": "add", "path": "/-", "value": "я😀" })).unwrap();
    assert_eq!(more.bytes(), b"[\"caf\xe9\", \"\\u044f\\ud83d\\ude00\"]");
    assert_eq!(more.value(), json!(["café", "я😀"]));
}

#[test]
fn what_can_not_be_applied_says_why() {
    let copies = Value::from(vec![json!({ "op": "copy", "from": "", "path": "/walls/-" }); 40]);
    let cases = [
        (json!({ "op": "remove", "path": "/wals" }), "did you mean \"walls\""),
        (json!({ "op": "add", "path": "/walls/2", "value": 1 }), "there are 1"),
        (json!({ "op": "remove", "path": "/walls/00" }), "no place \"00\""),
        (json!({ "op": "add", "path": "/walls/0/x", "value": 1 }), "neither a list nor"),
        (json!({ "op": "add", "path": "/walls/0" }), "missing field `value`"),
        (json!({ "op": "move", "from": "/walls", "path": "/walls/0" }), "into itself"),
        (
            json!([{ "op": "test", "path": "/walls/0", "value": "1" }]),
            "operation 1: the test has failed",
        ),
        (json!({ "op": "remove", "path": "" }), "whole document"),
        (json!({ "op": "remove", "path": "/0".repeat(100_000) }), "more than 64 deep"),
        (json!(7), "an operation is a table"),
        (copies, "over the limit of 32 MiB"),
    ];
    let text = format!("{{ \"walls\": [1], \"about\": \"{}\" }}", "x".repeat(100_000));
    for (patch, cause) in cases {
        let error = patched(&text, patch).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_fault_is_traced_to_its_value_whatever_the_line_ends() {
    let text = JsonText::new(
        "a.json",
        "\u{feff}{\r\n\"é\": 1,\r\"a/b\": [0,\n{ \"я\": 0, \"k\": 2 }] }".as_bytes(),
    )
    .unwrap();
    let item = text.root().near("a/b").near_item(1);
    let elsewhere = Node::json("b.json", b"1").unwrap().fault("other");
    let found = text.pointers_of(&[item.fault("item"), item.key_fault("k", "key"), elsewhere]);
    assert_eq!(found, [Some("/a~1b/1".to_owned()), Some("/a~1b/1/k".to_owned()), None]);
}
