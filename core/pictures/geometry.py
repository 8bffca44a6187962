"""Places are complex numbers, in points, with the imaginary axis upwards."""

from itertools import pairwise
from typing import NamedTuple

# Cubic Bézier pieces: a start, then two controls and an end for each piece.
Curve = list[complex]


class Strand(NamedTuple):
    """Room for an edge between two nodes, `low <= high`: the nth bidirected one, or other one."""

    low: int
    high: int
    bidirected: bool
    nth: int


# The tail and the head of each strand: the way that its curve runs.
Directions = dict[Strand, tuple[int, int]]


class Placement(NamedTuple):
    """Nodes and strands in a rectangle from 0 to `extent`."""

    centres: list[complex]
    sizes: list[complex]
    curves: dict[Strand, Curve]
    extent: complex


def shortened(curve: Curve, length: float) -> Curve:
    """The curve, cut where it last comes within `length` of its end."""
    tip = curve[-1]
    while len(curve) > 4 and abs(curve[-4] - tip) < length:
        curve = curve[:-3]
    # Search from the middle, since a self-loop also starts near its end.
    outside = 0.5 if abs(_first_part(curve[-4:], 0.5)[-1] - tip) > length else 0.0
    inside = 1.0
    for _ in range(10):
        middle = (outside + inside) / 2
        piece = _first_part(curve[-4:], middle)
        if abs(piece[-1] - tip) > length:
            outside = middle
        else:
            inside = middle
    return curve[:-4] + piece


def _first_part(piece: Curve, t: float) -> Curve:
    """De Casteljau's split of a Bézier piece at `t`."""
    part = []
    while piece:
        part.append(piece[0])
        piece = [a + t * (b - a) for a, b in pairwise(piece)]
    return part
