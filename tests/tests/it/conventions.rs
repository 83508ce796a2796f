//! The rules of the tree that a compiler doesn't hold.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use sixfold_game::{ConfigSources, Level, Registry, Scenario};

use crate::support::{Run, files, root};

/// All that is built for a package, as each name and version with its sets of features.
fn built_for(package: &str) -> BTreeMap<String, BTreeSet<String>> {
    let arguments = "tree --locked --edges normal,build --prefix none --format {p}|{f}| --package";
    let mut cargo = Command::new(env!("CARGO"));
    let tree =
        cargo.current_dir(root("")).args(arguments.split(' ')).arg(package).output().unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let mut built = BTreeMap::<_, BTreeSet<_>>::new();
    for line in String::from_utf8(tree.stdout).unwrap().lines() {
        let parts = Vec::from_iter(line.split('|'));
        built.entry(parts[0].to_owned()).or_default().insert(parts[1].to_owned());
    }
    built
}

#[test]
fn by_cargo_no_crate_links_what_is_beside_or_above_it() {
    let registry = Registry::standard();
    let subsystems = Vec::from_iter(registry.subsystems().map(|name| name.replace('_', "-")));
    let actors =
        Vec::from_iter(subsystems.iter().map(String::as_str).filter(|it| *it != "persistence"));
    let mut allowed = Vec::from_iter(subsystems.iter().map(|name| (name.as_str(), vec![])));
    allowed.push(("plan", actors.clone()));
    allowed.push(("level", [&actors[..], &["content", "model", "plan"]].concat()));
    allowed.push((
        "sim",
        [&actors[..], &["content", "model", "plan", "level", "timeline", "scene"]].concat(),
    ));
    for (package, below) in allowed {
        for built in built_for(&format!("sixfold-{package}")).keys() {
            let name = built.split(' ').next().unwrap();
            let is_below = |ours| {
                [package, "core", "actor", "document"].contains(&ours) || below.contains(&ours)
            };
            let device = ["wgpu", "winit", "openxr", "cpal", "notify"].contains(&name)
                && (package, name) != ("audio", "cpal");
            assert!(
                !device && name.strip_prefix("sixfold-").is_none_or(is_below),
                "{package} links {name}"
            );
        }
    }
}

#[test]
fn by_cargo_both_programs_have_the_same_features_of_what_they_share() {
    let (game, lab) = (built_for("sixfold"), built_for("sixfold-lab"));
    for (name, features) in game.iter().filter(|(name, _)| lab.contains_key(*name)) {
        assert_eq!(*features, lab[name], "{name} is built twice; see crates/features/Cargo.toml");
    }
}

/// Asserts that the modules in a folder have an order, and returns all their code.
fn assert_no_circle(folder: &Path, path: &str) -> String {
    let mut modules = BTreeMap::new();
    for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_string_lossy().into_owned();
        let code = std::fs::read_to_string(&file);
        let code = code.unwrap_or_else(|_| assert_no_circle(&file, &format!("{path}::{name}")));
        modules.insert(name, code);
    }
    let all = String::from_iter(modules.values().cloned());
    let uses = |code: &str, name| {
        [path, "super"].iter().any(|it| code.contains(&format!("{it}::{name}::")))
    };
    while !modules.is_empty() {
        let names = Vec::from_iter(modules.keys().cloned());
        modules.retain(|name, code| {
            names.iter().any(|other| other != name && uses(code, other.clone()))
        });
        assert!(modules.len() < names.len(), "in {folder:?}, some of {names:?} import each other");
    }
    all
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for package in ["crates", "apps"].iter().flat_map(|it| std::fs::read_dir(root(it)).unwrap()) {
        assert_no_circle(&package.unwrap().path().join("src"), "crate");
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
