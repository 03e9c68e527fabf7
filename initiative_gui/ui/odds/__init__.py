"""The Odds window and its charts."""
