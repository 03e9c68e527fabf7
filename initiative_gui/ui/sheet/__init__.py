"""A creature’s sheet: its statistics, actions and notes."""
