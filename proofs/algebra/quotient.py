"""Quotients of sympy's polynomials, without greatest common divisors.

sympy's own fields cancel after every step, in time that grows steeply with the number of unknowns.
Whether a quotient is 0 does not depend on cancelling, so here only an exact division is tried.
"""

from typing import Any


class Quotient:
    """Supports + − * / and whole powers, with other quotients and with integers."""

    def __init__(self, above: Any, below: Any) -> None:
        if not below:
            raise ZeroDivisionError("division by the zero polynomial")
        if below != 1:
            whole, remainder = divmod(above, below)
            if not remainder:
                above, below = whole, below.ring.one
        self.above, self.below = above, below

    def _like(self, other: "Quotient | int") -> "Quotient":
        ring = self.above.ring
        return other if isinstance(other, Quotient) else Quotient(ring(other), ring.one)

    def __add__(self, other: "Quotient | int") -> "Quotient":
        x, y = self, self._like(other)
        if x.below == y.below:
            return Quotient(x.above + y.above, x.below)
        return Quotient(x.above * y.below + y.above * x.below, x.below * y.below)

    def __mul__(self, other: "Quotient | int") -> "Quotient":
        other = self._like(other)
        return Quotient(self.above * other.above, self.below * other.below)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Quotient":
        return self * -1

    def __sub__(self, other: "Quotient | int") -> "Quotient":
        return self + -other

    def __rsub__(self, other: int) -> "Quotient":
        return -self + other

    def __truediv__(self, other: "Quotient | int") -> "Quotient":
        other = self._like(other)
        return Quotient(self.above * other.below, self.below * other.above)

    def __rtruediv__(self, other: int) -> "Quotient":
        return self._like(other) / self

    def __pow__(self, power: int) -> "Quotient":
        return Quotient(self.above**power, self.below**power)

    def __bool__(self) -> bool:
        return bool(self.above)

    def __eq__(self, other: object) -> bool:
        return not self - other if isinstance(other, Quotient | int) else NotImplemented

    def __repr__(self) -> str:
        return str(self.above) if self.below == 1 else f"({self.above})/({self.below})"
