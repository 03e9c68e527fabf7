"""Exact odds, found by putting every throw of the dice through the procedures themselves."""
