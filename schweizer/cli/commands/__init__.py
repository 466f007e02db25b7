"""The commands, grouped as --help groups them. Each is imported only when it is run."""
