"""The frozen facts of a tournament, and what follows from them."""
