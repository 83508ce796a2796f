//! What the window shows: the subject, its scene, and the messages so far.

use std::collections::VecDeque;

use sixfold_core::GameTime;
use sixfold_document::Node;
use sixfold_game::Exchange;

use crate::scenes::{self, Scene};
use crate::subject::TICK;
use crate::{Cli, CommandError, Subject, examples};

const LONGEST_LOG: usize = 500;

pub(crate) struct Bench {
    pub(crate) subject: Subject,
    pub(crate) scene: Box<dyn Scene>,
    pub(crate) log: VecDeque<Line>,
    pub(crate) paused: bool,
    /// The order that is being typed.
    pub(crate) order: String,
    /// The setup, the facts, the view and the state, as they were last drawn.
    pub(crate) texts: [String; 4],
}

pub(crate) struct Line {
    pub(crate) time: GameTime,
    pub(crate) kind: Kind,
    pub(crate) text: String,
    /// How many times in a row it came.
    pub(crate) count: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Input,
    Output,
    Trouble,
}

impl Bench {
    /// In the lab's own level, it begins where the subsystem's example ends.
    pub(crate) fn new(subject: Subject, cli: &Cli, audible: bool) -> Result<Self, CommandError> {
        let scene = scenes::of(&subject, audible)?;
        let example = examples::of(subject.name);
        let primed = !subject.is_recorded() && cli.level.is_none() && cli.saves.is_none();
        let (log, order, texts) = Default::default();
        let mut bench = Self { subject, scene, log, paused: false, order, texts };
        example.lines().filter(|_| primed).for_each(|line| bench.obey(line));
        Ok(bench)
    }

    /// Takes one step, and returns `false` at the end of a recording.
    pub(crate) fn advance(&mut self) -> Result<bool, CommandError> {
        self.scene.before_tick(&mut *self.subject.actor);
        Ok(self.subject.advance(TICK)?.map(|exchange| self.note_exchange(&exchange)).is_some())
    }

    /// Takes one step, or pauses and says why it can't.
    pub(crate) fn step(&mut self) {
        let trouble = match self.advance() {
            Ok(true) => return,
            Ok(false) => "the recording ends here".to_owned(),
            Err(error) => error.to_string(),
        };
        self.note(Kind::Trouble, &trouble);
        self.paused = true;
    }

    pub(crate) fn obey(&mut self, line: &str) {
        self.scene.before_tick(&mut *self.subject.actor);
        let order = Node::json("the order", line.as_bytes());
        match order.and_then(|order| self.subject.actor.obey(&order)) {
            Ok(exchange) => self.note_exchange(&exchange),
            Err(faults) => self.note(Kind::Trouble, &faults.to_string()),
        }
    }

    fn note_exchange(&mut self, exchange: &Exchange) {
        exchange.inputs.iter().for_each(|input| self.note(Kind::Input, input.get()));
        exchange.outputs.iter().for_each(|output| self.note(Kind::Output, output.get()));
    }

    /// Logs a message. One that has the variant of the last replaces it and is counted, so that a
    /// message that comes every tick doesn't flood the log.
    pub(crate) fn note(&mut self, kind: Kind, text: &str) {
        let variant = |text: &str| text.split(':').next().map(str::to_owned);
        let repeated =
            self.log.pop_back_if(|last| last.kind == kind && variant(&last.text) == variant(text));
        let count = repeated.map_or(1, |last| last.count.saturating_add(1));
        let time = self.subject.actor.time();
        self.log.push_back(Line { time, kind, text: text.to_owned(), count });
        if self.log.len() > LONGEST_LOG {
            self.log.pop_front();
        }
    }
}
