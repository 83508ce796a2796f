//! Turns a tracked body and its buttons into gestures and intents.
