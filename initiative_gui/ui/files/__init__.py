"""Keeping the session on disk, and telling the GM when that goes wrong."""
