"""Seeding groups and numbering movements."""
