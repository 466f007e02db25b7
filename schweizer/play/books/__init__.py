"""Opening books, and the positions that they lead to."""
