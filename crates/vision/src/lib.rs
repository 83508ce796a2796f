//! Exact vision cones, cut by walls.
