"""What each record says on its own, and all that a file says."""
