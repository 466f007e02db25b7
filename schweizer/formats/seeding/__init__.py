"""What `seed`, `number` and `movement` read: leading numbers, and then contestants."""
