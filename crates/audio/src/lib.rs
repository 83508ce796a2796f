//! Sound cues as game state, and a playback service on kira that follows it.
