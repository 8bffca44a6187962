from itertools import product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from upton.encodings.logic import counting
from upton.encodings.logic.circuit import FALSE, TRUE, Circuit, both, constant, either, fresh
from upton.encodings.logic.evaluation import columns, evaluate
from upton.encodings.logic.reachability import reachable
from upton.encodings.logic.substitution import instantiate
from upton.solver.engines.budget import Budget
from upton.solver.engines.expansion import solutions
from upton.solver.translation.formula import Formula

INPUTS = 4
ROWS = [row[::-1] for row in product([False, True], repeat=INPUTS)]
conditions = st.sampled_from([TRUE, FALSE, *(sign * n for n in range(2, 6) for sign in (1, -1))])
states = st.integers(0, 4)


def true_rows(circuit, inputs, bit):
    values = evaluate(circuit, circuit.cone([bit]), dict(zip(inputs, columns(INPUTS), strict=True)))
    return {row for k, row in enumerate(ROWS) if values[bit] >> k & 1}


def value_in(row, bit):
    return [None, True, *row][abs(bit)] == (bit > 0)


def test_the_factory_folds_constants_and_shares_gates():
    with Circuit().building():
        x, y = fresh(), fresh()
        assert (both(x, TRUE), both(x, FALSE), both(x, -x), both()) == (x, FALSE, FALSE, TRUE)
        assert both(x, y) == both(y, x, x) == -either(-x, -y)


@given(
    st.lists(conditions, min_size=5, max_size=5), st.lists(st.tuples(states, states, conditions))
)
def test_reachability_is_right_when_evaluated_substituted_and_grounded(starts, steps):
    with Circuit().building() as circuit:
        inputs = tuple(fresh() for _ in range(INPUTS))
        reached = reachable(starts, steps)[0]
        folded = {row for row in ROWS if instantiate(reached, inputs, map(constant, row)) == TRUE}

    def is_reached(row):
        edges = [(s, t) for s, t, bit in steps if value_in(row, bit)]
        edges += [("start", s) for s, bit in enumerate(starts) if value_in(row, bit)]
        return nx.has_path(nx.DiGraph([*edges, ("start", "start"), (0, 0)]), "start", 0)

    def solved(bit):
        found = solutions(Formula.of(circuit, bit, inputs), Budget())
        return {tuple(n in solution for n in inputs) for solution in found}

    expected = set(filter(is_reached, ROWS))
    assert true_rows(circuit, inputs, reached) == folded == solved(reached) == expected
    assert solved(-reached) == set(ROWS) - expected


@pytest.mark.parametrize(
    ("gate", "meaning"),
    [
        (counting.exactly_one, lambda row: sum(row) == 1),
        (lambda bits: counting.fewer_than(bits, 0), lambda row: False),
        (lambda bits: counting.fewer_than(bits, 3), lambda row: sum(row) < 3),
        (lambda bits: counting.fewer_than(bits, 9), lambda row: True),
        (
            lambda bits: counting.at_most(counting.count(bits[:1]), counting.count(bits[1:])),
            lambda row: row[0] <= sum(row[1:]),
        ),
        (
            lambda bits: both(*counting.not_before(zip(bits[:2], bits[2:], strict=True))),
            lambda row: row[:2] >= row[2:],
        ),
    ],
)
def test_counts_and_comparisons(gate, meaning):
    with Circuit().building() as circuit:
        inputs = [fresh() for _ in range(INPUTS)]
        assert true_rows(circuit, inputs, gate(inputs)) == set(filter(meaning, ROWS))
