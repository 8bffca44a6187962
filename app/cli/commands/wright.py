from typing import Annotated

import typer

from upton.cli.inputs import FormatOption, GraphArgument, MatrixOption, load_graph, node_list
from upton.cli.output import JsonFlag, print_json
from upton.core.errors import InputError
from upton.proofs.algebra.wright import MOST_PATHS, wright_expansion


def command(
    graph: GraphArgument,
    source: Annotated[str, typer.Option("--from", metavar="NODE", help="One variable.")],
    target: Annotated[str, typer.Option("--to", metavar="NODE", help="The other.")],
    limit: Annotated[int, typer.Option(help="Refuse more paths than this.")] = MOST_PATHS,
    format: FormatOption = None,
    matrix: MatrixOption = None,
    json: JsonFlag = False,
) -> None:
    """Write a covariance in a standardised linear model as a sum over a DAG's paths."""
    dag = load_graph(graph, format, matrix).graph
    expansion = wright_expansion(dag, _node(source, "--from"), _node(target, "--to"), limit=limit)
    if json:
        print_json(expansion)
    else:
        print(expansion, *expansion.paths, sep="\n  ")


def _node(text: str, option: str) -> str:
    names = node_list(text, option)
    if len(names) != 1:
        raise InputError(f"{option} takes one node, not {len(names)}.")
    return names[0]
