"""Escape lines, to and from the settings, the rules and the players' data."""
