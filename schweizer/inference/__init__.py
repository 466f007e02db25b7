"""From a file's records to its players, games and rounds."""
