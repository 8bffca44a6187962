"""Runs that are interrupted, lose a worker or fill the disk, and runs on a cluster."""

import errno
import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from upton import DG, InputError, Node, check, claim, prove
from upton.solver.runs import folder as folders
from upton.solver.runs.runner import Task

SPLIT = {"up_to": 3, "cases": 6, "reductions": False}


def records(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("case-*.json")}


def after_some_cases(monkeypatch, action):
    """Do this once, in the middle of the cases of `dmg-greatest` on three nodes."""
    finish = Task._finish

    def finishing(task, *arguments):
        finish(task, *arguments)
        if task.label == "dmg-greatest/3" and len(task.finished) == 3:
            monkeypatch.setattr(Task, "_finish", finish)
            action()

    monkeypatch.setattr(Task, "_finish", finishing)


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("option", ["out", "checkpoint"])
def test_an_interrupted_run_resumes_without_repeating_a_case(monkeypatch, tmp_path, option):
    after_some_cases(monkeypatch, interrupt)
    with pytest.raises(KeyboardInterrupt, match="no counterexample up to 2 nodes"):
        prove("dmg-greatest", **SPLIT, **{option: tmp_path})
    before = records(tmp_path)
    result = prove("dmg-greatest", **SPLIT, **{option: tmp_path})
    assert result.verdict == "holds"
    assert before.items() < records(tmp_path).items()
    if option == "out":
        assert check(tmp_path).valid
    else:
        assert "cases recorded by an earlier run" in result.rests_on
        assert not list(tmp_path.rglob("*.lrat"))


def test_a_full_disk_loses_no_finished_case(monkeypatch, tmp_path, upton):
    def full(path, text):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))

    command = "prove", "dmg-greatest", "--up-to=3", "--cases=6", "--checkpoint", tmp_path
    with monkeypatch.context() as patch:
        after_some_cases(patch, lambda: patch.setattr(folders, "write_text", full))
        outcome = upton(*command)
    assert outcome.status != 0
    assert "No space left" in outcome.out + outcome.err
    before = records(tmp_path)
    assert upton(*command).status == 0
    assert before.items() < records(tmp_path).items()


def local_workers(process):
    return [p for p in process.children(recursive=True) if "popen_loky" in " ".join(p.cmdline())]


def test_a_killed_worker_costs_only_time(monkeypatch):
    killed = []

    def kill():
        killed.append(local_workers(psutil.Process())[0])
        killed[0].kill()

    after_some_cases(monkeypatch, kill)
    assert prove("dmg-greatest", **SPLIT).verdict == "holds"
    assert killed


def test_work_on_another_claim_or_encoding_is_not_resumed(tmp_path):
    def mine(g: DG, v: Node):
        return v <= g.ancestors(v)

    prove(claim(mine), checkpoint=tmp_path)

    def mine(g: DG, v: Node):
        return v <= g.parents(v)

    with pytest.raises(InputError, match="different claim or encoding"):
        prove(claim(mine), checkpoint=tmp_path)
    with pytest.raises(InputError, match="cannot be resumed"):
        prove("meek-sound", checkpoint=tmp_path)


def test_a_folder_in_use_or_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="other files"):
        prove("meek-sound", out=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
    with (
        folders.run_folder(tmp_path / "run", {}, keeps_proofs=True),
        pytest.raises(InputError, match="Another run"),
    ):
        prove("meek-sound", out=tmp_path / "run")


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("sent", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_the_command(sent):
    arguments = "prove mu-greatest --up-to 12 --cases 4 --json".split()  # noqa: SIM905
    with subprocess.Popen(
        [sys.executable, "-m", "upton", *arguments], stdout=subprocess.PIPE
    ) as run:
        while not (workers := local_workers(psutil.Process(run.pid))):
            time.sleep(0.1)
        time.sleep(2)
        for _ in range(3):  # Nobody presses Ctrl-C just once.
            run.send_signal(getattr(signal, sent))
            time.sleep(0.05)
        printed = run.stdout.read()
    psutil.wait_procs(workers, timeout=30)
    assert not [w for w in workers if w.is_running() and w.status() != psutil.STATUS_ZOMBIE]
    if sent == "SIGINT":
        [result] = json.loads(printed)["results"]
        assert (run.returncode, result["verdict"], result["why"]) == (3, "undecided", "interrupted")


def test_a_cluster_runs_the_same_jobs_and_survives_losing_a_worker(monkeypatch, tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        victims = list(client.run(os.getpid).values())
        after_some_cases(monkeypatch, lambda: psutil.Process(victims.pop()).kill())
        result = prove("dmg-greatest", **SPLIT, scheduler=cluster.scheduler_address, out=tmp_path)
    assert len(victims) == 1
    assert result.verdict == "holds"
    assert check(tmp_path).valid
