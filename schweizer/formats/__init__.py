"""File formats, to and from the model."""
