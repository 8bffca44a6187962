import numpy as np
import pandas as pd
import pytest

from upton import InputError, read_paths

ARRAY = np.arange(12.0).reshape(2, 3, 2)
TABLE = {
    "y": [11, 1, 9, 3, 7, 5],
    "time": [2, 0, 1, 1, 0, 2],
    "x": [10, 0, 8, 2, 6, 4],
    "path": ["q", "p", "q", "p", "q", "p"],
}


def test_every_form_gives_the_same_paths(tmp_path):
    np.save(tmp_path / "paths.npy", ARRAY)
    pd.DataFrame(TABLE).to_csv(tmp_path / "paths.csv", sep=";", encoding="utf-8-sig")
    for paths in (
        read_paths(TABLE, ["x", "y"]),
        read_paths(pd.DataFrame(TABLE), ["x", "y"]),
        read_paths(tmp_path / "paths.csv", ["x", "y"]),
        read_paths(ARRAY, names=["x", "y"]),
        read_paths(ARRAY[:, ::-1].tolist(), names=["x", "y"], times=[2, 1, 0]),
        read_paths(tmp_path / "paths.npy", names=["x", "y"], times=[[0, 1, 2]] * 2),
    ):
        assert paths.names == ("x", "y")
        assert paths.starts.tolist() == [0, 3, 6]
        assert paths.times.tolist() == [0, 1, 2] * 2
        assert paths.values.tolist() == ARRAY.reshape(6, 2).tolist()


def without(name):
    return {key: column for key, column in TABLE.items() if key != name}


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (without("time"), {}, "no column 'time'"),
        (without("path"), {}, "no column 'path'"),
        ({"path": [1], "time": [1]}, {}, "no variables"),
        (TABLE | {"time": [2, 0, 2, 1, 0, 2]}, {}, "Path q has two rows at time 2"),
        (TABLE | {"x": [1, 2, None, 4, 5, 6]}, {}, "'x'"),
        (TABLE | {"x": [1, 2, "high", 4, 5, 6]}, {}, "'x' holds 'high'"),
        (TABLE, {"times": [0, 1, 2]}, "for an array"),
        (ARRAY[0], {}, r"not of shape \(3, 2\)"),
        (ARRAY, {"names": ["x", "x"]}, "2 distinct names"),
        (ARRAY, {"names": ["x", "time"]}, "own column 'time'"),
        (ARRAY, {"times": [0, 1]}, r"shape \(3,\) or \(2, 3\)"),
        (np.ma.masked_equal(ARRAY, 9), {}, "'X2' has a missing .* in path 1, at position 1"),
        (ARRAY * 1j, {}, "real numbers"),
        ([[[1], [2]], [[1]]], {}, "different lengths"),
    ],
)
def test_faults_are_named(source, options, message):
    with pytest.raises(InputError, match=message):
        read_paths(source, **options)


def test_a_pickle_is_not_loaded(tmp_path):
    np.save(tmp_path / "objects.npy", np.array([{}]))
    with pytest.raises(InputError, match=r"not a whole \.npy file of numbers"):
        read_paths(tmp_path / "objects.npy")
