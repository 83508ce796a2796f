//! Objects that advertise actions, with focus, claims and effects as data.
