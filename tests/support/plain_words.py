"""Every word of the claim language, with its plain meaning on concrete graphs and Python sets.

A node is the set of that node alone, and a path or an order is a tuple.
"""

import inspect
import operator
import pkgutil
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from itertools import combinations, pairwise, permutations, product
from typing import NamedTuple

import upton
from upton import AnyGraph, Graph, Node, NodeSet, Order, Path, Truth, UptonError
from upton.solver.language import vocabulary
from upton.solver.language.scene import Scene
from upton.solver.language.sequences import NodeSequence
from upton.solver.language.sets import Count
from upton.solver.language.values import SORTS, Origin

TYPES = ("directed", "undirected", "bidirected")
# The values to try for each keyword option.
OPTIONS = {"rules": [(1,), (2, 4), ()], "minimal": [True], "past": [1], "future": [1, 3]}


class Word(NamedTuple):
    name: str
    spelling: str
    result: type
    sorts: tuple[type, ...]
    # Takes the nodes, and then the arguments.
    meaning: Callable


def subsets(items):
    return [frozenset(c) for k in range(len(items) + 1) for c in combinations(items, k)]


def edges_of(g):
    """Each edge, with its type."""
    return {("directed", edge) for edge in g.directed} | {
        (kind, tuple(sorted(edge))) for kind in TYPES[1:] for edge in getattr(g, kind)
    }


def graph_of(nodes, edges):
    edges = list(edges)
    return Graph(nodes=nodes, **{kind: [e for k, e in edges if k == kind] for kind in TYPES})


@cache
def values_of(kind, nodes):
    """Every value of a kind; graphs with fewer edges come first."""
    if kind is Truth:
        return [False, True]
    if issubclass(kind, NodeSet):
        return [s for s in subsets(nodes) if kind is NodeSet or len(s) == 1]
    if issubclass(kind, NodeSequence):
        lengths = [len(nodes)] if kind is Order else range(2, len(nodes) + 1)
        return [p for k in lengths for p in permutations(nodes, k)]
    admits = {
        "ADMG": lambda g: upton.is_dag(Graph(nodes=nodes, directed=g.directed)),
        "DG": bool,
        "DMG": bool,
    }.get(kind.__name__) or getattr(upton, f"is_{kind.__name__.lower()}")
    graphs = (graph_of(nodes, edges) for edges in subsets(possible_edges(kind, nodes)))
    return list(filter(admits, graphs))


def possible_edges(kind, nodes):
    name = kind.__name__
    pairs = [(u, v) for u, v in product(nodes, nodes) if u != v or name in ("DG", "DMG")]
    other = "bidirected" if name.endswith("DMG") else "undirected" if "PDAG" in name else None
    return [("directed", e) for e in pairs] + [
        (other, (u, v)) for u, v in pairs if other and u <= v
    ]


def _through_core(word, options, nodes, *arguments):
    pairs = list(zip(word.sorts(), arguments, strict=True))
    try:
        value = word(*(min(x) if sort is Node else x for sort, x in pairs), **options)
    except UptonError:
        # The algorithm refuses these arguments, and the value in a claim is a convention.
        with Scene(len(nodes), search=print).active():
            value = word(*(sort._of(x, Origin("")) for sort, x in pairs), **options)._content
    return graph_of(nodes, edges_of(value)) if isinstance(value, Graph) else value


def _paired_words():
    """The words that join a definition to an algorithm, whichever there are."""
    words = {
        name: word
        for module in pkgutil.iter_modules(vocabulary.__path__)
        for name, word in vars(import_module(f"{vocabulary.__name__}.{module.name}")).items()
        if hasattr(word, "sorts") and hasattr(upton, name)
    }
    for name, word in sorted(words.items()):
        interface, sorts = inspect.signature(word), tuple(word.sorts())
        returned = {"bool": Truth, "int": Count, "Graph": AnyGraph}
        annotation = getattr(interface.return_annotation, "__name__", interface.return_annotation)
        choices = [{key: x} for key in interface.parameters for x in OPTIONS.get(key, [])]
        for options in [{}, *choices]:
            listed = ["{}"] * len(sorts) + [f"{key}={x}" for key, x in options.items()]
            meaning = partial(_through_core, word, options)
            spelling = f"{name}({', '.join(listed)})"
            yield Word(name, spelling, returned.get(annotation, NodeSet), sorts, meaning)


def _is_path(g, p):
    return all(g.adjacent(u, v) for u, v in pairwise(p))


def _is_possibly_causal(g, p):
    return _is_path(g, p) and not any(g.has_directed(v, u) for u, v in combinations(p, 2))


def _is_offending(g, p, treatment, outcome):
    proper = treatment & set(p) == {p[0]} and p[-1] in outcome
    return proper and _is_possibly_causal(g, p) and g.has_undirected(p[0], p[1])


def _component(g, s):
    return frozenset().union(*(g.ancestors([v]) & g.descendants([v]) for v in s))


@cache
def _same_separations(name, g, h):
    return upton.differing_triple(g, h, separation=name) is None


def _operators():
    """Each spelling, its result and sorts, and its meaning, which does not take the nodes."""
    T, S, G, Q = Truth, NodeSet, AnyGraph, NodeSequence
    yield "(~{})", T, [T], operator.not_
    yield "implies({}, {})", T, [T, T], operator.le
    yield "disjoint({}, {}, {})", T, [S, S, S], lambda a, b, c: not (a & b or a & c or b & c)
    yield "{}.isdisjoint({})", T, [S, S], frozenset.isdisjoint
    yield "{}.is_empty", T, [S], operator.not_
    yield "{}.size", Count, [S], len
    yield "{}.edge_count", Count, [G], lambda g: len(edges_of(g))
    yield "{}.nodes", S, [G], lambda g: frozenset(g.nodes)
    yield "{}.directed_part", G, [G], lambda g: Graph(nodes=g.nodes, directed=g.directed)
    yield "{}.component({})", S, [G, S], _component
    for name in ("parents", "children", "neighbours", "siblings", "ancestors", "descendants"):
        yield f"{{}}.{name}({{}})", S, [G, S], getattr(Graph, name)
    for name in (*(f"has_{kind}" for kind in TYPES), "adjacent"):
        method = getattr(Graph, name)
        yield f"{{}}.{name}({{}}, {{}})", T, [G, Node, Node], lambda g, u, v, f=method: f(g, *u, *v)
    signs = {"|": "or_", "&": "and_", "-": "sub", "==": "eq", "!=": "ne", "<=": "le", ">=": "ge"}
    for sign, name in (signs | {"<": "lt", ">": "gt"}).items():
        spelling, f, compares = f"({{}} {sign} {{}})", getattr(operator, name), sign not in "|&-"
        if sign in ("|", "&", "==", "!="):
            yield spelling, T, [T, T], f
        if sign in ("==", "!="):
            yield spelling, T, [Q, Q], f
        if sign in signs:
            yield spelling, T if compares else S, [S, S], f
            yield spelling, T if compares else G, [G, G], partial(_on_edges, f)
        if compares:
            yield spelling, T, [Count, Count], f
            yield spelling, T, [Count, int], f
    yield "{}.nodes", S, [Q], frozenset
    yield "{}.first", Node, [Q], lambda p: frozenset(p[:1])
    yield "{}.last", Node, [Q], lambda p: frozenset(p[-1:])
    yield "{}.second", Node, [Path], lambda p: frozenset(p[1:2])
    yield "{}.through({})", Path, [Path, S], lambda p, s: (p[0], *_among(p[1:-1], s), p[-1])
    yield "is_path({}, {})", T, [G, Path], _is_path
    yield "is_possibly_causal({}, {})", T, [G, Path], _is_possibly_causal
    yield "is_offending({}, {}, {}, {})", T, [G, Path, S, S], _is_offending
    yield "is_unshielded({}, {})", T, [G, Path], lambda g, p: not any(map(g.adjacent, p, p[2:]))
    for name in ("d", "sigma", "mu", "e"):
        spelling = f"same_separations({{}}, {{}}, separation={name!r})"
        yield spelling, T, [G, G], partial(_same_separations, name)


def _among(listed, kept):
    return [v for v in listed if v in kept]


def _on_edges(function, g, h):
    result = function(edges_of(g), edges_of(h))
    return graph_of(g.nodes, result) if isinstance(result, set) else result


def _graph_makers():
    def maker(kind, pairs):
        return lambda nodes, *parts: graph_of(nodes, [(kind, e) for e in pairs(*parts)])

    for kind in TYPES:
        yield f"{kind}_edges({{}}, {{}})", (NodeSet, NodeSet), maker(kind, product)
    yield "{}.arrows", (NodeSequence,), maker("directed", pairwise)
    yield "{}.forward", (NodeSequence,), maker("directed", partial(combinations, r=2))


@cache
def words():
    plain = [
        Word(spelling, spelling, result, tuple(sorts), lambda nodes, *parts, f=f: f(*parts))
        for spelling, result, sorts, f in _operators()
    ]
    makers = [Word(text, text, AnyGraph, sorts, f) for text, sorts, f in _graph_makers()]
    found = [*_paired_words(), *plain, *makers]
    assert {word.result for word in found} | {NodeSequence} >= set(SORTS.values())
    return found
