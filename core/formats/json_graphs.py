"""The JSON form of a graph, as `--json` prints it."""

import json
from collections import Counter
from typing import Any

from upton.core.errors import InputError, LimitError, suggestion
from upton.core.formats.marked import MARKS, ROLES, MarkedGraph
from upton.core.formats.text import composed, error_at
from upton.core.graph import Graph

KINDS = tuple(MARKS)


def parse_json(text: str) -> MarkedGraph:
    """The graph in an object with the key `nodes`, or under the key `graph` of a result."""
    try:
        content = json.loads(text, parse_int=str, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise error_at(text, error.pos, f"{error.msg}.") from None
    except RecursionError:
        raise LimitError("The JSON is nested too deeply to be a graph.") from None
    if isinstance(content, dict) and "nodes" not in content:
        content = content.get("graph")
    if not isinstance(content, dict) or "nodes" not in content:
        raise InputError(f"A graph in JSON is an object with the keys nodes, {', '.join(KINDS)}.")
    known = ("nodes", *KINDS, *ROLES)
    for key, value in content.items():
        if key not in known:
            raise InputError(f"A graph in JSON has no key {key!r}.{suggestion(key, known)}")
        if not isinstance(value, list):
            raise InputError(f"{key!r} should be a list.")
    for node in content["nodes"]:
        if not isinstance(node, str) or node.encode(errors="replace").decode() != node:
            raise InputError(f"A node's name is text or a whole number, not {node!r}.")
    names = {node: composed(node) for node in content["nodes"]}

    def name(node: object, key: str) -> str:
        if isinstance(node, str) and node in names:
            return names[node]
        raise InputError(f"{key!r} holds {node!r}, which is not in 'nodes'.")

    def edge(pair: object, key: str) -> tuple[str, str]:
        if isinstance(pair, list) and len(pair) == 2:
            return name(pair[0], key), name(pair[1], key)
        raise InputError(f"{key!r} holds {pair!r}, which is not a pair of nodes.")

    directed, undirected, bidirected = (
        [edge(e, key) for e in content.get(key, [])] for key in KINDS
    )
    graph = Graph(
        nodes=names.values(), directed=directed, undirected=undirected, bidirected=bidirected
    )
    roles = {key: tuple(name(node, key) for node in content.get(key, [])) for key in ROLES}
    return MarkedGraph(graph, **roles)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise InputError(f"The key {key!r} occurs twice in one object.")
    return dict(pairs)


def format_json(marked: MarkedGraph) -> str:
    roles = {role: nodes for role in ROLES if (nodes := getattr(marked, role))}
    return json.dumps(marked.graph.as_json() | roles, ensure_ascii=False, default=str)
