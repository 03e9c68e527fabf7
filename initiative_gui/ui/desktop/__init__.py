"""Fitting in with the operating system."""
