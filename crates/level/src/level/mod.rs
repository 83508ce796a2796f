//! A level that has been checked, and the checks.

mod anchors;
mod built_in;
mod check;
mod contents;
mod folder;
mod limits;
mod logic;
#[cfg(test)]
mod logic_tests;
mod models;
mod objects;
mod plans;
mod reach;
mod run;
mod setups;
mod slips;
mod sounds;
mod spelling;
#[cfg(test)]
mod tests;
mod trial;
mod wires;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sixfold_audio::{Cue, Library};
use sixfold_core::{Location, Name, Span};
use sixfold_document::{Check, Fault, Faults, Node, each};
use sixfold_model::Model;
use sixfold_plan::Planner;
use sixfold_rails::Passage;
use sixfold_zones::Link;

use crate::{LevelFile, Marks, Palette, Style, Zone, marks, menu};
use check::CheckLevel;
use folder::Folder;
pub use wires::{Terminal, Wire};

const FORMAT: u32 = 1;

/// A level that has passed every check.
///
/// It has one more zone than its file: the menu, which is built in and comes last.
#[derive(Clone, Debug)]
pub struct Level {
    file: LevelFile,
    plans: sixfold_zones::Setup,
    cues: sixfold_audio::Setup,
    links: Vec<Link>,
    passages: Vec<Passage>,
    planner: Arc<Planner>,
    /// Where the file has each zone, down to the items of its lists.
    outline: Arc<Node>,
    effects: Vec<(Name, Fault)>,
    library: Library,
    models: models::Models,
    source: Source,
    custom: Vec<(Name, Node)>,
    id: Name,
    start: Location,
    warnings: Faults,
    files: Vec<PathBuf>,
    neighbours: run::Neighbours,
}

/// All that a level's rules depend on, so that a recording can carry it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    id: Name,
    text: String,
    /// The length of each of the level's own sounds.
    sounds: BTreeMap<Name, Span>,
    /// The box round each of its models.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    models: models::Bounds,
    /// How it is started, if not as its text says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    trial: Option<trial::Trial>,
}

/// Where a level's sounds and models come from.
enum Assets<'a, 'b> {
    Folder(&'a mut Folder<'b>),
    /// What a recording says of them, if anything.
    Measures(Option<&'a Source>),
}

impl Level {
    /// Reads a level file.
    ///
    /// # Errors
    /// With everything that is wrong with it.
    pub fn read(path: &Path) -> Result<Self, Faults> {
        Self::read_with_files(path).0
    }

    /// As [`read`](Self::read), and gives its [`files`](Self::files) even if it is refused: those
    /// that were looked for, whether or not they were found.
    pub fn read_with_files(path: &Path) -> (Result<Self, Faults>, Vec<PathBuf>) {
        match Node::json_file(path) {
            Ok(root) => Self::in_folder(&root, path),
            Err(faults) => (Err(faults), vec![path.to_owned()]),
        }
    }

    /// Reads a level from text. It has no folder, so its own sounds are silent, and its models are
    /// blocks.
    ///
    /// # Errors
    /// With everything that is wrong with it.
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        let root = Node::json(name, text.as_bytes())?;
        Self::build(&root, name.into(), Assets::Measures(None))
    }

    /// Reads a level from a document that is, or stands within, the file at `path`.
    ///
    /// # Errors
    /// With everything that is wrong with it.
    pub fn from_document(root: &Node, path: &Path) -> Result<Self, Faults> {
        Self::in_folder(root, path).0
    }

    fn in_folder(root: &Node, path: &Path) -> (Result<Self, Faults>, Vec<PathBuf>) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut folder = Folder::of(path);
        let level = Self::build(root, Name::new(&stem), Assets::Folder(&mut folder));
        let files = Vec::from_iter(folder.sought.into_iter().chain([path.to_owned()]));
        (level.map(|level| Self { files: files.clone(), ..level }), files)
    }

    /// Reads the level that a recording carries. Its own sounds are silent, and its models are blocks.
    ///
    /// # Errors
    /// With everything that is wrong with it.
    pub fn recorded(source: &Source) -> Result<Self, Faults> {
        let root = Node::json("the recorded level", source.text.as_bytes())?;
        let mut level = Self::build(&root, source.id, Assets::Measures(Some(source)))?;
        let misfit = source.trial.as_ref().and_then(|trial| level.put_on(trial).pop());
        misfit.map_or(Ok(level), |cause| Err(root.fault(cause).into()))
    }

    fn build(root: &Node, stem: Name, assets: Assets<'_, '_>) -> Result<Self, Faults> {
        sixfold_document::check_format(root, "level", FORMAT)?;
        limits::of_text(root)?;
        let mut check = Check::default();
        let Some(mut file) = root.decode_into::<LevelFile>(&mut check.faults) else {
            return Err(check.faults);
        };
        let zones = root.near("zones");
        let Some(first) = file.zones.first() else {
            return Err(zones.fault("a level needs a zone").into());
        };
        let first = first.platforms.first().map(|platform| Location::new(first.name, platform.at));
        spelling::respell(&mut file);
        if !limits::of_contents(&file, root, &mut check) {
            return Err(check.faults);
        }
        check.names(zones, "zone", file.zones.iter().map(|zone| Some(zone.name)));
        for (index, zone) in file.zones.iter_mut().enumerate() {
            zone.name_the_nameless();
            anchors::resolve(zone, zones.near_item(index), &mut check);
        }
        let own_zones = file.zones.len();
        file.zones.push(menu::zone(&file.zones));

        let plans = each(&file.zones, zones)
            .map(|(zone, node)| plans::plan(zone, &file.variables, node, &mut check));
        let plans: Vec<_> = plans.collect();
        if let Some(start) = file.start {
            plans::check_location(start, root.near("start"), &plans[..own_zones], &mut check);
        }
        let ((library, lengths), models, bounds) = match assets {
            Assets::Folder(folder) => {
                let models = models::read(&mut file, folder, root, &mut check);
                let bounds = models.iter().map(|(file, it)| (file.clone(), it.bounds())).collect();
                (sounds::read(&file.sounds, folder, root, &mut check), models, bounds)
            }
            Assets::Measures(source) => {
                let (lengths, bounds) =
                    source.map(|it| (it.sounds.clone(), it.models.clone())).unwrap_or_default();
                (
                    (Library::default(), sounds::recorded(&file.sounds, &lengths)),
                    BTreeMap::new(),
                    bounds,
                )
            }
        };
        models::fit(&mut file, &bounds, root, &mut check);
        let mut cues = sixfold_audio::Setup::default();
        for (name, length) in &lengths {
            let replaced = cues.cues.get(name).copied().filter(|_| !spelling::is_newer(*name));
            let mut cue = replaced.unwrap_or(Cue::new(*length));
            cue.length = *length;
            cues.cues.insert(*name, cue);
        }

        let id = file.id.unwrap_or(stem);
        let custom = file.zones.iter().zip(zones.items());
        let mut level = Self {
            custom: custom
                .filter_map(|(zone, node)| Some((zone.name, node.get("custom")?.clone())))
                .collect(),
            start: file.start.or(first).unwrap_or_default(),
            source: Source {
                id,
                text: root.to_string(),
                sounds: lengths,
                models: bounds,
                trial: None,
            },
            plans: sixfold_zones::Setup::new(plans),
            warnings: Faults::default(),
            files: Vec::new(),
            neighbours: run::Neighbours::of(root),
            links: Vec::new(),
            passages: Vec::new(),
            planner: Arc::default(),
            outline: Arc::new(zones.outline(3)),
            effects: Vec::new(),
            id,
            file,
            cues,
            library,
            models,
        };
        level.check_contents(root, &mut check);
        level.effects = objects::check(&level, root, &mut check);
        if check.faults.is_empty() && limits::of_logic(&level, root, &mut check) {
            level.stand_props(root, &mut check);
        }
        if check.faults.is_empty() {
            (level.links, level.passages) = contents::survey_rails(&level, root, &mut check);
            level.planner = Arc::new(Planner::new(&level.setup_of_planner()));
            check.warnings.extend(level.out_of_reach());
        }
        level.warnings = check.warnings;
        check.faults.or_value(Some(level))
    }

    /// Checks what refers to other parts of the level.
    fn check_contents(&self, root: &Node, check: &mut Check) {
        marks::check(&self.file, root.near("marks"), check);
        let variables = &self.file.variables;
        for (name, node) in each(self.timeless(), root.near("timeless")) {
            if !variables.contains_key(name) {
                check.unknown(node, "variable", *name, variables.keys().copied());
            }
        }
        for (zone, node) in each(self.zones(), root.near("zones")) {
            for (bridge, node) in each(&zone.bridges, node.near("bridges")) {
                plans::check_location(bridge.to, node.near("to"), &self.plans.zones, check);
            }
            contents::check(self, zone, node, check);
            check.within(node, "echoes", zone.echoes, 0..=sixfold_echoes::Setup::MOST.into());
            if let Some(ambience) = zone.ambience {
                self.check_sound(ambience, node.near("ambience"), check);
            }
        }
    }

    fn check_sound(&self, sound: Name, node: &Node, check: &mut Check) {
        if !self.cues.cues.contains_key(&sound) {
            check.unknown(node, "sound", sound, self.cues.cues.keys().copied());
        }
    }

    /// What saves belong to.
    pub fn id(&self) -> Name {
        self.id
    }

    /// Where a new game begins.
    pub fn start(&self) -> Location {
        self.start
    }

    /// The scores that earn its marks.
    pub fn marks(&self) -> Marks {
        self.file.marks
    }

    /// The zones, in the file's order, and then the menu.
    pub fn zones(&self) -> &[Zone] {
        &self.file.zones
    }

    /// A zone by name.
    pub fn zone(&self, name: Name) -> Option<&Zone> {
        self.zones().iter().find(|zone| zone.name == name)
    }

    /// The name of the menu zone: `menu`, unless the level has taken that.
    pub fn menu(&self) -> Name {
        self.zones().last().map(|zone| zone.name).unwrap_or_default()
    }

    /// What each zone has under a subsystem's name in its `custom` table. A subsystem that has
    /// declared the type with `Module::reads` is only ever set up with a level
    /// where all of it decodes.
    pub fn custom<T: DeserializeOwned>(&self, subsystem: &str) -> impl Iterator<Item = (Name, T)> {
        self.custom
            .iter()
            .filter_map(move |(zone, table)| Some((*zone, table.get(subsystem)?.decode().ok()?)))
    }

    /// Each zone's `custom` table, for the program to check.
    pub fn custom_tables(&self) -> impl Iterator<Item = &Node> {
        self.custom.iter().map(|(_, table)| table)
    }

    /// The `custom` effects that it names, each with the fault to give if nobody has registered it.
    pub fn custom_effects(&self) -> &[(Name, Fault)] {
        &self.effects
    }

    /// A zone's own palette, or else the next in turn.
    pub fn palette(&self, zone: Name) -> Palette {
        let found = self.zones().iter().enumerate().find(|(_, it)| it.name == zone);
        found.map_or(Palette::Dusk, |(index, zone)| zone.palette.unwrap_or(Palette::nth(index)))
    }

    /// A zone's own style, or else the one that suits its palette.
    pub fn style(&self, zone: Name) -> Style {
        let own = self.zone(zone).and_then(|it| it.style);
        own.unwrap_or_else(|| Style::suiting(self.palette(zone)))
    }

    /// The model that a part's `file` names. A level that wasn't read from its folder has none.
    pub fn model(&self, file: &Path) -> Option<&Arc<Model>> {
        self.models.get(file)
    }

    /// All its models.
    pub fn models(&self) -> impl Iterator<Item = &Arc<Model>> {
        self.models.values()
    }

    /// What a recording must carry of it.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The level as it was written, to change.
    pub fn to_file(&self) -> LevelFile {
        let root = Node::json("the level", self.source.text.as_bytes());
        let decode = |root: Node| {
            let mut file = root.decode()?;
            models::leave_as_made(&mut file, &root);
            Ok(file)
        };
        root.and_then(decode).expect("this text has been decoded before")
    }

    /// The files that it was read from: its sounds, its models with theirs, and last its own.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What is allowed, but probably not meant. A [`review`](Self::review) finds more.
    pub fn warnings(&self) -> &Faults {
        &self.warnings
    }

    /// The JSON Schema of level files.
    pub fn schema() -> schemars::Schema {
        schemars::schema_for!(LevelFile)
    }
}
