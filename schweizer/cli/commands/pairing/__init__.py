"""Pairing the next round, and asking about it."""
