import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_docs_show_what_the_examples_print(tmp_path, capsys):
    runpy.run_path(EXAMPLES / "idgraphs_examples.py")["main"](out=tmp_path)
    page = (EXAMPLES.parent / "docs" / "idgraphs-experiments.md").read_text(encoding="utf-8")
    printed = capsys.readouterr().out.splitlines()
    assert "| 5 | 24 | 18 | 14 | 9 |" in printed and set(printed) <= set(page.splitlines())


def test_idgraphs_returns_the_true_number(tmp_path, capsys):
    pytest.importorskip("matplotlib")
    runpy.run_path(EXAMPLES / "idgraphs_study.py")["main"](quick=True, out=tmp_path)
    rows = capsys.readouterr().out.splitlines()[2:]
    assert len(rows) == 8 and all(row.endswith("(100.0%) |") for row in rows)
    assert len(list(tmp_path.glob("*.png"))) == 2
