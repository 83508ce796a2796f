//! Persistence is a service, not an actor, so it is wrapped here to look like one.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::rc::Rc;

use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use sixfold_actor::Tapped;
use sixfold_core::{GameTime, Span};
use sixfold_document::{Fault, Faults, Node};
use sixfold_game::{Config, Exchange, Isolated, Part};
use sixfold_persistence::{Files, Memory, Reply, Request, Slot, StorageHandle};

/// Why the last write to each of these slots failed. It outlives the storage, to fail the run.
pub(crate) type Unwritten = Rc<RefCell<BTreeMap<Slot, String>>>;

pub(crate) struct Storage {
    /// What to ask in the next step.
    pub(crate) requests: Vec<Request<String>>,
    /// Each slot that isn't empty, and its size if it can be read.
    pub(crate) slots: Vec<(Slot, Option<usize>)>,
    pub(crate) unwritten: Unwritten,
    service: StorageHandle<String>,
    place: String,
}

impl Storage {
    pub(crate) fn start(folder: Option<&Path>, config: &Config) -> io::Result<Self> {
        let folder = folder.filter(|_| !config.chooses("persistence", "memory"));
        let service = match folder {
            Some(folder) => sixfold_persistence::Storage::spawn(Files::new(folder))?,
            None => sixfold_persistence::Storage::spawn(Memory::default())?,
        };
        let place =
            folder.map_or_else(|| "memory".to_owned(), |folder| folder.display().to_string());
        let (requests, slots, unwritten) = Default::default();
        let mut storage = Self { requests, slots, unwritten, service, place };
        storage.ask(Request::List);
        Ok(storage)
    }

    /// Returns the answer, and keeps the list of slots that comes with or after it.
    fn ask(&mut self, request: Request<String>) -> Option<Reply<Option<usize>>> {
        self.service.send(request);
        self.service.flush();
        let replies: Vec<_> = self.service.replies().collect();
        if let Some(Reply::Listed(slots)) = replies.last() {
            self.slots.clone_from(slots);
        }
        match replies.first() {
            Some(Reply::Written(slot, Ok(()))) => self.unwritten.borrow_mut().remove(slot),
            Some(Reply::Written(slot, Err(error))) => {
                self.unwritten.borrow_mut().insert(*slot, error.to_string())
            }
            _ => None,
        };
        replies.into_iter().next()
    }
}

fn raw(value: &Value) -> Box<RawValue> {
    to_raw_value(value).unwrap_or_default()
}

impl Isolated for Storage {
    fn time(&self) -> GameTime {
        GameTime::START
    }

    fn show(&self, part: Part) -> Box<RawValue> {
        raw(&match part {
            Part::Setup => json!({ "slots_in": self.place }),
            Part::State => json!({ "bytes": self.slots }),
            _ => Value::Null,
        })
    }

    fn obey(&mut self, order: &Node) -> Result<Exchange, Faults> {
        self.requests.push(order.decode()?);
        Ok(self.step(Span::ZERO)?)
    }

    fn step(&mut self, _: Span) -> Result<Exchange, Fault> {
        let mut exchange = Exchange::default();
        for request in std::mem::take(&mut self.requests) {
            exchange.inputs.push(raw(&json!(request)));
            exchange.outputs.push(raw(&match self.ask(request) {
                Some(Reply::Written(slot, Ok(()))) => json!({ "written": slot }),
                Some(Reply::Read(slot, Ok(stored))) => {
                    json!({ "read": [slot, String::from_utf8_lossy(&stored.bytes)] })
                }
                Some(Reply::Written(slot, Err(error)) | Reply::Read(slot, Err(error))) => {
                    json!({ "failed": [slot, error.to_string()] })
                }
                Some(Reply::Listed(slots)) => json!({ "listed": slots }),
                _ => return Err(Fault::in_file("persistence", "the service has stopped")),
            }));
        }
        Ok(exchange)
    }

    fn follow(&mut self, _: &Tapped) -> Result<Option<Exchange>, Fault> {
        Ok(None)
    }
}
