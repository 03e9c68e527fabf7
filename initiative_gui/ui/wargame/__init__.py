"""A wargame: its players, who has the initiative, and the record of turns."""
