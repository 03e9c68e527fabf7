"""Initiative Board: runs the rounds of a tabletop fight."""

__version__ = "2.0.0"
PROGRAM_NAME = "Initiative Board"
