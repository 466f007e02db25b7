"""Balanced groups, movements, and fair numbering within them. Nothing here reads or prints."""
