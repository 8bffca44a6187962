"""Counting bits, and comparing counts and rows."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from upton.encodings.logic.circuit import FALSE, TRUE, Bit, both, either, every, implies


class Tally(NamedTuple):
    """A number in unary: `above[k]` says that it is greater than k."""

    above: tuple[Bit, ...]


def count(bits: Iterable[Bit], cap: int | None = None) -> Tally:
    """The number of true bits, or `cap` if that is less."""
    above: list[Bit] = []
    for bit in bits:
        if bit != FALSE:
            pairs = zip([*above, FALSE], [TRUE, *above], strict=True)
            above = [either(already, both(almost, bit)) for already, almost in pairs][:cap]
    return Tally(tuple(above))


def at_most(left: Tally, right: Tally) -> Bit:
    return every(implies(x, y) for x, y in zip_longest(left.above, right.above, fillvalue=FALSE))


def fewer_than(bits: Iterable[Bit], limit: int) -> Bit:
    return at_most(count(bits, limit), count([TRUE] * (limit - 1))) if limit > 0 else FALSE


def at_most_one(bits: Iterable[Bit]) -> Bit:
    seen, clashes = FALSE, []
    for bit in bits:
        clashes.append(both(seen, bit))
        seen = either(seen, bit)
    return -either(*clashes)


def exactly_one(bits: Sequence[Bit]) -> Bit:
    return both(either(*bits), at_most_one(bits))


def not_before(pairs: Iterable[tuple[Bit, Bit]]) -> list[Bit]:
    """Conditions for the left bits to be no less than the right ones, in dictionary order."""
    tied, conditions = TRUE, []
    for left, right in pairs:
        conditions.append(-both(tied, -left, right))
        tied = both(tied, implies(left, right))
    return conditions
