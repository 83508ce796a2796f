//! The rules of the tree that a compiler doesn't hold.

use std::collections::BTreeSet;

use cargo_metadata::{DependencyKind, MetadataCommand};
use sixfold_game::{ConfigSources, Level, Registry, Scenario};

use crate::support::{Run, files, root};

#[test]
fn no_subsystem_depends_on_another_or_on_a_device() {
    let metadata =
        MetadataCommand::new().manifest_path(root("Cargo.toml")).no_deps().exec().unwrap();
    let subsystems: BTreeSet<_> = Registry::standard()
        .subsystems()
        .map(|name| format!("sixfold-{}", name.replace('_', "-")))
        .collect();
    let foundations = ["sixfold-core", "sixfold-actor", "sixfold-document"];
    for name in subsystems.iter().map(String::as_str).chain(foundations).chain(["sixfold-game"]) {
        let package =
            metadata.packages.iter().find(|package| package.name.as_str() == name).unwrap();
        for dependency in package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal)
        {
            let needs = dependency.name.as_str();
            let device =
                ["wgpu", "winit", "openxr", "sixfold-render", "sixfold-xr"].contains(&needs);
            let sibling = needs.starts_with("sixfold") && !foundations.contains(&needs);
            assert!(!device && (!sibling || name == "sixfold-game"), "{name} depends on {needs}");
        }
    }
}

#[test]
fn the_schemas_are_those_of_the_types() {
    for (name, schema) in [("level", Level::schema()), ("scenario", Scenario::schema())] {
        let stored = std::fs::read_to_string(root(&format!("config/schemas/{name}.json"))).unwrap();
        let stored: serde_json::Value = serde_json::from_str(&stored).unwrap();
        assert!(
            stored == *schema.as_value(),
            "the {name} schema is out of date; run `just schemas`"
        );
    }
}

#[test]
fn every_level_scenario_and_config_in_the_manual_works() {
    let mut tried = 0;
    for page in files("docs", "md") {
        let (name, text) = (page.display().to_string(), std::fs::read_to_string(&page).unwrap());
        for (language, code) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            match language {
                "json" if code.contains("\"steps\"") => {
                    drop(Run::of(Scenario::parse(&name, code).unwrap()).pass())
                }
                "json" if code.contains("\"platforms\"") => {
                    drop(Level::parse(&name, code).unwrap())
                }
                "toml" if !code.contains("workspace") => {
                    let table = sixfold_document::Node::toml(&name, code.as_bytes()).unwrap();
                    ConfigSources::default().layer(table).resolve(&Registry::standard()).unwrap();
                }
                _ => continue,
            }
            tried += 1;
        }
    }
    assert!(tried >= 7, "only {tried} examples were found");
}

#[test]
fn custom_data_that_nobody_reads_is_refused_at_its_line() {
    let text = "{ \"zones\": [{ \"name\": \"a\", \"platforms\": [{ \"at\": [0, 0] }],\n\"custom\": { \"tally\": 1 } }] }";
    let faults = Registry::standard().check(&Level::parse("a.json", text).unwrap()).unwrap_err();
    assert!(
        faults.to_string().starts_with("a.json:2:13: unknown reader of custom data \"tally\""),
        "{faults}"
    );
}
