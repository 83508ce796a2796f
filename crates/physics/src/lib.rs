//! Loose bodies on rapier3d that continue bit for bit from a readable state.
