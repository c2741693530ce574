"""Straight edges in a small picture: Sobel's gradient, the Hough transform, and tracing lines."""

import math
from typing import NamedTuple

import numpy as np

from lembar.pdf.graphics.pixels.arrays import (
    Floats,
    Indices,
    Mask,
    Pixels,
    colour_planes,
    size_of,
    strips,
)
from lembar.pdf.graphics.pixels.morphology import window_extreme

FAINTEST = 0.008
"""The least gradient that is an edge. Gradients are shares of the brightness for each pixel."""
_CLEAR = 0.2
"""A steeper edge counts for no more."""
_NOISE_FLOOR = 100
"""Added to four samples' brightness, so that the noise in the dark makes no edges."""

_ANGLES = 720
_VOTING_SPREAD = 10
"""A pixel votes for so many angles on each side of its own gradient's."""
_PEAK_RADII = (4, 3)
"""In angles and in pixels."""

_TRACING_REACH = 2
"""How many pixels off a line its edge may lie."""
_BESIDE = range(_TRACING_REACH + 2, _TRACING_REACH + 7)
"""The pixels off a line that show whether its brighter side is plain."""
_MARGIN_OFFSET = 6
"""How far to the brighter side a pattern is looked for. A sheet's margin has none."""
_MOST_SLANT = 0.4
"""Of a gradient along the line, over that across it."""
_CALM = 0.15
"""The gradient beside an edge, over the edge's own. A table's grain has another edge close by."""
_REVERSED_WEIGHT, _ROUGH_WEIGHT = 0.4, 0.3
"""A patterned table is darker than the sheet in one place, and brighter in the next."""


class Traces(NamedTuple):
    """A row for each line, and a column for each step along it, from -reach to reach."""

    seen: Floats
    """1 if it lies in the picture."""
    support: Floats
    """Up to 1, if there is an edge."""
    clarity: Floats
    pattern: Floats
    """The change along its brighter side."""
    offset: Floats
    """How far off the line the edge is."""


class EdgeMap:
    """A line is a row (x, y, distance): the points p, from the centre, with p · (x, y) = distance.

    That normal points to the brighter side, and steps along the line go by (-y, x).
    """

    def __init__(self, pixels: Pixels) -> None:
        self._width, self._height = size_of(pixels)
        self.reach = round(0.6 * math.hypot(self._width, self._height)) + 30
        """From the centre. It is past the picture's corners, as a sheet's may be."""
        self._dx, self._dy = (np.pad(it, 1).ravel() for it in _steepest_gradient(pixels))
        self._steepness = np.sqrt(self._dx * self._dx + self._dy * self._dy)

    def strongest_lines(self, count: int, fewest_votes: float) -> Floats:
        votes = self._votes()
        # Of equal neighbours only the first is a peak.
        votes -= np.linspace(0, 1e-6, votes.size).reshape(votes.shape)
        wrap = _PEAK_RADII[0]
        wrapped = np.concatenate([votes[-wrap:], votes, votes[:wrap]])
        highest = window_extreme(wrapped, _PEAK_RADII, np.maximum)[wrap:-wrap]
        peaks = np.flatnonzero((votes == highest) & (votes >= fewest_votes))
        strongest = peaks[np.argsort(-votes.ravel()[peaks])[:count]]
        angles, distances = np.divmod(strongest, votes.shape[1])
        return np.column_stack([*_normals(angles), distances - self.reach]).astype(np.float32)

    def trace(self, lines: Floats) -> Traces:
        along = np.arange(-self.reach, self.reach + 1, dtype=np.float32)
        nx, ny, distance = lines.T[:, :, None]
        x = self._width / 2 + nx * distance - ny * along
        y = self._height / 2 + ny * distance + nx * along
        inset = _TRACING_REACH + 2
        seen = (x >= inset) & (y >= inset) & (x < self._width - inset) & (y < self._height - inset)
        traces = np.zeros((len(Traces._fields), *seen.shape), np.float32)
        traces[0] = seen
        normals = (np.broadcast_to(it, seen.shape)[seen] for it in (nx, ny))
        for field, values in zip(traces[1:], self._steps(x[seen], y[seen], *normals), strict=True):
            field[seen] = values
        return Traces(*traces)

    def _votes(self) -> Floats:
        """A row for each angle of the normal, and a column for each distance from -reach."""
        places = self._ridge()
        rows, columns = np.divmod(places, self._width)
        x = (columns + 0.5 - self._width / 2).astype(np.float32)
        y = (rows + 0.5 - self._height / 2).astype(np.float32)
        own = np.rint(np.arctan2(self._dy[places], self._dx[places]) * (_ANGLES / math.tau))
        own, weights = own.astype(np.intp) % _ANGLES, _clarity(self._steepness[places])
        spread = np.arange(_ANGLES)[:, None] + np.arange(-_VOTING_SPREAD, _VOTING_SPREAD + 1)
        spread %= _ANGLES
        cosines, sines = _normals(spread)
        length = 2 * self.reach + 1
        cells = (spread * length).take(own, axis=0)
        for some in strips(*cells.shape):
            distances = cosines.take(own[some], axis=0) * x[some, None]
            distances += sines.take(own[some], axis=0) * y[some, None]
            cells[some] += (distances + (self.reach + 0.5)).astype(np.intp)
        each = np.broadcast_to(weights[:, None], cells.shape).astype(np.float64, order="C")
        votes = np.bincount(cells.ravel(), each.ravel(), _ANGLES * length).astype(np.float64)
        votes[1:-1] += (votes[:-2] + votes[2:]) / 2
        return votes.reshape(_ANGLES, length)

    def _ridge(self) -> Indices:
        """The pixels that are steeper than their neighbours across the edge, as in Canny's."""
        places = np.flatnonzero(self._steepness >= FAINTEST)
        steepness = self._steepness[places]
        nx, ny = self._dx[places] / steepness, self._dy[places] / steepness
        across = (np.rint(ny) * self._width + np.rint(nx)).astype(np.intp)
        ahead, behind = (
            self._dx[it] * nx + self._dy[it] * ny for it in (places + across, places - across)
        )
        return np.extract((ahead <= steepness) & (behind < steepness), places)

    def _steps(self, x: Floats, y: Floats, nx: Floats, ny: Floats) -> list[Floats]:
        """The fields of `Traces` after the first, at points with their lines' normals."""
        steepest, total, moment = np.zeros((3, len(x)), np.float32)
        for off in range(-_TRACING_REACH, _TRACING_REACH + 1):
            column, row = np.floor(x + off * nx), np.floor(y + off * ny)
            places = (row * self._width + column).astype(np.intp)
            dx, dy = self._dx[places], self._dy[places]
            across, along = dx * nx + dy * ny, dy * nx - dx * ny
            across *= np.abs(across) >= np.maximum(FAINTEST, np.abs(along) / _MOST_SLANT)
            steepest = np.where(np.abs(across) > np.abs(steepest), across, steepest)
            total += across * across
            moment += across * across * ((column + 0.5 - x) * nx + (row + 0.5 - y) * ny)
        beside = self._nearest(x + _MARGIN_OFFSET * nx, y + _MARGIN_OFFSET * ny)
        pattern = np.abs(self._dy[beside] * nx - self._dx[beside] * ny)
        support = np.where(steepest < 0, _REVERSED_WEIGHT, steepest > 0)
        support[~self._is_calm_beside(x, y, nx, ny, steepest)] *= _ROUGH_WEIGHT
        offset = moment / np.maximum(total, FAINTEST**2)
        return [support, support * _clarity(np.abs(steepest)), pattern, offset]

    def _is_calm_beside(self, x: Floats, y: Floats, nx: Floats, ny: Floats, edge: Floats) -> Mask:
        brighter = np.sign(edge)
        nx, ny = nx * brighter, ny * brighter
        beside = [self._steepness[self._nearest(x + off * nx, y + off * ny)] for off in _BESIDE]
        is_calm: Mask = np.mean(beside, axis=0) < _CALM * np.abs(edge) + FAINTEST / 2
        return is_calm

    def _nearest(self, x: Floats, y: Floats) -> Indices:
        rows, columns = y.clip(0, self._height - 1), x.clip(0, self._width - 1)
        return rows.astype(np.intp) * self._width + columns.astype(np.intp)


def _normals(angles: Indices) -> tuple[Floats, Floats]:
    radians = angles * (math.tau / _ANGLES)
    return np.cos(radians).astype(np.float32), np.sin(radians).astype(np.float32)


def _clarity(steepness: Floats) -> Floats:
    clarity: Floats = np.sqrt(np.minimum(steepness / _CLEAR, 1))
    return clarity


def _steepest_gradient(pixels: Pixels) -> tuple[Floats, Floats]:
    """Sobel's, of all but the outermost pixels, in whichever channel changes most.

    It is a share of the brightness there, so that a shadow does not weaken it.
    """
    best_x, best_y, best = np.zeros((3, len(pixels) - 2, pixels.shape[1] - 2), np.float32)
    for plane in colour_planes(pixels):
        p = plane.astype(np.float32)
        left, right, above, below = p[1:-1, :-2], p[1:-1, 2:], p[:-2, 1:-1], p[2:, 1:-1]
        falling, rising = p[2:, 2:] - p[:-2, :-2], p[:-2, 2:] - p[2:, :-2]
        scale = 0.5 / (left + right + above + below + _NOISE_FLOOR)
        dx = (falling + rising + 2 * (right - left)) * scale
        dy = (falling - rising + 2 * (below - above)) * scale
        squared = dx * dx + dy * dy
        is_steeper = squared > best
        best_x, best_y = np.where(is_steeper, dx, best_x), np.where(is_steeper, dy, best_y)
        best = np.maximum(best, squared)
    return best_x, best_y
