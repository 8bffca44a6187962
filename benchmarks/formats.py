"""Reading and writing graphs and tables, against Graphviz, networkx and pandas."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.graphs import random_dag
from benchmarks.harness import Job, Prepared, upton
from upton import Graph, draw, format_graph, parse_graph, to_networkx
from upton.core.formats.tables import read_table, write_table


def graphviz_edges(text: str) -> Any:
    import pygraphviz

    return pygraphviz.AGraph(string=text).edges()


def graphviz_text(graph: Any) -> str:
    import networkx

    return str(networkx.nx_agraph.to_agraph(graph))


def networkx_edges(text: str) -> Any:
    import networkx

    lines = text.split("\n")
    return networkx.parse_edgelist(lines, delimiter=" -> ", create_using=networkx.DiGraph).edges


def pandas_values(path: Path) -> Any:
    import pandas

    return pandas.read_csv(path).to_numpy()


READERS = {"dot": {"pygraphviz": graphviz_edges}, "arrows": {"networkx": networkx_edges}}


def graph_jobs(rng: np.random.Generator, size: int) -> Iterator[Job]:
    """Two arrows a node, at random."""
    edges = [(f"v{u}", f"v{v}") for u, v in rng.integers(size, size=(2 * size, 2)).tolist()]
    graph = Graph(directed=edges)
    for format in ("arrows", "dagitty", "dot", "tetrad", "json"):
        text = format_graph(graph, format=format)
        yield Job(
            f"read {format}",
            f"{size:,} nodes",
            partial(parse_graph, text),
            {name: partial(read, text) for name, read in READERS.get(format, {}).items()},
            agree=lambda ours, theirs: set(ours.graph.directed) == set(theirs),
        )
        peer = Prepared(partial(to_networkx, graph), graphviz_text)
        yield Job(
            f"write {format}",
            f"{size:,} nodes",
            Prepared(partial(graph.rewired, graph.arrows), partial(format_graph, format=format)),
            {"networkx with pygraphviz": peer} if format == "dot" else {},
            agree=lambda ours, theirs: parse_graph(ours) == parse_graph(theirs),
            first_call=True,
        )


def jobs(rng: np.random.Generator) -> Iterator[Job]:
    for size in (1_000, 10_000, 100_000):
        yield from graph_jobs(rng, size)
    with TemporaryDirectory() as folder:
        for size in (10, 200):
            g, picture = random_dag(rng, size), Path(folder, "graph.svg")
            yield Job("draw", f"{size} nodes", partial(draw, g, picture))
            yield Job("upton draw", f"{size} nodes", upton("draw", g))
        path = Path(folder, "data.csv")
        for digits in (4, 17):
            columns = {f"x{i}": rng.normal(size=50_000).round(digits) for i in range(50)}
            write_table(path, columns)
            yield Job(
                f"read CSV with {digits} decimals",
                "50,000 rows, 50 columns",
                partial(read_table, path),
                {"pandas": partial(pandas_values, path)},
                agree=lambda ours, theirs: np.allclose(ours.values, theirs),
            )
