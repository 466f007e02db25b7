"""One file as an event: every question and every edit. Returns data and prints nothing."""
