"""The party between fights: the time that passes, and what a fight has earned."""
