"""Proving claims, from Python."""

from typing import Any

from upton.core.errors import InputError
from upton.proofs.catalogue import Selector, select
from upton.solver.proving.result import Result
from upton.solver.proving.session import Settings, prove_each


def prove(claim: Selector, **settings: Any) -> Result:
    """Prove a claim for all graphs up to `up_to` nodes, or find a smallest counterexample.

    `claim` is a function marked with `@claim`, or a name from the catalogue. The keywords are the
    options of `upton prove`: `up_to`, `engine`, `timeout`, `jobs`, `out` and so on.

    >>> prove("sigma-greatest").verdict
    'refuted'
    """
    claims = select([claim])
    if len(claims) != 1:
        raise InputError(f"{claim} stands for {len(claims)} claims. Use prove_all.")
    [result] = prove_each(claims, Settings(**settings))
    return result


def prove_all(*claims: Selector, **settings: Any) -> list[Result]:
    """`prove` for several claims, groups and files; for the whole catalogue if none is given."""
    return list(prove_each(select(claims), Settings(**settings)))
