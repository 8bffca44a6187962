"""Formulas as DIMACS text and proofs as LRAT text."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from upton.solver.certificates.lrat import Numbers, ProofRejected
from upton.solver.translation.grounding import Clause

PIECE_BYTES = 1 << 24


def formula_numbers(clauses: Sequence[Clause]) -> Numbers:
    return np.fromiter(chain.from_iterable((*clause, 0) for clause in clauses), np.int64)


def formula_text(clauses: Sequence[Clause]) -> bytes:
    top = max(map(abs, chain.from_iterable(clauses)))
    lines = [" ".join(map(str, clause)) + " 0\n" for clause in clauses]
    return f"p cnf {top} {len(clauses)}\n{''.join(lines)}".encode()


def steps_text(steps: Numbers) -> bytes:
    halves = (" ".join(map(str, steps.tolist())) + " ").split(" 0 ")[:-1]
    pairs = zip(halves[::2], halves[1::2], strict=True)
    return "".join([f"{clause} 0 {hints} 0\n" for clause, hints in pairs]).encode()


def read_formula(text: bytes) -> Numbers:
    header, _, body = text.partition(b"\n")
    if not header.startswith(b"p cnf "):
        raise ProofRejected("the formula does not start with `p cnf`")
    if re.search(rb"-(?![1-9])", body) or b"+" in body:  # numpy reads `- 1` as one number.
        raise ProofRejected("the formula has a stray sign")
    return _numbers(body)


def read_steps(path: Path) -> Iterator[Numbers]:
    with path.open("rb") as stream:
        while piece := stream.read(PIECE_BYTES) + stream.readline():
            yield _numbers(piece)


def _numbers(text: bytes) -> Numbers:
    try:
        return np.fromstring(text, np.int64, sep=" ")
    except ValueError:
        raise ProofRejected("the file holds something other than whole numbers") from None
