"""Showing and publishing an event."""
