//! Platforms, walls, gates, bridges and routes on a hex grid.
