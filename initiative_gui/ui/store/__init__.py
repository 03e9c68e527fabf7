"""The session with its undo, and the selection."""
