"""Runs the examples in the README, the manual and the docstrings."""

import doctest
import importlib
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
SOURCES = [
    path
    for layer in ("app", "core", "encodings", "solver", "proofs")
    for path in sorted((ROOT / layer).rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(
    r"^(?:<!-- file: (?P<file>\S+) -->\n)?```(?P<language>\w*)\n(?P<body>.*?)^```$", re.M | re.S
)
COMMAND = re.compile(r"^\$ (?P<line>(?:.*\\\n)*.*)\n(?P<output>(?:(?!\$ ).*\n)*)", re.M)


def named(path):
    return path.relative_to(ROOT).as_posix()


def run_doctest(test):
    report = []
    result = doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(
        test, out=report.append, clear_globs=False
    )
    assert not result.failed, "".join(report)


def run_command(line, upton):
    """The status and both outputs of a command; only pipes and other programs need a shell."""
    words = shlex.split(line, comments=True)
    if words[0] == "upton" and not {"|", ">", "<", "2>&1", "&&"} & set(words):
        outcome = upton(*words[1:])
        return outcome.status, outcome.out, outcome.err
    script = f'upton() {{ {shlex.quote(sys.executable)} -m upton "$@"; }}\n{line}'
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-c", script], capture_output=True, text=True, env=os.environ | {"PATH": path}
    )
    return done.returncode, done.stdout, done.stderr


def run_page(text, name, upton):
    namespace = {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start("body"))
        if block["file"]:
            Path(block["file"]).parent.mkdir(parents=True, exist_ok=True)
            Path(block["file"]).write_text(block["body"], "utf-8")
        elif block["language"] == "pycon":
            test = doctest.DocTestParser().get_doctest(block["body"], namespace, name, name, line)
            assert test.examples, f"{name}:{line}: no example"
            run_doctest(test)
            namespace = test.globs
        elif block["language"] == "console":
            assert block["body"].startswith("$ "), f"{name}:{line}: no command"
            for command in COMMAND.finditer(block["body"]):
                status, out, err = run_command(command["line"].replace("\\\n", " "), upton)
                # An example may be refused only if the page shows the message.
                shows_error = command["output"].startswith("upton: ")
                got = err if shows_error else out
                context = f"{name}:{line}: {command['line']}\n{out}{err}"
                assert status in (0, 1, 3) or shows_error, context
                assert "Traceback" not in err, context
                assert doctest.OutputChecker().check_output(command["output"], got, FLAGS), context


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_page(page, upton):
    run_page(page.read_text("utf-8"), named(page), upton)


@pytest.mark.parametrize("source", SOURCES, ids=named)
def test_docstrings(source):
    parts = [part for part in source.relative_to(ROOT).with_suffix("").parts if part != "__init__"]
    module = importlib.import_module(".".join(["upton", *parts[parts[0] == "app" :]]))
    tests = [test for test in doctest.DocTestFinder().find(module) if test.examples]
    assert sum(len(test.examples) for test in tests), "doctest does not find the examples"
    for test in tests:
        run_doctest(test)


@pytest.mark.parametrize(
    "page",
    [
        "```pycon\n>>> 1 + 1\n3\n```",
        '```console\n$ upton convert "a <- b"\na -> b\n```',
        "```console\n$ upton convert missing.txt\n...\n```",
        "```console\n$ echo 'a <- b' | upton convert -\na -> b\n```",
    ],
)
def test_a_wrong_example_fails(page, upton):
    with pytest.raises(AssertionError):
        run_page(page, "page", upton)
