use serde::Deserialize;

use crate::Node;

#[derive(Debug, PartialEq, Deserialize)]
enum Facing {
    North,
    Turned(f32),
}

#[derive(Debug, PartialEq, Deserialize)]
struct Guard {
    at: [i32; 2],
    facing: Option<Facing>,
}

fn guards(text: &str) -> Result<Vec<Guard>, Vec<String>> {
    let guards = Node::json("g.json", text.as_bytes()).unwrap().decode();
    guards.map_err(|faults| faults.iter().map(ToString::to_string).collect())
}

#[test]
fn whole_floats_and_any_letter_case_are_taken() {
    let read = guards(r#"[{ "at": [2.0, -1e1], "facing": "NORTH" }]"#);
    assert_eq!(read, Ok(vec![Guard { at: [2, -10], facing: Some(Facing::North) }]));
}

#[test]
fn every_fault_is_reported_once() {
    let text = r#"[
        { "at": [0.5, 0], "facing": "nort" },
        { "ta": [0, 0] },
        { "facing": { "turned": 1e99 } },
        { "at": [0, 0, 0] },
        {},
        "tom"
    ]"#;
    let expected = [
        r#"g.json:2:18: in "at": expected a whole number, found 0.5"#,
        r#"g.json:2:37: in "facing": unknown choice "nort"; did you mean "North"? Valid: North, Turned"#,
        r#"g.json:3:11: unknown key "ta"; did you mean "at"? Valid: at, facing"#,
        r#"g.json:4:33: in "Turned": expected a finite number of ordinary size, found 1e99"#,
        r#"g.json:5:17: in "at": expected a list of 2, found a list of 3"#,
        r#"g.json:6:9: the key "at" is missing"#,
        r#"g.json:7:9: expected a table of keys and values, found the text "tom"; its keys are at, facing"#,
    ];
    assert_eq!(guards(text).unwrap_err(), expected);
}

#[test]
fn a_float_is_rounded_once() {
    // Halfway between two floats, and a little more: through f64 it would round down.
    let node = Node::json("f.json", b"1.00000005960464477539062500001").unwrap();
    assert_eq!(node.decode(), Ok(1.0 + f32::EPSILON));
}
