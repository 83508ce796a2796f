//! The subsystems that a game is made of, and their implementations by name.

mod module;

use std::any::Any;
use std::sync::Arc;

use sixfold_actor::{
    Actor, ActorSet, Hook, Implementation, Others, PerBody, RunOptions, Subsystem, Wiring,
};
use sixfold_core::Name;
use sixfold_document::{Fault, Faults, unknown};
use sixfold_level::Level;
use sixfold_smart_objects::{Call, Effect, Effects, Nearest, Priority, SmartObjects};

use crate::{Alone, Config, Controls, Drawing, Error, Isolated};
pub(crate) use module::Hooks;
pub use module::Module;
use module::{Maker, maker};

type Join = Box<
    dyn Fn(&Registry, &Level, &Config, &mut ActorSet<Controls>) -> Result<(), Fault> + Send + Sync,
>;

type Isolate = fn(&Arc<Registry>, &Arc<Level>, &Config) -> Result<Box<dyn Isolated>, Error>;

/// The subsystems that a game is made of. [`standard`](Self::standard) has Sixfold's own, and a
/// program can add implementations and whole subsystems to that.
pub struct Registry {
    members: Vec<Member>,
    /// The actors that run a member's implementation again for the echoes.
    for_echoes: Vec<Join>,
    hook: Option<Hook>,
    effects: Effects,
}

struct Member {
    name: &'static str,
    choices: Vec<Name>,
    /// A `Vec<Maker<S>>` in the order of `choices`, if the subsystem is an actor.
    makers: Box<dyn Any + Send + Sync>,
    /// Adds it to the world's actors, if it belongs there.
    join: Option<Join>,
    isolate: Option<Isolate>,
    hooks: Hooks,
}

impl Member {
    fn actor<S: Subsystem>() -> Self {
        Self {
            name: S::NAME,
            choices: Vec::new(),
            makers: Box::new(Vec::<Maker<S>>::new()),
            join: None,
            isolate: Some(Alone::<S>::start),
            hooks: Hooks::default(),
        }
    }
}

impl Registry {
    /// With the modules that `register` adds, which are Sixfold's own.
    pub(crate) fn of_standard(register: fn(&mut Self)) -> Self {
        let mut registry = Self {
            members: Vec::new(),
            for_echoes: Vec::new(),
            hook: None,
            effects: Effects::default(),
        };
        register(&mut registry);
        registry.members.iter_mut().for_each(|it| it.hooks.drawing.standard = Some(it.name));
        registry
    }

    /// Adds a subsystem to the world, or replaces the one of that name.
    pub fn register<S: Subsystem>(&mut self, module: Module<S>) -> &mut Self {
        let Module { setup, wiring, makers, hooks } = module;
        let (choices, makers): (Vec<_>, Vec<_>) = makers.into_iter().unzip();
        let join: Join = Box::new(move |registry, level, config, actors| {
            let setup = setup(level, config);
            let implementation = registry.make::<S>(config, &setup)?;
            actors.add(setup, implementation, wiring(level));
            Ok(())
        });
        let member = Member {
            choices,
            makers: Box::new(makers),
            join: Some(join),
            hooks,
            ..Member::actor::<S>()
        };
        match self.members.iter_mut().find(|member| member.name == S::NAME) {
            Some(old) => *old = member,
            None => self.members.push(member),
        }
        self
    }

    /// Adds an implementation of a subsystem, which a config can then choose by name.
    ///
    /// # Panics
    /// If the subsystem isn't registered.
    #[track_caller]
    pub fn implement<S: Subsystem, A: Actor<S>>(
        &mut self,
        name: &str,
        make: impl Fn(&S::Setup) -> A + Send + Sync + 'static,
    ) -> &mut Self {
        let found = self.members.iter_mut().find_map(|member| {
            Some((&mut member.choices, member.makers.downcast_mut::<Vec<Maker<S>>>()?))
        });
        let Some((choices, makers)) = found else { panic!("{} is not registered", S::NAME) };
        match choices.iter().position(|choice| *choice == name) {
            Some(old) => makers[old] = maker(make),
            None => {
                choices.push(name.into());
                makers.push(maker(make));
            }
        }
        self
    }

    /// Adds an effect that a level's actions can name as `custom`: a pure function that decides
    /// which other effects apply.
    pub fn effect(
        &mut self,
        name: &str,
        effect: impl Fn(Call<'_>) -> Vec<Effect> + Send + Sync + 'static,
    ) -> &mut Self {
        self.effects.register(name, effect);
        let (first, second) = (self.effects.clone(), self.effects.clone());
        self.implement::<SmartObjects, _>("nearest", move |setup| {
            Nearest::with_effects(setup, first.clone())
        })
        .implement::<SmartObjects, _>("priority", move |setup| {
            Priority::with_effects(setup, second.clone())
        })
    }

    /// Calls a function before each step of every actor, on its thread: to inject delays and faults.
    pub fn before_each_step(&mut self, hook: Hook) -> &mut Self {
        self.hook = Some(hook);
        self
    }

    /// Runs whichever implementation of `S` the config chooses for the echoes too.
    pub(crate) fn register_for_echoes<S: PerBody>(
        &mut self,
        setup: fn(&Level, &Config) -> S::Setup,
        wiring: fn(&Level) -> Wiring<Others<S>, Controls>,
    ) {
        self.for_echoes.push(Box::new(move |registry, level, config, actors| {
            let setup = setup(level, config);
            let implementation = registry.make::<S>(config, &setup)?.for_others(&setup);
            actors.add(setup, implementation, wiring(level));
            Ok(())
        }));
    }

    /// Adds an actor that runs outside the world, as input does.
    pub(crate) fn register_live<S: Subsystem>(&mut self) {
        self.members.push(Member::actor::<S>());
    }

    /// Adds a service, whose implementations the session tells apart by name.
    pub(crate) fn register_service(&mut self, name: &'static str, choices: &[&str]) {
        let choices = choices.iter().map(|choice| Name::new(choice)).collect();
        let (makers, hooks) = (Box::new(()), Hooks::default());
        self.members.push(Member { name, choices, makers, join: None, isolate: None, hooks });
    }

    /// Starts one actor by itself, as it would begin in a level. `None` if no actor has that name.
    pub fn isolate(
        self: &Arc<Self>,
        subsystem: &str,
        level: &Arc<Level>,
        config: &Config,
    ) -> Option<Result<Box<dyn Isolated>, Error>> {
        Some(self.member(subsystem)?.isolate?(self, level, config))
    }

    /// The name of every subsystem.
    pub fn subsystems(&self) -> impl Iterator<Item = &'static str> {
        self.members.iter().map(|member| member.name)
    }

    /// The names of a subsystem's implementations, the default first.
    pub fn implementations(&self, subsystem: &str) -> &[Name] {
        self.member(subsystem).map_or(&[], |member| &member.choices)
    }

    /// The implementation that a config chooses, for a setup.
    ///
    /// # Errors
    /// If there is no such implementation.
    pub fn make<S: Subsystem>(
        &self,
        config: &Config,
        setup: &S::Setup,
    ) -> Result<Implementation<S>, Fault> {
        let refusal = |cause| Fault::in_file("the config", cause);
        let chosen = config.subsystems.get(&S::NAME.into()).map(|name| self.choice(S::NAME, *name));
        let chosen = chosen.transpose().map_err(refusal)?;
        let make = self.member(S::NAME).and_then(|member| {
            let index = member.choices.iter().position(|name| chosen.is_none_or(|c| c == *name))?;
            member.makers.downcast_ref::<Vec<Maker<S>>>()?.get(index)
        });
        make.map(|make| make(setup))
            .ok_or_else(|| refusal(format!("{} has no implementation", S::NAME)))
    }

    /// The world's actors for a level and a config, ready for a runner.
    ///
    /// # Errors
    /// If the config chooses an implementation that doesn't exist, or the level fails
    /// [`check`](Self::check).
    pub fn actors(&self, level: &Level, config: &Config) -> Result<ActorSet<Controls>, Faults> {
        self.check(level)?;
        let mut actors = ActorSet::new("input");
        let joins = self.members.iter().filter_map(|member| member.join.as_ref());
        joins
            .chain(&self.for_echoes)
            .try_for_each(|join| join(self, level, config, &mut actors))?;
        Ok(actors)
    }

    /// The released name of [`actors`](Self::actors).
    #[deprecated = "use `actors`"]
    pub fn cast(&self, level: &Level, config: &Config) -> Result<ActorSet<Controls>, Faults> {
        self.actors(level, config)
    }

    /// How each subsystem is drawn, in the order that they were registered.
    pub fn drawings(&self) -> impl Iterator<Item = Drawing> {
        self.hooks().map(|hooks| hooks.drawing)
    }

    /// Checks what of a level depends on the program: its `custom` effects and data.
    ///
    /// # Errors
    /// With each effect that isn't registered, and all data that is malformed or that nobody reads.
    pub fn check(&self, level: &Level) -> Result<(), Faults> {
        let mut faults = Faults::default();
        let lacking = level
            .custom_effects()
            .iter()
            .filter(|(name, _)| self.effects.names().all(|it| it != *name));
        faults.extend(lacking.map(|(_, fault)| fault.clone()));
        let readers =
            || self.members.iter().filter(|it| it.hooks.reads.is_some()).map(|it| it.name);
        for table in level.custom_tables() {
            for (key, node) in table.entries() {
                match self.member(key).and_then(|member| member.hooks.reads) {
                    Some(read) => read(node, &mut faults),
                    None => faults.push(
                        table.key_fault(key, unknown("reader of custom data", key, readers())),
                    ),
                }
            }
        }
        faults.or_value(Some(()))
    }

    /// An implementation's name as it was registered, whatever its letter case.
    ///
    /// # Errors
    /// If there is none, with the names that there are.
    pub fn choice(&self, subsystem: &str, wanted: Name) -> Result<Name, String> {
        let names = || self.implementations(subsystem).iter().map(|name| name.as_str());
        let found = names().find(|name| name.eq_ignore_ascii_case(wanted.as_str().trim()));
        found.map(Name::new).ok_or_else(|| unknown(subsystem, wanted.as_str(), names()))
    }

    pub(crate) fn run_options(&self, config: &Config) -> RunOptions {
        let mut options = RunOptions::new(config.runner);
        options.watchdog = options.watchdog.filter(|_| config.watchdog);
        options.hook.clone_from(&self.hook);
        options
    }

    pub(crate) fn hooks(&self) -> impl Iterator<Item = &Hooks> {
        self.members.iter().map(|member| &member.hooks)
    }

    pub(crate) fn is_optional(&self, subsystem: &str) -> bool {
        self.member(subsystem).is_some_and(|member| member.hooks.optional)
    }

    fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.name == name)
    }
}
