"""The workshop, where the GM makes house rules."""
