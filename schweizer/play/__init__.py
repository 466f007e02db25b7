"""Plays a tournament's games with chess engines."""
