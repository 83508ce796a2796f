//! Guards and critters that patrol, chase, search and use smart objects.
