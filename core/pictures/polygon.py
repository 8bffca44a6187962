"""Nodes at the corners of a polygon, which suits a small graph with loops and parallel edges."""

from cmath import exp, pi
from collections import defaultdict
from itertools import combinations, permutations
from math import radians, sin

from upton.core.pictures.geometry import Curve, Directions, Placement, Strand

MAX_NODES = 7
LOOP_REACH = 36


def suits_polygon(size: int, directions: Directions) -> bool:
    pairs = {(strand.low, strand.high) for strand in directions if strand.low != strand.high}
    has_loops_or_parallels = len(pairs) < len(directions)
    is_dense = len(pairs) >= max(2 * size - 2, 1)
    return size <= MAX_NODES and (has_loops_or_parallels or (is_dense and size > 2))


def place_on_polygon(size: int, directions: Directions, diameter: float) -> Placement:
    between: dict[tuple[int, int], list[Strand]] = defaultdict(list)
    for strand in sorted(directions):
        between[strand.low, strand.high].append(strand)
    crowding = max(map(len, between.values()))
    side = diameter * (2.4 + 0.25 * crowding + 0.2 * max(size - 4, 0))
    reach = side / (2 * sin(pi / size)) if size > 1 else 0
    # The first node is at the top left, and the first side is level.
    outward = [1j * exp(1j * pi * (1 - 2 * slot) / size) for slot in _slots(size, list(between))]
    centres = [reach * direction for direction in outward]

    radius, curves = diameter / 2, {}
    for (low, high), strands in between.items():
        for k, strand in enumerate(strands):
            offset = k - (len(strands) - 1) / 2
            if low == high:
                curve = _loop(centres[low], outward[low] * _turn(85 * offset), radius)
            else:
                curve = _bow(centres[low], centres[high], (24 if size < 5 else 17) * offset, radius)
            curves[strand] = curve if directions[strand] == (low, high) else curve[::-1]

    points = [centre + radius * corner for centre in centres for corner in (1 + 1j, -1 - 1j)]
    points += [
        (a + 3 * b + 3 * c + d) / 8 + e for a, b, c, d in curves.values() for e in (4 + 4j, -4 - 4j)
    ]
    origin = complex(min(p.real for p in points), min(p.imag for p in points))
    return Placement(
        [centre - origin for centre in centres],
        [complex(diameter, diameter)] * size,
        {strand: [point - origin for point in curve] for strand, curve in curves.items()},
        complex(max(p.real for p in points), max(p.imag for p in points)) - origin,
    )


def _slots(size: int, pairs: list[tuple[int, int]]) -> tuple[int, ...]:
    """Each node's corner, so that edges cross least, and then are shortest."""

    def cost(slots: tuple[int, ...]) -> tuple[int, int]:
        chords = sorted(sorted((slots[u], slots[v])) for u, v in pairs if u != v)
        crossings = sum(a < c < b < d for (a, b), (c, d) in combinations(chords, 2))
        return crossings, sum(min(b - a, size - b + a) for a, b in chords)

    return min(((0, *rest) for rest in permutations(range(1, size))), key=cost)


def _turn(degrees: float) -> complex:
    return exp(1j * radians(degrees))


def _bow(start: complex, end: complex, degrees: float, radius: float) -> Curve:
    along = (end - start) / abs(end - start)
    leaving, entering = along * _turn(degrees), -along * _turn(-degrees)
    far = radius + (abs(end - start) - 2 * radius) / 3
    return [
        start + radius * leaving,
        start + far * leaving,
        end + far * entering,
        end + radius * entering,
    ]


def _loop(centre: complex, outward: complex, radius: float) -> Curve:
    far = radius + LOOP_REACH
    polar = ((radius, 24), (far, 30), (far, -30), (radius, -24))
    return [centre + distance * outward * _turn(degrees) for distance, degrees in polar]
