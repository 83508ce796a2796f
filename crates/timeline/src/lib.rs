//! Rewind history and recordings for any cast of Sixfold actors.
