"""Symbols from sympy, and inequalities for z3. Neither is imported until it is used."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeVar

from upton.proofs.algebra.linear import Exact
from upton.proofs.algebra.quotient import Quotient
from upton.solver.language.errors import Disagreement

K = TypeVar("K", bound=Hashable)
# What a calculation yields for one instance: None, or the counterexample.
Failure = dict[str, Any] | None

Z3_MILLISECONDS = 60_000


def unknowns(keys: Sequence[K], *, fractions: bool = False) -> dict[K, Exact]:
    """An indeterminate for each key, in one ring. With `fractions`, they can be divided."""
    from sympy import QQ, Symbol, ring

    names = [Symbol("_".join(map(str, key)) if isinstance(key, tuple) else key) for key in keys]
    polynomials, *generators = ring(names, QQ)
    if fractions:
        generators = [Quotient(x, polynomials.one) for x in generators]
    return dict(zip(keys, generators, strict=True))


def broken_identity(identities: Mapping[str, tuple[Exact, Exact]], **instance: Any) -> Failure:
    """The first of the named identities whose two sides differ."""
    for name, (left, right) in identities.items():
        if left - right:
            return {**instance, "identity": name, "left": str(left), "right": str(right)}
    return None


def broken_inequality(positive: Mapping[str, Quotient], **instance: Any) -> Failure:
    """The first of these rational functions that is not positive for all unknowns in (0, 1)."""
    import z3

    for name, quotient in positive.items():
        reals = [z3.Real(str(symbol)) for symbol in quotient.above.ring.symbols]
        above, below = _in_z3(quotient.above, reals), _in_z3(quotient.below, reals)
        solver = z3.SolverFor("QF_NRA")
        solver.set(timeout=Z3_MILLISECONDS)
        solver.add(*(z3.And(x > 0, x < 1) for x in reals), above * below <= 0)
        outcome = solver.check()
        if outcome == z3.sat:
            point = ", ".join(f"{x} = {solver.model().eval(x, True)}" for x in reals)
            return {**instance, "inequality": name, "at": point}
        if outcome != z3.unsat:
            if "interrupted" in solver.reason_unknown():
                raise KeyboardInterrupt
            raise Disagreement(f"z3 did not settle {name}: {solver.reason_unknown()}")
    return None


def _in_z3(polynomial: Exact, reals: Sequence[Any]) -> Any:
    import z3

    def term(powers: Sequence[int], coefficient: Exact) -> Any:
        factors = [x for x, power in zip(reals, powers, strict=True) for _ in range(power)]
        return z3.Product(z3.RealVal(str(coefficient)), *factors)

    return z3.Sum(z3.RealVal(0), *(term(*entry) for entry in polynomial.terms()))
