"""Rows, wording and templates that the terminal, the report and the browser share."""
