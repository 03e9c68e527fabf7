"""The left of the window: a table for each side, and the details panel."""
