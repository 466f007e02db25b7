"""Playing an event with engines."""
