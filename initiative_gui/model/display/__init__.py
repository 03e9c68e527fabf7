"""Lines, flags and log sentences, for the window and the reports alike."""
