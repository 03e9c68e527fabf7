"""The bottom of the window: the log, what it suggests doing, and the running effects."""
