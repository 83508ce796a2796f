//! Particles that win attention and guide a player without text.
