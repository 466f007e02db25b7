"""Tournaments played by a model of results, to test and to tune the pairing."""
