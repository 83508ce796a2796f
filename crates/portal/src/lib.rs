//! Portals that are opened and walked through.
