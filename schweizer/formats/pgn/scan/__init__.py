"""From bytes to records and escape lines, with their offsets."""
