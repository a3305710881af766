import numpy as np
import pytest
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

from tests.data.samples import (
    FULL,
    IS_ILL,
)


@pytest.mark.parametrize("zero_based", [True, False])
def test_libsvm_with_no_extension(read, tmp_path, zero_based):
    path = str(tmp_path / "a9a")
    dump_svmlight_file(FULL, 2 * IS_ILL - 1, path, zero_based=zero_based, comment="toy")
    np.testing.assert_allclose(read(None, "a9a").X, FULL, rtol=1e-15)
    np.testing.assert_array_equal(read(None, "a9a").y, IS_ILL)


@pytest.mark.parametrize(
    ("line", "message"),
    [("1 1:x", "row 4"), ("1 3:1 2:1", "row 4"), ("1 1:inf", "row 4"), ("1 999999999:1", "limit")],
)
def test_libsvm_faults(refusal, line, message):
    assert message in refusal(f"+1 1:2 2:1\n-1 2:1\n+1 1:1\n{line}\n-1 1:3\n", "a")


def test_exponents_query_ids_and_empty_rows_agree_with_scikit_learn(read, tmp_path):
    data = read(
        "1E0 qid:1 1:1.26E-01 3:-2e+2 # a\n-1 qid:1\n1 qid:2\t2:.5  3:7.\n-1 qid:2 1:+3\n", "a"
    )
    X, y = load_svmlight_file(tmp_path / "a")
    np.testing.assert_array_equal(data.X, X.toarray())
    assert [float(data.classes[code]) for code in data.y] == y.tolist()


def test_several_labels_in_a_row_are_refused(refusal):
    assert "row 1: '1,2 1:5 2:1' is not LIBSVM's" in refusal("1,2 1:5 2:1\n2,3 1:4 2:7\n", "a")
