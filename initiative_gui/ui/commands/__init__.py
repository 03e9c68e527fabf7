"""The table of commands, their handlers, and the menus."""
