"""A second window, for a monitor or a television that the players can see."""

from .window import show_players_screen

__all__ = ["show_players_screen"]
