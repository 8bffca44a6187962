"""Runs the claims, and the functions marked with `@implements`, that a test module defines.

pytest loads this module in every project, so it imports nothing else of upton until it meets one.
"""

import inspect
import sys
from collections.abc import Callable
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--upton-up-to", type=int, metavar="N", help="the most nodes for claims and contracts"
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "upton(**settings): keywords for upton.prove or upton.regress, such as up_to"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(collector: pytest.Collector, name: str, obj: object) -> Any:
    if not isinstance(collector, pytest.Module) or name.startswith("_"):
        return None
    claims = sys.modules.get("upton.solver.language.claim")
    if claims and type(obj) is claims.Claim:
        function, check = vars(obj)["function"], _prove
        home = function.__module__
    elif inspect.isfunction(obj) and "upton_subjects" in vars(obj):
        function, check = obj, _regress
        home = vars(obj)["upton_subjects"][0].marked_in
    else:
        return None
    # What is only imported, such as a lemma from the catalogue, is a test only under a test's name.
    if home != collector.obj.__name__ and not collector.funcnamefilter(name):
        return None
    return Check.from_parent(
        collector, name=name, function=function, run=lambda **x: check(obj, **x)
    )


def _prove(claim: Any, /, **settings: Any) -> str:
    from upton import prove

    result = prove(claim, **settings)
    return str(result) if result.exit_status else ""


def _regress(function: Any, /, **settings: Any) -> str:
    from upton import regress

    return "\n".join(str(report) for report in regress(function, **settings) if not report)


class Check(pytest.Item):
    def __init__(self, *, function: Any, run: Callable[..., str], **keywords: Any) -> None:
        super().__init__(**keywords)
        self._function, self._run = function, run
        for mark in getattr(function, "pytestmark", ()):
            self.add_marker(getattr(pytest.mark, mark.name).with_args(*mark.args, **mark.kwargs))

    def runtest(self) -> None:
        from upton import UptonError

        settings: dict[str, Any] = {"progress": False}
        for mark in reversed(list(self.iter_markers("upton"))):
            settings |= mark.kwargs
        if (up_to := self.config.getoption("upton_up_to")) is not None:
            settings["up_to"] = up_to
        try:
            trouble = self._run(**settings)
        except UptonError as error:
            trouble = str(error)
        if trouble:
            pytest.fail(trouble, pytrace=False)

    def reportinfo(self) -> tuple[Any, int, str]:
        code = getattr(inspect.unwrap(self._function), "__code__", None)
        return self.path, code.co_firstlineno - 1 if code else 0, self.name
