"""The right of the window: the round’s order, with the trays above it."""
