"""Frozen values and pure edits: every rule of a fight, with no Qt, disk, clock or global dice."""
