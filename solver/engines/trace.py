"""CaDiCaL's binary trace, as the steps that our checker and outside ones read.

CaDiCaL numbers clauses and lemmas in the order in which it meets them, so the formula's clauses
have the numbers that no lemma took. Deletions are left out, because between calls CaDiCaL brings
deleted clauses back. Nothing here is trusted: a mistake only gets the proof rejected.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from upton.core.kernel import Kernel
from upton.solver.certificates.lrat import Numbers

PIECE_NUMBERS = 1 << 22
ADDITION = ord("a")


def steps_of(trace: NDArray[np.uint8], clause_count: int) -> Iterator[Numbers]:
    renamed = np.zeros(clause_count + len(trace) // 4 + 2, np.int32)
    # The last number met, how many of those were the formula's, and the next lemma's new number.
    counters = np.array([0, 0, clause_count + 1], np.int64)
    piece = np.empty(min(PIECE_NUMBERS, len(trace)), np.int64)
    at = 0
    while True:
        at, length = _decode(trace, at, renamed, counters, piece)
        if not length:
            return
        yield piece[:length]


def _decode_steps(
    trace: NDArray[np.uint8], at: int, renamed: NDArray[np.int32], counters: Numbers, piece: Numbers
) -> tuple[int, int]:
    length = 0
    while at < len(trace):
        adding = trace[at] == ADDITION
        place, end, zeros = at + 1, length, 0
        while zeros < (2 if adding else 1):
            value, shift, more = 0, 0, True
            while more:
                if place == len(trace) or end == len(piece):
                    return at, length
                value |= (int(trace[place]) & 127) << shift
                more, place, shift = trace[place] > 127, place + 1, shift + 7
            zeros += value == 0
            piece[end] = -(value >> 1) if value & 1 else value >> 1
            end += adding
        if adding:
            if not counters[0] < piece[length] < len(renamed):
                return at, length
            for number in range(counters[0] + 1, piece[length]):
                counters[1] += 1
                renamed[number] = counters[1]
            counters[0] = piece[length]
            renamed[piece[length]] = piece[length] = counters[2]
            counters[2] += 1
            hint = end - 2
            while 0 < piece[hint] < len(renamed):
                piece[hint] = renamed[piece[hint]]
                hint -= 1
        at, length = place, end
    return at, length


_decode = Kernel(_decode_steps, boundscheck=True)
