//! Draws a Sixfold scene for one or two eyes with wgpu.
