"""Preparing a fight: importing, exporting, the monster table and the library."""
