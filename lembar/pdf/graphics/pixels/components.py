"""Connected components, found from a mask's runs: the work follows the ink, and not the area."""

import numpy as np

from lembar.pdf.graphics.pixels.arrays import Floats, Indices, Mask

Edges = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels. The last two lie just outside."""


class Components:
    """Pixels that touch, at a corner too. Each array has an element for each component."""

    def __init__(self, mask: Mask) -> None:
        self._shape = height, width = mask.shape
        stride = width + 2
        padded = np.zeros((height, stride), np.bool_)
        padded[:, 1:-1] = mask
        flat = padded.ravel()
        changes = np.flatnonzero(flat[1:] != flat[:-1])
        starts, stops = changes[::2], changes[1::2]
        roots = _roots(starts, stops, stride)
        is_root = roots == np.arange(len(roots))
        self._labels = (is_root.cumsum() - 1)[roots]
        self._rows, self._starts = np.divmod(starts, stride)
        self._stops = self._starts + (stops - starts)
        self.top = self._rows[is_root]
        self.left, self.right = self._starts[is_root], self._stops[is_root]
        self.bottom = self.top + 1
        np.minimum.at(self.left, self._labels, self._starts)
        np.maximum.at(self.right, self._labels, self._stops)
        np.maximum.at(self.bottom, self._labels, self._rows + 1)
        self.width, self.height = self.right - self.left, self.bottom - self.top
        self.area = np.bincount(self._labels, stops - starts, len(self.top))

    def __len__(self) -> int:
        return len(self.top)

    def edges(self, at: int) -> Edges:
        return self.left.item(at), self.top.item(at), self.right.item(at), self.bottom.item(at)

    def area_in(self, mask: Mask) -> Floats:
        totals = np.zeros((len(mask), mask.shape[1] + 1), np.int32)
        mask.cumsum(axis=1, out=totals[:, 1:])
        inside = totals[self._rows, self._stops] - totals[self._rows, self._starts]
        return np.asarray(np.bincount(self._labels, inside, len(self)), np.float64)

    def cut_out(self, at: int) -> Mask:
        """One of them, within its edges."""
        edges = self.edges(at)
        first, stop = self._rows.searchsorted(edges[1::2])
        return self._painted(first + np.flatnonzero(self._labels[first:stop] == at), edges)

    def mask_of(self, chosen: Mask) -> Mask:
        height, width = self._shape
        return self._painted(np.flatnonzero(chosen[self._labels]), (0, 0, width, height))

    def _painted(self, runs: Indices, edges: Edges) -> Mask:
        left, top, right, bottom = edges
        steps = np.zeros((bottom - top, right - left + 1), np.int8)
        steps[self._rows[runs] - top, self._starts[runs] - left] = 1
        steps[self._rows[runs] - top, self._stops[runs] - left] = -1
        return steps.cumsum(axis=1, dtype=np.int8)[:, :-1] > 0


def _roots(starts: Indices, stops: Indices, stride: int) -> Indices:
    """For each run, the first of its component: by hooking trees together and flattening them."""
    first = stops.searchsorted(starts - stride)
    counts = np.maximum(starts.searchsorted(stops - stride, "right") - first, 0)
    lower = np.repeat(np.arange(len(starts)), counts)
    upper = np.arange(len(lower)) + np.repeat(first - (counts.cumsum() - counts), counts)
    roots = np.arange(len(starts))
    while len(lower):
        np.minimum.at(roots, np.maximum(lower, upper), np.minimum(lower, upper))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        lower, upper = roots[lower], roots[upper]
        are_apart = lower != upper
        lower, upper = lower[are_apart], upper[are_apart]
    return roots
