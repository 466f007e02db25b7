"""Directing an event with no text editor."""
