"""The frozen values of which a session is made."""
