//! Sixfold as a library: config, levels, wiring, saves, status and scenes.
