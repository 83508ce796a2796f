//! Gives a time to each of the window's events, which come in one batch a frame and have none.

use std::collections::VecDeque;

use egui::{Event, Pos2};
use sixfold_core::Span;

/// The events that no tick has reached yet, oldest first.
#[derive(Default)]
pub(crate) struct Events {
    queue: VecDeque<Timed>,
    /// Where the events that have been taken left the pointer.
    pointer: Option<Pos2>,
}

/// Only a movement of the pointer takes time.
struct Timed {
    event: Event,
    start: Span,
    end: Span,
}

impl Events {
    /// Adds the events of a frame. A mouse reports at a steady rate, so its movements share the
    /// frame's time evenly. Any other event comes straight after the one before it.
    pub(crate) fn add(&mut self, events: Vec<Event>, frame_start: Span, frame_length: Span) {
        let is_movement = |event: &Event| matches!(event, Event::PointerMoved(_));
        let movements = events.iter().filter(|event| is_movement(event)).count().max(1) as u64;
        let after = |done| frame_start + Span::from_nanos(frame_length.nanos() * done / movements);
        let mut done = 0;
        for event in events {
            let start = after(done);
            done += u64::from(is_movement(&event));
            self.queue.push_back(Timed { event, start, end: after(done) });
        }
    }

    /// Takes what has happened by a time, with as much of a movement as is done by then.
    pub(crate) fn take_until(&mut self, time: Span) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(Timed { event, .. }) = self.queue.pop_front_if(|next| next.end <= time) {
            match event {
                Event::PointerMoved(place) => self.pointer = Some(place),
                Event::PointerGone => self.pointer = None,
                _ => {}
            }
            events.push(event);
        }
        if let Some(&Timed { event: Event::PointerMoved(to), start, end }) = self.queue.front()
            && let Some(from) = self.pointer
        {
            events
                .push(Event::PointerMoved(from.lerp(to, (time - start).fraction_of(end - start))));
        }
        events
    }
}
