"""Engines: how they are configured, started, spoken to and tried."""
