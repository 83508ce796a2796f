use std::fmt;

use serde::Serialize;
use sixfold_actor::{Payload, Tapped, Traffic};

/// A diagram shows this much of a message.
const LONGEST_LABEL: usize = 120;

/// One message between actors: who told whom what, in which frame.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Remark {
    /// The frame that it was told in. The hearer acts on it in that frame if its stage is later,
    /// and else in the next.
    pub frame: u64,
    /// Who told it.
    pub from: &'static str,
    /// Who was told, as an input in their own terms. `None` for the output that it was made from.
    pub to: Option<&'static str>,
    /// What.
    pub message: Payload,
}

impl Remark {
    /// The first line of a diagram.
    pub const MERMAID_HEAD: &str = "sequenceDiagram";

    /// The remark that passed the tap in a frame, unless that traffic was no message.
    pub fn of(frame: u64, tapped: &Tapped) -> Option<Self> {
        let (from, to) = match tapped.traffic {
            Traffic::Heard { from } => (from, Some(tapped.actor)),
            Traffic::Said => (tapped.actor, None),
            _ => return None,
        };
        Some(Self { frame, from, to, message: tapped.payload.clone() })
    }

    /// As one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self)
            .unwrap_or_else(|error| format!("{{\"error\":{:?}}}", error.to_string()))
    }

    /// As one line of a Mermaid sequence diagram.
    pub fn to_mermaid(&self) -> String {
        // Names come from files, so all that Mermaid or HTML could take for syntax is an entity.
        let escape = |c: char| match c {
            _ if c.is_alphanumeric() || " _.,-[]{}".contains(c) => c.to_string(),
            _ => format!("#{};", u32::from(c)),
        };
        let text = self.message.to_string().replace("\":", " ").replace('"', "").replace(',', ", ");
        let mut label: String = text.chars().take(LONGEST_LABEL).map(escape).collect();
        label.extend(text.chars().nth(LONGEST_LABEL).map(|_| '…'));
        let Self { frame, from, .. } = self;
        match self.to {
            Some(to) => format!("    {from}->>{to}: {frame}. {label}"),
            None => format!("    Note over {from}: {frame}. {label}"),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to = self.to.map_or_else(|| "says".to_owned(), |to| format!("-> {to}"));
        write!(f, "{:>5}  {:>13} {to:<17} {}", self.frame, self.from, self.message)
    }
}
