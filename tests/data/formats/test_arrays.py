import struct

import h5py
import numpy as np
import pytest
import scipy.io
import scipy.sparse

from tests.data.samples import (
    FULL,
    IS_ILL,
    NUMBERS,
    PATIENTS,
    SHUFFLED,
    assert_holds,
    csv,
)

WORDS = PATIENTS["outcome"].to_numpy(str)
TABLE = np.column_stack([FULL, IS_ILL])


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": FULL, "y": IS_ILL},
        {"X": FULL.T, "Y": IS_ILL[:, None]},
        {"X": scipy.sparse.csc_matrix(FULL), "y": WORDS.astype(object), "about": {"year": 1}},
        {"A": FULL, "d": WORDS},
        {"heart": np.column_stack([FULL, IS_ILL])},
    ],
)
def test_mat(read, tmp_path, arrays):
    scipy.io.savemat(tmp_path / "a.mat", arrays)
    assert_holds(read(None, "a.mat"), FULL)


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": NUMBERS, "y": IS_ILL.astype(bool), "names": np.array(["a"], object)},
        {"arr_0": NUMBERS, "arr_1": WORDS.astype("S")},
        {"data": np.column_stack([NUMBERS, IS_ILL])},
    ],
)
def test_npz(read, tmp_path, arrays):
    np.savez(tmp_path / "a.npz", **arrays)
    assert_holds(read(None, "a.npz"), NUMBERS)


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"X": FULL, "y": WORDS.astype(object)}, "'y' is a pickle"),
        ({"X": FULL, "y": IS_ILL[1:]}, "not one label for each row"),
        ({"X": FULL, "y": np.eye(2)[IS_ILL]}, "one column of classes"),
        ({"X": FULL * 1j, "y": IS_ILL}, "not a matrix of real numbers"),
        ({"X": np.ones((24, 2, 2)), "y": IS_ILL}, "not a matrix"),
        ({"A": FULL, "B": FULL}, "`variables: [X, y]`"),
        ({"X": FULL, "y": np.where(np.arange(24) == 2, np.nan, IS_ILL)}, "row 3, column 'y'"),
    ],
)
def test_npz_faults(refusal, tmp_path, arrays, message):
    np.savez(tmp_path / "a.npz", **arrays)
    assert message in refusal(None, "a.npz")


@pytest.mark.parametrize(
    "arrays",
    [
        {"train": TABLE[:16], "test": TABLE[16:]},
        {"X": FULL[:16], "y": IS_ILL[:16], "Xtest": FULL[16:], "ytest": IS_ILL[16:]},
        {"test_x": FULL[16:], "test_y": IS_ILL[16:], "train_x": FULL[:16], "train_y": IS_ILL[:16]},
        {"train": {"X": FULL[:16], "y": IS_ILL[:16]}, "test": {"X": FULL[16:], "y": IS_ILL[16:]}},
    ],
)
def test_training_and_test_variables_are_a_fixed_pair(read, tmp_path, arrays):
    scipy.io.savemat(tmp_path / "a.mat", arrays)
    data = read(None, "a.mat")
    assert_holds(data, FULL)
    assert data.test_rows.tolist() == [False] * 16 + [True] * 8


def test_no_variable_is_ignored_in_silence(read, refusal, tmp_path):
    scipy.io.savemat(tmp_path / "a.mat", {"set": {"X": FULL, "y": IS_ILL}, "year": 2024})
    assert_holds(read(None, "a.mat"), FULL)
    assert "Not read: 'year' (1 × 1)" in " ".join(read(None, "a.mat").notes)
    arrays = {"X": FULL[:16], "y": IS_ILL[:16], "C": FULL[16:], "d": IS_ILL[16:]}
    scipy.io.savemat(tmp_path / "a.mat", arrays)
    assert "'C' (8 × 3)" in refusal(None, "a.mat")
    assert_holds(read(None, "a.mat", variables=["X", "y", "C", "d"]), FULL)
    assert len(read(None, "a.mat", variables="X").y) == 16
    assert "no variable 'Z'" in refusal(None, "a.mat", variables=["X", "Z"])
    scipy.io.savemat(tmp_path / "a.mat", {"A": FULL, "d": IS_ILL, "fold": SHUFFLED % 3})
    assert "Which are the labels" in refusal(None, "a.mat")


@pytest.mark.parametrize("labels", ["y.mat", "y.txt", "row.txt", "y.csv"])
def test_labels_in_a_second_file(read, refusal, tmp_path, labels):
    scipy.io.savemat(tmp_path / "x.mat", {"rows": FULL})
    scipy.io.savemat(tmp_path / "y.mat", {"rowlabel": IS_ILL})
    np.savetxt(tmp_path / "y.txt", IS_ILL, "%d")
    np.savetxt(tmp_path / "row.txt", IS_ILL[None], "%d")
    PATIENTS["outcome"].to_csv(tmp_path / "y.csv")
    assert_holds(read(None, "x.mat", labels=labels), FULL)
    pair = read(None, "x.mat", labels=labels, test="x.mat", test_labels=labels)
    assert pair.y.tolist() == IS_ILL.tolist() * 2
    assert "one label for each row" in refusal(csv(PATIENTS[:9]), labels=labels)
    assert "`test_labels:`" in refusal(None, "x.mat", labels=labels, test="x.mat")


@pytest.mark.parametrize("sparse", [False, True])
def test_version_7_3_with_a_struct_and_a_cell_array(read, tmp_path, sparse):
    with h5py.File(tmp_path / "a.mat", "w", userblock_size=512) as file:
        if sparse:
            X, group = scipy.sparse.csc_array(FULL), file.create_group("set/X")
            group.update(
                {"data": X.data, "ir": X.indices.astype("u8"), "jc": X.indptr.astype("u8")}
            )
            group.attrs["MATLAB_sparse"] = 24
        else:
            file["set/X"] = FULL.T
        for word in ("ill", "well"):
            file[f"#refs#/{word}"] = np.array([[ord(letter)] for letter in word], "u2")
            file[f"#refs#/{word}"].attrs["MATLAB_class"] = np.bytes_("char")
        references = [[file[f"#refs#/{word}"].ref for word in WORDS]]
        cells = file.create_dataset("set/y", data=references, dtype=h5py.ref_dtype)
        cells.attrs["MATLAB_class"] = np.bytes_("cell")
    assert_holds(read(None, "a.mat"), FULL)


def test_a_matlab_string_beside_the_data_is_passed_over(read, tmp_path):
    def element(kind, content):
        return struct.pack("<II", kind, len(content)) + content + bytes(-len(content) % 8)

    def matrix(array_class, *parts):
        return element(14, element(6, struct.pack("<II", array_class, 0)) + b"".join(parts))

    number = matrix(13, element(5, struct.pack("<ii", 1, 1)), element(1, b""), element(6, bytes(4)))
    string = matrix(17, element(1, b"about"), element(1, b"MCOS"), element(1, b"string"), number)
    scipy.io.savemat(tmp_path / "a.mat", {"X": FULL, "y": IS_ILL})
    data = read((tmp_path / "a.mat").read_bytes() + string + string + number, "a.mat")
    assert_holds(data, FULL)
    assert "Not read: 'a MATLAB object'" in " ".join(data.notes)
