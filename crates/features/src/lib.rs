//! Has no code. Both programs depend on it, so that building one after the other builds no
//! dependency again.
