"""From some failing input to a small one with plain names."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase

from upton.proofs.regress.inputs.cases import Case, encoded, in_order, smaller
from upton.proofs.regress.inputs.domain import Domain
from upton.proofs.regress.trials import Failure

# Given inputs of one size: those that fail with the symptom in hand, in the same order.
Failing = Callable[[list[Case]], Iterator[Failure]]

RENAMINGS = 12
MOST_CANDIDATES = 2_000


def shrunk(failure: Failure, domain: Domain, failing: Failing) -> Failure:
    """Take out nodes, edges and members for as long as the failure stays.

    They go two at a time where no one can go alone, as when two graphs must stay alike, or a graph
    must stay of its kind.
    """
    while True:
        near = list(smaller(failure.case))
        better = _first_failure(near, domain, failing) or _first_failure(
            [further for case in near for further in smaller(case)], domain, failing
        )
        if better is None:
            return failure
        failure = better


def _first_failure(cases: list[Case], domain: Domain, failing: Failing) -> Failure | None:
    ordered = sorted(dict.fromkeys(cases), key=lambda case: case.weight)[:MOST_CANDIDATES]
    for _, group in groupby(ordered, lambda case: len(case.nodes)):
        alike = list(group)
        admitted = [x for x, fits in zip(alike, domain.admits(encoded(alike)), strict=True) if fits]
        if admitted and (failure := next(failing(admitted), None)):
            return failure
    return None


def steadiest(failures: Sequence[Failure], failing: Failing) -> tuple[Failure, bool]:
    """One of equally small failures, as a, b, c in that order if it can be; and is it steady?

    Python orders a set of strings differently in each process. Other names, in the same
    alphabetical order, have that effect here: what fails under all of them should fail in a script.
    """
    cases = [failure.case for failure in failures]
    # Each try of a hang takes the whole time limit.
    hangs = failures[0].kind == "hang"
    alphabets = [ascii_lowercase[shift:] for shift in range(1 if hangs else RENAMINGS)]
    for case in [*map(in_order, cases[:3]), *cases]:
        renamed = [case.renamed(dict(zip(sorted(case.nodes), x, strict=False))) for x in alphabets]
        again = list(failing(renamed))
        if len(again) == len(alphabets):
            return again[0], True
    return failures[0], False
