"""Trying settings out."""
