"""A script that shows a finding: the function's own source, the input, and an assertion."""

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator
from pprint import pformat
from types import SimpleNamespace
from typing import Any

from upton.proofs.regress import answers
from upton.proofs.regress.contract import Subject, implements
from upton.proofs.regress.trials import Failure

UNSTEADY = """\
# This input does not fail under all names. If the script passes, the fault depends on the order of
# a set, or on earlier calls: try it with PYTHONHASHSEED=1, 2, 3 and so on."""

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def script(subject: Subject, failure: Failure, timeout: float, *, steady: bool) -> str:
    """It ends in an error while the fault is there, and quietly once it is fixed."""
    imports, code = _source(subject)
    domain, lines = subject.domain, []
    values = failure.case.arguments(domain)
    for name, value, as_graph in zip(domain.graphs, values, subject.takes_graph, strict=False):
        imports.append(
            "from upton import Graph" if as_graph else "from types import SimpleNamespace"
        )
        lines.append(f"{name} = {'Graph' if as_graph else 'SimpleNamespace'}({_fields(value)})")
    if failure.kind == "hang":
        imports.append("import faulthandler")
        lines.append(f"faulthandler.dump_traceback_later({timeout:g}, exit=True)")
    arguments = [*domain.graphs, *map(_literal, values[len(domain.graphs) :])]
    call = f"{subject.name}({', '.join(arguments)})"
    lines.append(f"answer = {f'list({call})' if isinstance(failure.right, list) else call}")
    if failure.kind == "wrong":
        reading = failure.detail
        if "as_graph(" in reading:
            imports.append("from upton import as_graph")
        if "arrow_text(" in reading:
            code.append(
                inspect.getsource(answers.arrow_text).replace(": dict[str, Any]", "").rstrip()
            )
        test = "in" if isinstance(failure.right, set) else "=="
        right = sorted(failure.right) if isinstance(failure.right, set) else failure.right
        lines += [
            f"got = {reading}",
            f"expected = {pformat(right)}",
            f"assert got {test} expected, got",
        ]
    title = f'"""{subject.name} breaks the contract {subject.contract.name}."""'
    head = [title, *([] if steady else [UNSTEADY]), "", *dict.fromkeys(imports)]
    return "\n\n\n".join(["\n".join(head), *code, "\n".join(lines)]) + "\n"


def _fields(graph: SimpleNamespace) -> str:
    return "".join(f"\n    {key}={value!r}," for key, value in vars(graph).items()) + "\n"


def _literal(value: str | set[str]) -> str:
    if isinstance(value, str):
        return repr(value)
    return "{" + ", ".join(map(repr, sorted(value))) + "}" if value else "set()"


def _source(subject: Subject) -> tuple[list[str], list[str]]:
    """The imports, and the other statements, that define the function."""
    function, name = subject.function, subject.name
    if subject.is_local and function.__qualname__ == name != "<lambda>":
        scope = inspect.unwrap(function).__globals__
        source = "".join(linecache.getlines(inspect.unwrap(function).__code__.co_filename, scope))
        imports, code = _needed(source, name, scope)
        if code:
            return imports, code
    module = getattr(function, "__module__", "")
    if not subject.is_local and hasattr(sys.modules.get(module), name):
        return [f"from {module} import {name}"], []
    return [], [f"# Define {name} here: it is not at the top level of a file."]


def _needed(source: str, name: str, scope: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The top-level statements that the function `name` rests on, without @implements."""
    statements = ast.parse(source).body
    dropped: set[int] = set()
    for statement in statements:
        if isinstance(statement, Definition):
            marks = [x for x in statement.decorator_list if _is_mark(x, scope)]
            statement.decorator_list = [x for x in statement.decorator_list if x not in marks]
            dropped.update(n for x in marks for n in range(x.lineno, (x.end_lineno or 0) + 1))
    # Changes to sys.path decide what the imports find.
    wanted = {name, "annotations", "sys"}
    while True:
        kept = [x for x in statements if wanted.intersection(_bound(x))]
        used = {node.id for x in kept for node in ast.walk(x) if isinstance(node, ast.Name)}
        if used <= wanted:
            break
        wanted |= used
    lines = source.split("\n")
    imports: list[str] = []
    code: list[str] = []
    for x in kept:
        if isinstance(x, ast.Import | ast.ImportFrom):
            x.names = [alias for alias in x.names if _binding(alias) in wanted | {"*"}]
            (code if code else imports).append(ast.unparse(x))
        else:
            first = min(y.lineno for y in [x, *getattr(x, "decorator_list", [])])
            numbers = range(first, (x.end_lineno or first) + 1)
            code.append("\n".join(lines[n - 1] for n in numbers if n not in dropped))
    return imports, code


def _is_mark(decorator: ast.expr, scope: dict[str, Any]) -> bool:
    callee = ast.unparse(decorator.func if isinstance(decorator, ast.Call) else decorator)
    return (
        scope.get(callee) is implements
        or callee.endswith(".implements")
        or callee.startswith("pytest.mark.")
    )


def _binding(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _bound(node: ast.AST) -> Iterator[str]:
    """The global names that a statement defines, or whose values it may change."""
    if isinstance(node, Definition):
        yield node.name
    elif isinstance(node, ast.alias):
        yield "annotations" if node.name == "*" else _binding(node)
    elif isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
        if isinstance(node.ctx, ast.Store):
            yield from _root(node)
    elif isinstance(node, ast.Expr):
        if isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute):
            yield from _root(node.value.func)
    elif not (isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.comprehension):
                yield from _bound(child)


def _root(node: ast.AST) -> Iterator[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id
