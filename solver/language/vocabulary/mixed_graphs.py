"""Words for what is made from a mixed graph, and for its paths."""

from collections.abc import Callable
from functools import partial
from typing import Any

from upton.core.graph import Graph, Names
from upton.core.mixed import acyclification as acyclic
from upton.core.mixed import directed_classes, open_paths, projection, separability, unrolling
from upton.core.mixed.walk import Walk
from upton.encodings.graphs import mixed_paths, transformations
from upton.encodings.graphs import unrolling as euler
from upton.solver.language.concept import concept
from upton.solver.language.graphs import AnyGraph
from upton.solver.language.values import Reason, Truth


def _projection_on_all_nodes(g: Graph, latent: Names) -> Graph:
    return g.rewired() | projection.latent_projection(g, latent)


def _the_path(find: Callable[..., Walk | None], g: Graph, *question: Any) -> Reason | None:
    path = find(g, *question)
    return None if path is None else Reason(f"one is {path}", g, path, *question[2:])


latent_projection = concept(
    AnyGraph,
    transformations.latent_projection,
    projection.latent_projection,
    in_claims=_projection_on_all_nodes,
)
acyclification = concept(AnyGraph, transformations.acyclification, acyclic.acyclification)
greatest_dg = concept(AnyGraph, transformations.greatest_dg, directed_classes.greatest_dg)
increments_separated = concept(Truth, euler.increments_separated, unrolling.increments_separated)
has_open_path = concept(
    Truth,
    mixed_paths.has_open_path,
    open_paths.has_open_path,
    why=partial(_the_path, open_paths.open_path),
)
has_inducing_path = concept(
    Truth,
    mixed_paths.has_inducing_path,
    separability.has_inducing_path,
    why=partial(_the_path, separability.inducing_path),
)
