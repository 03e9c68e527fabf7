"""Putting documents on paper, and the dialog that chooses them."""
