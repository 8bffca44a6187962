import numpy as np
import pandas
import pytest
from hypothesis import given
from scipy.stats import linregress, t

from support import sachs
from support.effects import g_formula, random_covariance, random_query
from support.pdags import random_pdag, rngs
from upton.core.data import moments
from upton.core.data.estimation import estimate_effects, student_bound
from upton.core.errors import InputError
from upton.core.graph import Graph
from upton.core.mpdag.extension import extension

# The model behind Table 2 of Guo and Perković.
NAMES = ["A1", "A2", "V", "Y"]
SLOPES = np.array([[0, 1, 1, 2], [0, 0, 2, 1], [0, 0, 0, 0], [0, 0, 0, 0]])
TOTAL = np.linalg.inv(np.eye(4) - SLOPES)
CLASS = Graph("A1 -- A2 -- V -- A1 -- Y -- A2")


def sample(rows=200):
    return pandas.DataFrame(np.random.default_rng(0).normal(size=(rows, 4)) @ TOTAL, columns=NAMES)


def table(estimates, field="value"):
    return np.array([[list(row.values()) for row in getattr(e, field).values()] for e in estimates])


@pytest.mark.parametrize(
    ("treatment", "truth"),
    [(["A1"], [[0], [1.8], [2], [3]]), (["A1", "A2"], [[0, 0], [0, 2], [2, 1], [3, 0]])],
)
def test_table_2(treatment, truth):
    found = estimate_effects(CLASS, treatment, "Y", covariance=TOTAL.T @ TOTAL, names=NAMES)
    assert sorted(table(found)[:, 0].round(9).tolist()) == truth
    assert found[0].standard_error is found[0].interval is None


def test_sachs_agrees_with_eff2():
    found = estimate_effects(
        sachs.CPDAG, "plc", "akt", covariance=sachs.COVARIANCE, names=sachs.NAMES
    )
    eff2 = [0.00188756, -0.00165483, 0.01601064, 0.01293097, 0.00358689, 0.00307967]
    assert sorted(table(found).ravel()) == pytest.approx(sorted(eff2), abs=6e-9)


@given(rngs)
def test_the_exact_covariance_gives_each_dags_effect(rng):
    g, query = random_pdag(rng, 6), random_query(rng, 6)
    covariance = random_covariance(rng, 6, extension(g).directed)
    found = estimate_effects(g, *query, covariance=covariance, names=range(6))
    for estimate, value in zip(found, table(found), strict=True):
        truth = g_formula(covariance, extension(estimate.effect.graph).directed, *query)
        assert np.allclose(value.T, truth[: len(query[0])])


def test_one_regression_has_the_textbook_interval():
    data = sample(8)
    [found] = estimate_effects("A1 -> Y", "A1", "Y", data, level=0.9)
    fit = linregress(data["A1"], data["Y"])
    margin = fit.stderr * t.ppf(0.95, 6)
    assert found.standard_error["Y"]["A1"] == pytest.approx(fit.stderr)
    assert found.interval["Y"]["A1"] == pytest.approx([fit.slope - margin, fit.slope + margin])


@pytest.mark.parametrize("noise", ["normal", "exponential"])
def test_intervals_cover_a_joint_effect_that_has_no_adjustment_set(noise):
    slopes = {"za": 1, "zm": 0.5, "zn": 1, "am": 1, "an": -1, "mn": 0.7, "mb": 1, "by": 1, "ny": 2}
    g, names = Graph("a -> m -- n <- a; z -> a; m <- z -> n; m -> b -> y <- n"), list("zamnby")
    weights = np.array([[slopes.get(u + v, 0) for v in names] for u in names])
    total, rng, hits = np.linalg.inv(np.eye(6) - weights), np.random.default_rng(1), []
    for _ in range(1000):
        data = getattr(rng, noise)(size=(150, 6)) @ total
        [found] = estimate_effects(g, ["a", "b"], "y", data, names=names)
        low, high = table([found], "interval")[0, 0].T
        hits.append((low <= [-0.6, 1]) & (high >= [-0.6, 1]))
    assert found.effect.adjustment is None
    assert np.mean(hits, axis=0) == pytest.approx([0.95, 0.95], abs=0.02)


def test_every_form_of_the_data_gives_one_answer(tmp_path, monkeypatch):
    data = sample()
    expected = table(estimate_effects(CLASS, "A1", "Y", data), "interval")
    shuffled = data[["Y", "V", "A1", "A2"]]
    shuffled.assign(note="text").to_csv(tmp_path / "data.csv", index=False)
    monkeypatch.setattr(moments, "CELLS_PER_BLOCK", 28)
    for source in (
        {"data": shuffled + 1e6},
        {"data": shuffled.assign(V=data["V"] * 1e-9, A2=data["A2"] * 1e9)},
        {"data": shuffled.to_numpy(), "names": shuffled.columns},
        {"data": tmp_path / "data.csv"},
        {"covariance": shuffled.cov(), "rows": 200},
    ):
        assert np.allclose(
            table(estimate_effects(CLASS, "A1", "Y", **source), "interval"), expected
        )


def test_more_columns_than_rows():
    chain = Graph(directed=[(i, i + 1) for i in range(29)])
    data = np.random.default_rng(0).normal(size=(10, 30))
    [found] = estimate_effects(chain, 20, 21, data, names=range(30))
    assert found.value[21][20] == pytest.approx(linregress(data[:, 20], data[:, 21]).slope)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data.drop(columns="V"), "no column 'V'"),
        (lambda data: data.assign(V="high"), "'V' holds 'high'"),
        (lambda data: data.assign(V=data["V"].shift()), "'V' has a missing"),
        (lambda data: data.assign(V=0.1), "'V' is constant"),
        (lambda data: data.assign(V=data["A1"] - 3 * data["A2"]), "'A1', 'A2', 'V' are collinear"),
        (lambda data: data.assign(V=data["V"] * 1e200), "'V' is too large"),
        (lambda data: data[:2], "Too few rows"),
        (lambda data: data[:3], "Too few rows: there are 3, and regressing"),
    ],
)
def test_bad_data(spoil, message):
    with pytest.raises(InputError, match=message):
        estimate_effects(CLASS, "A1", "Y", spoil(sample()))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either data or"),
        ({"data": sample(), "covariance": sample().cov()}, "either data or"),
        ({"data": sample(), "rows": 5}, "goes with a covariance"),
        ({"covariance": sample().cov(), "rows": 2.5}, "whole number"),
        ({"data": sample(), "level": 95}, "between 0 and 1"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        estimate_effects(CLASS, "A1", "Y", **options)


@pytest.mark.parametrize("freedom", [1, 2, 3, 10, 58, 59, 1000, 10**6, 10**12])
def test_students_t_agrees_with_scipy(freedom):
    for level in (0.01, 0.5, 0.95, 0.999, 0.999999):
        expected = t.ppf((1 + level) / 2, freedom)
        assert student_bound(freedom, level) == pytest.approx(expected, rel=1e-7)


def test_names_stay_text_in_a_notebook():
    data = sample().rename(columns={"A1": "<b>"})
    [found] = estimate_effects(Graph(directed=[("<b>", "Y")]), "<b>", "Y", data)
    assert "&lt;b&gt;" in found._repr_html_() and "<b>" not in found._repr_html_()
