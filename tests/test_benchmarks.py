"""The benchmark frame's reporting. Nothing here depends on how long anything takes."""

import re
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture
def harness(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(Path(__file__).parents[1])])
    module = import_module("benchmarks.harness")
    monkeypatch.setattr(module, "ROUNDS", 1)
    return module


def test_only_a_correct_peer_is_timed(harness):
    peers = {
        "right": lambda: 4,
        "wrong": lambda: 5,
        "missing": lambda: import_module("not_a_module"),
        "broken": lambda: 1 / 0,
    }
    _, results = harness.measure(harness.Job("sum", "2", lambda: 2 + 2, peers))
    assert [name for name, result in results.items() if result.seconds] == ["right"]
    assert results["wrong"].note == "its answer differs"
    assert "not_a_module is not installed" in results["missing"].note
    assert "ZeroDivisionError" in results["broken"].note


@pytest.mark.parametrize("first_call", [False, True])
def test_a_first_call_never_sees_an_input_twice(harness, first_call):
    seen = []
    job = harness.Job("see", "1", harness.Prepared(object, seen.append), first_call=first_call)
    harness.measure(job)
    assert len(set(seen)) == (len(seen) if first_call else 1)


def test_memory_is_the_contenders_own(harness):
    def process(size):
        return [sys.executable, "-S", "-c", f"x = b'x' * {size}"]

    large, peers = harness.measure(harness.Job("fill", "", process(10**8), {"small": process(1)}))
    assert peers["small"].peak_bytes < 3e7 < 1e8 < large.peak_bytes
    call, _ = harness.measure(harness.Job("fill", "", lambda: len(bytearray(10**7))))
    assert 1e7 < call.peak_bytes < 2e7


def test_a_failing_job_does_not_stop_the_rest(harness, monkeypatch):
    def jobs(rng):
        yield harness.Job("broken", "", lambda: 1 / 0)
        yield harness.Job("fill", "", lambda: bytes(10**7), tenth=lambda: bytes(10**6))
        raise OSError("no input")

    monkeypatch.setitem(sys.modules, "benchmarks.mock", SimpleNamespace(jobs=jobs))
    main = import_module("benchmarks.__main__")
    broken, fill, rest = main.suite_rows("mock", 0, re.compile(""), quick=True)
    assert broken[2:4] == ("failed", "ZeroDivisionError: division by zero")
    assert fill[-1].endswith("10.0× in memory")
    assert rest[2:4] == ("failed", "OSError: no input")
