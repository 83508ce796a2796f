//! Grind rails: splines by arc length, mounting and riding.
