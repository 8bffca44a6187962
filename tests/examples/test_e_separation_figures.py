import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_figure_2_has_twelve_members(tmp_path, capsys):
    runpy.run_path(EXAMPLES / "e_separation_figure_2.py")["main"](out=tmp_path)
    assert len(capsys.readouterr().out.splitlines()) == 12
    assert (tmp_path / "e-separation-figure-2.svg").stat().st_size


def test_figure_4_recovers_both_equations(tmp_path, capsys):
    pytest.importorskip("matplotlib")
    runpy.run_path(EXAMPLES / "e_separation_figure_4.py")["main"](quick=True, out=tmp_path)
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines()[2:]]
    assert [row[1] for row in rows] == ["2 of 2", "2 of 2"]
    assert (tmp_path / "e-separation-figure-4.png").read_bytes().startswith(b"\x89PNG")
