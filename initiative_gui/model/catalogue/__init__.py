"""The weapons, spells, monsters and effects that can be named, and what a name means."""
