"""The edits. Each is a function of an Editor, and returns what it did."""
