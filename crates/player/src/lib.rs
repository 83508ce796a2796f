//! The player's location, avatar, health and mana.
