//! Plain drawables that the game makes and the renderer draws.
