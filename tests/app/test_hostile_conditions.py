"""Closed pipes, unwritable and precious files, Ctrl-C, full disks and lost schedulers."""

import errno
import os
import stat
import subprocess
import sys

import pytest

from upton import InputError, check, prove, prove_all
from upton.cli.main import COMMANDS, run
from upton.core.files import write_text
from upton.solver.proving.prover import Prover
from upton.solver.runs.runner import Task
from upton.solver.runs.workers import Workers

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals, pipes and limits")

CHAIN = "a -> b; b -> c"
EXAMPLES = {
    "list": [],
    "prove": ["left-weak-union"],
    "check": ["certificate"],
    "hunt": ["left-weak-union", "--nodes", "2", "--jobs", "1"],
    "classes": ["--nodes", "2"],
    "regress": ["--up-to", "2", "--only", "cpdag", "--jobs", "1"],
    "cpdag": [CHAIN],
    "orient": [CHAIN],
    "effects": [CHAIN, "--treatment", "a", "--outcome", "c"],
    "wright": [CHAIN, "--from", "a", "--to", "c"],
    "separated": [CHAIN, "--from", "a", "--to", "c"],
    "project": [CHAIN, "--latent", "b"],
    "greatest": [CHAIN],
    "equivalent": [CHAIN, CHAIN],
    "members": [CHAIN],
    "discover": ["paths.csv"],
    "simulate": [CHAIN, "--seed", "1", "--paths", "100", "--steps", "20"],
    "draw": [CHAIN],
    "convert": [CHAIN],
}
DRAWING = "prove hunt cpdag orient effects separated project greatest equivalent members discover"
OUTPUTS = [
    *((name, "--draw", "x.svg") for name in DRAWING.split()),
    ("prove", "--report", "x.html"),
    ("classes", "--export", "x.jsonl"),
    ("simulate", "--out", "x.csv"),
    ("draw", "--out", "x.svg"),
    ("convert", "--out", "x.dot"),
]
IDEA = """
from upton import DAG, Node, assume, claim, d_separated

@claim
def idea(g: DAG, a: Node, b: Node):
    assume(~(b <= g.descendants(a)))
    return d_separated(g, a, b, g.parents(a))
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def python(*arguments, **options):
    """In a process whose output is buffered, as it is by default."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONUNBUFFERED"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([sys.executable, *arguments], text=True, env=environment, **options)


class Failing:
    def __init__(self, error):
        self.error = error

    def write(self, text):
        raise self.error

    def flush(self):
        pass


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_that_cannot_print_ends_cleanly(name, monkeypatch, capsys):
    if name == "check":
        prove("left-weak-union", out="certificate")
    if name == "discover":
        run(["simulate", *EXAMPLES["simulate"], "--out", "paths.csv"])
    for error, status, message in [
        (BrokenPipeError(errno.EPIPE, "Broken pipe"), 141, ""),
        (OSError(errno.ENOSPC, "No space left"), 2, "upton: No space left.\n"),
        (KeyboardInterrupt(), 130, "upton: Interrupted.\n"),
        (MemoryError(), 3, "upton: Out of memory.\n"),
    ]:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", Failing(error))
            patch.setattr(sys, "stderr", sys.stderr)  # typer wraps it when a pipe breaks.
            assert run([name, *EXAMPLES[name]]) == status
        assert capsys.readouterr().err.endswith(message)


@pytest.mark.parametrize("name", ["cpdag", "simulate"])
def test_a_real_closed_pipe_is_silent(name):
    reader, writer = os.pipe()
    os.close(reader)
    done = python("-m", "upton", name, *EXAMPLES[name], stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


def test_closed_standard_streams_are_taken_as_empty():
    done = python("-m", "upton", "prove", "left-weak-union", preexec_fn=lambda: os.closerange(0, 3))
    assert done.returncode == 0


@pytest.mark.parametrize(("name", "option", "file"), OUTPUTS)
def test_an_unwritable_output_is_refused_before_any_work(upton, monkeypatch, name, option, file):
    def message(path):
        outcome = upton(name, *EXAMPLES[name], option, path)
        assert (outcome.status, outcome.out) == (2, "")
        return outcome.err

    assert "nowhere: No such file" in message(f"nowhere/{file}")
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda path, mode: False)  # Root may write anywhere.
        assert f"{file}: Permission denied" in message(file)
    os.makedirs(file)  # noqa: PTH103
    assert f"{file}: Is a directory" in message(file)


@pytest.mark.parametrize("name", ["convert", "simulate"])
@pytest.mark.parametrize("out", ["g.txt", "link.txt"])
def test_the_input_is_not_overwritten(upton, tmp_path, name, out):
    (tmp_path / "g.txt").write_text("a -> b  # precious")
    (tmp_path / "link.txt").symlink_to("g.txt")
    outcome = upton(name, "g.txt", "--out", out)
    assert (outcome.status, "is the input" in outcome.err) == (2, True)
    assert (tmp_path / "g.txt").read_text() == "a -> b  # precious"


def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    (file := tmp_path / "file").touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    write_text(link, "new")
    assert (link.is_symlink(), file.read_text()) == (True, "new")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_text(pipe, "text")
    assert (os.read(reader, 10), pipe.is_fifo()) == (b"text", True)
    os.close(reader)


def test_a_write_that_fails_halfway_leaves_the_old_file(tmp_path):
    import resource

    (tmp_path / "x.csv").write_text("old")
    done = python(
        *("-m", "upton", "simulate", CHAIN, "--out", "x.csv"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert (done.returncode, done.stderr) == (2, "upton: x.csv: File too large.\n")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_refused_run_leaves_the_certificate(tmp_path):
    (tmp_path / "idea.py").write_text(IDEA)
    (tmp_path / "edited.py").write_text(IDEA.replace("g.parents(a)", "g.ancestors(a) - a"))
    prove("idea.py", up_to=3, out="out")
    before = (tmp_path / "out" / "manifest.json").read_bytes()
    with pytest.raises(InputError, match="different claim"):
        prove("edited.py", up_to=3, out="out")
    assert (tmp_path / "out" / "manifest.json").read_bytes() == before


@pytest.mark.parametrize(("stop", "cases"), [(2, None), (4, None), (4, 2)])
def test_an_interrupted_run_leaves_the_certificate(monkeypatch, stop, cases):
    claims = "left-decomposition", "left-redundancy"
    prove_all(*claims, up_to=3, out="out")
    before, counterexample = str(check("out")), Prover._counterexample

    def interrupted(prover, result, size):
        if size == stop:
            raise KeyboardInterrupt
        return counterexample(prover, result, size)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Prover, "_counterexample", interrupted)
        prove_all(*claims, up_to=4, out="out", cases=cases, jobs=1)
    assert str(check("out")) == before
    prove_all(*claims, up_to=4, out="out")
    assert str(check("out")) == before.replace("3 nodes", "4 nodes")


def test_another_commands_folder_is_refused(upton):
    prove("left-weak-union", out="out")
    assert "another command" in upton("effects", *EXAMPLES["effects"], "--out", "out").err
    assert check("out").valid


def test_ctrl_c_stops_the_solver_every_time():
    script = """
import os, signal, subprocess
from itertools import combinations
from upton.solver.engines.budget import Budget
from upton.solver.engines.cadical import cadical

signal.signal(signal.SIGINT, signal.default_int_handler)
pigeons = [range(20 * p + 1, 20 * p + 21) for p in range(21)]
for _ in range(2):
    with cadical() as solver:
        solver.add(map(list, pigeons))
        solver.add([-x, -y] for p, q in combinations(pigeons, 2) for x, y in zip(p, q))
        try:
            subprocess.Popen(f"sleep 0.3; kill -INT {os.getpid()}", shell=True)
            solver.solve(Budget(30))
        except KeyboardInterrupt:
            print("stopped")
"""
    done = python("-c", script)
    assert (done.returncode, done.stdout) == (0, "stopped\nstopped\n")


def test_a_script_needs_no_main_guard(tmp_path):
    ending = "import upton\nprint(upton.prove(idea, up_to=3, cases=2, jobs=1).verdict)"
    (tmp_path / "script.py").write_text(IDEA + ending)
    done = python("script.py")
    assert (done.stdout, done.stderr) == ("holds\n", "")


def test_workers_that_cannot_start_leave_the_claim_undecided(monkeypatch):
    def broken(workers):
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")

    monkeypatch.setattr(Workers, "_executor", broken)
    result = prove("mu-greatest", cases=4)
    assert (result.verdict, "sent to a worker" in result.why) == ("undecided", True)


def test_a_lost_scheduler_leaves_the_claim_undecided(monkeypatch):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with distributed.LocalCluster(n_workers=0, **options) as cluster:
        answers = Task._answers

        def closing_first(task, named, left):
            if left:
                cluster.close()
            return answers(task, named, left)

        monkeypatch.setattr(Task, "_answers", closing_first)
        result = prove("mu-greatest", cases=4, scheduler=cluster.scheduler_address, timeout=20)
    assert (result.verdict, result.why) == ("undecided", "the connection to the scheduler was lost")
