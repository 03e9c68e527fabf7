"""Reading what a GM brings: tables and stat blocks, from files or pasted.

Every source becomes drafts, which are a roster's cells as text. Guesses fill their gaps, the GM may
correct them in the preview, and one reader of cells makes rows of them.
"""

from .add_to_fight import session_from_roster
from .sources import SUFFIXES, read_copied, read_file, read_text

__all__ = ["SUFFIXES", "read_copied", "read_file", "read_text", "session_from_roster"]
