"""PGN, the tournament's own file: bytes -> records -> entries -> rounds -> Tournament."""
