//! `--pipe`: JSON lines in, and JSON lines out.

use std::io::{BufRead, Read, stdin};

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use sixfold_console::{complain, stream};
use sixfold_core::Span;
use sixfold_document::{Fault, Faults, MAX_BYTES, Node, decode_text};
use sixfold_game::{Exchange, Part};

use crate::{Cli, CommandError, Subject};

pub(crate) const INPUT: &str = "standard input";

#[derive(Serialize)]
struct Answer {
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<u64>,
    time: f64,
    inputs: Vec<Box<RawValue>>,
    outputs: Vec<Box<RawValue>>,
    state: Box<RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<Box<RawValue>>,
}

pub(crate) fn serve(mut subject: Subject, cli: &Cli) -> Result<(), CommandError> {
    if subject.is_recorded() {
        while let Some(exchange) = subject.advance(Span::ZERO)? {
            let past = |most| subject.recorded_frame() > Some(most);
            if cli.frames.is_some_and(past) || !answer(&subject, exchange, cli.view) {
                break;
            }
        }
        return Ok(());
    }

    obey_lines(|line| {
        let order = Node::json(INPUT, line.as_bytes());
        let exchange = order.and_then(|order| subject.actor.obey(&order));
        exchange.map(|exchange| answer(&subject, exchange, cli.view)).map_err(|it| (it, Map::new()))
    })
}

/// Why a line was not obeyed, and what else its answer has.
pub(crate) type Refusal = (Faults, Map<String, Value>);

/// Gives each line of standard input to `obey`, which answers it and says whether anyone still
/// listens. A bad line is answered too, so that whoever is typing can go on.
pub(crate) fn obey_lines(
    mut obey: impl FnMut(&str) -> Result<bool, Refusal>,
) -> Result<(), CommandError> {
    let mut refused = 0;
    for (number, line) in (1..).zip(lines()?) {
        let line = line?;
        if line.trim().is_empty() || line.trim_start().starts_with("//") {
            continue;
        }
        let listening = obey(&line).unwrap_or_else(|(faults, more)| {
            refused += 1;
            let error = Vec::from_iter(faults.iter().map(Fault::cause)).join("; ");
            complain(format_args!("error: {INPUT}:{number}: {error}"));
            let told = [("line".to_owned(), number.into()), ("error".to_owned(), error.into())];
            stream(Value::Object(told.into_iter().chain(more).collect()))
        });
        if !listening {
            break;
        }
    }
    let cause = format!("{refused} of its lines could not be obeyed");
    if refused == 0 { Ok(()) } else { Err(Fault::in_file(INPUT, cause).into()) }
}

fn answer(subject: &Subject, Exchange { inputs, outputs, .. }: Exchange, with_view: bool) -> bool {
    let actor = &subject.actor;
    let (time, state) = (actor.time().elapsed().secs_f64(), actor.show(Part::State));
    let view = with_view.then(|| actor.show(Part::View));
    let answer = Answer { frame: subject.recorded_frame(), time, inputs, outputs, state, view };
    serde_json::to_string(&answer).is_ok_and(stream)
}

/// The lines of standard input, as they come. UTF-16, which a Windows shell may send, can't be split
/// at a byte, so that is read whole.
fn lines() -> Result<Box<dyn Iterator<Item = Result<String, Fault>>>, Fault> {
    let unreadable = |error: std::io::Error| Fault::in_file(INPUT, error.to_string());
    let too_long =
        || Fault::in_file(INPUT, format!("a line is over the limit of {} MiB", MAX_BYTES >> 20));
    let mut input = stdin().lock();
    let wide = matches!(input.fill_buf().map_err(unreadable)?, [0xff | 0xfe | 0, ..] | [_, 0, ..]);
    let mut read = move |until: Option<u8>| {
        let (mut bytes, mut most) = (Vec::new(), (&mut input).take(MAX_BYTES));
        let size = match until {
            Some(end) => most.read_until(end, &mut bytes),
            None => most.read_to_end(&mut bytes),
        };
        match size.map_err(unreadable)? as u64 {
            0 => Ok(None),
            MAX_BYTES => Err(too_long()),
            _ => decode_text(INPUT, &bytes).map(Some),
        }
    };
    if wide {
        let lines: Vec<_> = read(None)?.unwrap_or_default().lines().map(str::to_owned).collect();
        return Ok(Box::new(lines.into_iter().map(Ok)));
    }
    Ok(Box::new(std::iter::from_fn(move || read(Some(b'\n')).transpose())))
}
