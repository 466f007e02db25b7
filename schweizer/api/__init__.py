"""The ways in: the public names and their answers, and what our own front ends need besides."""
