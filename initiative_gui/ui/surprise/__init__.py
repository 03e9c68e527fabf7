"""Rolling for surprise."""
