from itertools import permutations

import numpy as np
import pytest

from upton import Graph, dags, is_cpdag, is_dag, is_extendable, is_mpdag, is_pdag, pattern
from upton.proofs.regress.contract import contracts
from upton.proofs.regress.inputs.cases import encoded, presented
from upton.proofs.regress.inputs.coverage import exhaustive
from upton.proofs.regress.inputs.domain import Domain
from upton.proofs.regress.inputs.kinds import KINDS

COUNTS = {
    "dag": [1, 3, 25, 543, 29_281],
    "cpdag": [1, 2, 11, 185],
    "pattern": [1, 2, 11, 185],
    "mpdag": [1, 4, 50, 1_601],
    "pdag": [1, 4, 4**3 - 2],
    "admg": [1, 3 * 2, 25 * 2**3],
    "dg": [2, 2**4, 2**9],
    "loopless": [1, 2**3, 2**9],
    "dmg": [4, 2**7, 2**15],
}


def rng():
    return np.random.default_rng(0)


def keys(batch):
    return [b"".join(part.tobytes() for part in parts) for parts in zip(*batch, strict=True)]


@pytest.mark.parametrize("kind", COUNTS)
def test_every_graph_is_listed_once(kind):
    for size, count in enumerate(COUNTS[kind], 1):
        graphs = KINDS[kind].every(size, 40_000)
        assert len(set(keys([graphs]))) == len(graphs) == count
    assert KINDS[kind].every(size, count - 1) is None


@pytest.mark.parametrize(
    ("kind", "is_of_kind"),
    [
        ("dag", is_dag),
        ("pattern", lambda g: pattern(next(dags(g))) == g),
        ("cpdag", is_cpdag),
        ("mpdag", is_mpdag),
        ("extendable", is_extendable),
        ("pdag", is_pdag),
        ("admg", lambda g: is_dag(Graph(directed=g.directed)) and not g.undirected),
        ("dg", lambda g: g.edge_count == len(g.directed)),
        ("loopless", lambda g: all(u != v for u, v in g.directed + g.bidirected)),
    ],
)
def test_samples_are_of_their_kind_and_varied(kind, is_of_kind):
    domain = Domain(kind, ("g",))
    sample = domain.sample(rng(), 100, 5)
    assert len(set(keys(sample))) > 60
    assert all(is_of_kind(Graph(**vars(*x.arguments(domain)))) for x in presented(sample, rng()))


def test_up_to_relabelling_has_every_graph_and_every_shape_of_input():
    domain = contracts()["adjustment"].domain
    whole, part = (exhaustive(domain, 3, budget, rng()) for budget in (900, 899))
    assert (whole.coverage, whole.total) == ("every input", 50 * 18)
    assert part.coverage == "up to relabelling"
    everything = {key for batch in whole.batches for key in keys(batch)}
    g, *sets = map(np.concatenate, zip(*part.batches, strict=True))
    assert len(g) == part.total
    assert len(set(keys([g]))) == 50
    images = {
        key
        for order in map(list, permutations(range(3)))
        for key in keys([g[:, :, order][:, :, :, order], *(x[:, order] for x in sets)])
    }
    assert len(everything) == 900
    assert images == everything
    assert exhaustive(domain, 3, part.total - 1, rng()) is None


@pytest.mark.parametrize("name", ["e-separation", "e-equivalence", "adjustment"])
def test_names_and_orders_vary_and_keep_the_input(name):
    batch = contracts()[name].domain.sample(rng(), 200, 5)
    cases = presented(batch, rng())
    assert keys(encoded(cases)) == keys(batch)
    assert len({frozenset(case.nodes) for case in cases}) > 150
    assert len({tuple(np.argsort(case.nodes)) for case in cases}) > 60
    assert sum(list(case.graphs[0]) != sorted(case.graphs[0]) for case in cases) > 100
