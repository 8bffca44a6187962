"""Total effects by brute force: paths as the paper defines them, and Gaussian models."""

from itertools import combinations

import numpy as np


def offending_paths(g, treatments, outcomes):
    arrows = set(g.directed)
    paths = [(a, v) for a in treatments for v in g.neighbours([a]) if v not in treatments]
    for path in paths:
        onward = g.neighbours([path[-1]]) | g.children([path[-1]])
        paths += [(*path, v) for v in onward if v not in path and v not in treatments]
    return [
        path
        for path in paths
        if path[-1] in outcomes and not any((v, u) in arrows for u, v in combinations(path, 2))
    ]


def random_weights(rng, size, arrows):
    weights = np.zeros((size, size))
    for u, v in sorted(arrows):
        weights[u, v] = rng.uniform(0.4, 1) * rng.choice([-1, 1])
    return weights


def random_covariance(rng, size, arrows):
    total = np.linalg.inv(np.eye(size) - random_weights(rng, size, arrows))
    return total.T @ np.diag([rng.uniform(0.5, 2) for _ in range(size)]) @ total


def intervened(covariance, factors, treatments, outcomes):
    """The outcomes' slopes and covariance when each (nodes, parents) keeps its regression."""
    size = len(covariance)
    weights, noise = np.zeros((2, size, size))
    for nodes, parents in factors:
        nodes, parents = list(nodes), list(parents)
        cross = covariance[np.ix_(parents, nodes)]
        slopes = np.linalg.solve(covariance[np.ix_(parents, parents)], cross)
        weights[np.ix_(parents, nodes)] = slopes
        noise[np.ix_(nodes, nodes)] = covariance[np.ix_(nodes, nodes)] - cross.T @ slopes
    total = np.linalg.inv(np.eye(size) - weights)[:, outcomes]
    return np.concatenate([total[treatments], total.T @ noise @ total])


def g_formula(covariance, arrows, treatments, outcomes):
    others = [v for v in range(len(covariance)) if v not in treatments]
    factors = [([v], [u for u, w in arrows if w == v]) for v in others]
    return intervened(covariance, factors, treatments, outcomes)


def adjusted(covariance, given, treatments, outcomes):
    factors = [(given, []), (outcomes, [*treatments, *given])]
    return intervened(covariance, factors, treatments, outcomes)


def same(first, second):
    return np.allclose(first, second, rtol=0, atol=1e-9)


def random_query(rng, size):
    nodes = rng.sample(range(size), size)
    treatments = rng.randint(1, min(3, size - 1))
    return nodes[:treatments], nodes[treatments:][: rng.choice([1, 1, 2])]
