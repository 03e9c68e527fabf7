"""The left of the window: a table for each side."""
