//! The rules of the tree that a compiler doesn't hold.

use std::collections::BTreeSet;

use cargo_metadata::{DependencyKind, MetadataCommand};
use sixfold_game::{Level, Registry, Scenario};

use crate::support::root;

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
