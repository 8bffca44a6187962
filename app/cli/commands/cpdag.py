from upton.cli.inputs import FormatOption, GraphArgument, MatrixOption, load_graph
from upton.cli.output import JsonFlag, print_json
from upton.core.mpdag.cpdag import cpdag


def command(
    graph: GraphArgument,
    format: FormatOption = None,
    matrix: MatrixOption = None,
    json: JsonFlag = False,
) -> None:
    """Turn a DAG into the CPDAG of its Markov equivalence class."""
    result = cpdag(load_graph(graph, format, matrix).graph)
    if json:
        print_json({"graph": result})
    else:
        print(result)
