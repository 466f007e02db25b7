"""A symmetric matrix in half the memory. For a long rating list it is most of what `rate` needs."""

from collections.abc import Callable

import numpy as np

from schweizer.ratings.pool import Floats

_BLOCK = 24


class Symmetric:
    """Kept as bands of rows, each up to the end of its block on the diagonal."""

    def __init__(self, size: int, rows_of: Callable[[slice], Floats]) -> None:
        self.spans = [slice(start, min(start + _BLOCK, size)) for start in range(0, size, _BLOCK)]
        self._bands = [rows_of(span)[:, : span.stop].copy() for span in self.spans]

    def columns(self, index: int) -> Floats:
        """Those of one of the `spans`."""
        span = self.spans[index]
        below = (band[:, span] for band in self._bands[index + 1 :])
        return np.concatenate([self._bands[index].T, *below])

    def times(self, columns: Floats) -> Floats:
        product = np.zeros(columns.shape)
        for span, band in zip(self.spans, self._bands, strict=True):
            product[span] += band @ columns[: span.stop]
            product[: span.start] += band[:, : span.start].T @ columns[span]
        return product

    def invert(self) -> None:
        """In place, by sweeping one block after the other. It must be positive definite."""
        for index, pivot in enumerate(self.spans):
            columns = self.columns(index)
            inverse = np.linalg.inv(columns[pivot])
            solved = columns @ inverse
            for span, band in zip(self.spans, self._bands, strict=True):
                band -= solved[span] @ columns[: span.stop].T
                if span.start > pivot.start:
                    band[:, pivot] = solved[span]
            self._bands[index][:, : pivot.start] = solved[: pivot.start].T
            self._bands[index][:, pivot] = -inverse
        for band in self._bands:
            band *= -1
