//! Each subsystem's part of a level, in that subsystem's own terms.

use sixfold_audio::Library;
use sixfold_rails::{Passage, Yard};
use sixfold_smart_objects::{Kinds, Stock};
use sixfold_zones::{Link, Plan};

use crate::{Level, Zone};

impl Level {
    /// The floors, walls, gates and bridges.
    pub fn plans(&self) -> &sixfold_zones::Setup {
        &self.plans
    }

    /// The ways from one platform to another that its rails open, for routes.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// How each of its [`links`](Self::links) is taken.
    pub fn passages(&self) -> &[Passage] {
        &self.passages
    }

    /// The sounds that it can play, built-in and its own.
    pub fn cues(&self) -> &sixfold_audio::Setup {
        &self.cues
    }

    /// The same, to be heard.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The kinds of object, built-in and its own.
    pub fn kinds(&self) -> Kinds {
        Kinds::new(&self.file.kinds)
    }

    /// The rails. A zone without any is listed too: a save may be in mid-ride on one that has gone.
    pub fn rails(&self) -> sixfold_rails::Setup {
        let mut setup = sixfold_rails::Setup::default();
        for (zone, plan) in self.planned() {
            let mut yard = Yard::default();
            (yard.floor, yard.rails) = (plan.floor.clone(), zone.rails.clone());
            setup.zones.insert(zone.name, yard);
        }
        setup
    }

    /// The objects. A zone without any is listed too, or an agent there would wait for an answer.
    pub fn objects(&self) -> sixfold_smart_objects::Setup {
        let mut setup = sixfold_smart_objects::Setup::default();
        setup.kinds.clone_from(&self.file.kinds);
        for zone in self.zones() {
            let mut stock = Stock::default();
            stock.objects.clone_from(&zone.objects);
            stock.agents.extend(zone.population().names());
            setup.zones.insert(zone.name, stock);
        }
        setup
    }

    /// The agents of each zone that has any.
    pub fn agents(&self) -> sixfold_agents::Setup {
        let mut setup = sixfold_agents::Setup::default();
        for (zone, plan) in self.planned() {
            let mut population = zone.population();
            population.floor = plan.floor.clone();
            if population.names().next().is_some() {
                setup.zones.insert(zone.name, population);
            }
        }
        setup
    }

    /// How many echoes each zone allows.
    pub fn echoes(&self) -> sixfold_echoes::Setup {
        let mut setup = sixfold_echoes::Setup::default();
        let allowing = self.zones().iter().filter(|zone| zone.echoes > 0);
        setup.zones.extend(allowing.map(|zone| (zone.name, zone.echoes as u8)));
        setup
    }

    pub(super) fn planned(&self) -> impl Iterator<Item = (&Zone, &Plan)> {
        self.zones().iter().zip(&self.plans.zones)
    }
}
