"""Files of named arrays: MATLAB's .mat and NumPy's .npz."""

from io import BytesIO
from math import prod
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse

from linsep.data.formats.raw_table import RawTable, cells_from, numbered
from linsep.data.limits import check_bytes, check_shape
from linsep.errors import InputError

_FEATURE_NAMES = ("x", "data", "features", "fea")
_LABEL_NAMES = ("y", "label", "labels", "target", "class", "gnd")


def read_npz(source: str, content: bytes) -> RawTable:
    arrays, pickled = {}, []
    with np.load(BytesIO(content), allow_pickle=False) as archive:
        for name in archive.files:
            try:
                arrays[name] = np.asarray(archive[name])
            except ValueError as error:
                if "pickle" not in str(error):
                    raise
                pickled.append(name)
    needed = [name for name in pickled if name.lower() in _FEATURE_NAMES + _LABEL_NAMES]
    if needed or (pickled and not {"x", "y"} <= {name.lower() for name in arrays}):
        raise InputError(
            f"{source}: '{(needed or pickled)[0]}' is a pickle, which is not opened because it"
            " could run code. Save it as numbers or text, with .astype(float) or .astype(str)."
        )
    return _table(source, arrays)


def read_mat(source: str, content: bytes) -> RawTable:
    if content.startswith(b"MATLAB 7.3"):
        raise InputError(f"{source}: version 7.3 is not read. In MATLAB, save it with '-v7'.")
    listed = scipy.io.whosmat(BytesIO(content))
    check_bytes(source, sum(8 * prod(shape) for _, shape, kind in listed if kind != "sparse"))
    loaded = scipy.io.loadmat(BytesIO(content))
    return _table(
        source, {name: _plain(loaded[name]) for name, _, kind in listed if kind != "struct"}
    )


def _plain(array: Any) -> Any:
    """A cell array of words or numbers, as an array of text."""
    if array.dtype != object or any(np.size(cell) > 1 for cell in array.flat):
        return array
    words = [str(cell.item()) if cell.size else "" for cell in array.flat]
    return np.array(words).reshape(array.shape)


def _table(source: str, arrays: dict[str, Any]) -> RawTable:
    features, label = _roles(source, arrays)
    if label is not None and not _is_vector(arrays[label]):
        raise InputError(f"{source}: {_shapes(arrays)}. Make '{label}' one column of classes.")
    X, y = arrays[features], None if label is None else _dense(arrays[label]).ravel()
    X = X.reshape(-1, 1) if X.ndim == 1 else X
    for name in filter(None, (features, label)):
        if arrays[name].dtype.kind not in "biufUS" or X.ndim != 2 or 0 in X.shape:
            raise InputError(f"{source}: '{name}' is not a matrix of real numbers or of text.")
    notes = [f"The features are '{features}'." if label else f"The table is '{features}'."]
    if y is not None and len(y) != X.shape[0]:
        if len(y) != X.shape[1]:
            raise InputError(
                f"{source}: {_shapes(arrays)}, so '{label}' is not one label for each row of"
                f" '{features}'."
            )
        X, notes = X.T, [f"The features are '{features}', with a column for each row of data."]
    check_shape(source, *X.shape)
    X = _dense(X)
    columns = dict(zip(numbered(X.shape[1]), map(cells_from, X.T), strict=True))
    if y is not None:
        columns[str(label)] = cells_from(y)
    return RawTable(source, columns, np.arange(len(X)) + 1, tuple(notes), named=False, label=label)


def _roles(source: str, arrays: dict[str, Any]) -> tuple[str, str | None]:
    """Which array holds the features, and which, if any, the labels."""
    by_name = {name.lower(): name for name in arrays}
    label = next((by_name[name] for name in _LABEL_NAMES if name in by_name), None)
    features = next((by_name[name] for name in _FEATURE_NAMES if name in by_name), None)
    if features is None:
        matrices = [name for name in arrays if not _is_vector(arrays[name]) or len(arrays) == 1]
        if len(matrices) != 1:
            raise InputError(
                f"{source}: {_shapes(arrays)}. Save the features as X and the labels as y, or one"
                " matrix with the label last. Test rows go in a second file, under `test:`."
            )
        features = matrices[0]
    if label is None:
        rows = arrays[features].shape[:1]
        vectors = [n for n, a in arrays.items() if _is_vector(a) and (prod(a.shape),) == rows]
        label = vectors[0] if len(vectors) == 1 else None
    return features, None if label == features else label


def _is_vector(array: Any) -> bool:
    return prod(array.shape) == max(array.shape, default=1)


def _dense(array: Any) -> np.ndarray:
    array = array.toarray() if scipy.sparse.issparse(array) else array
    return array.astype(str) if array.dtype.kind == "S" else array


def _shapes(arrays: dict[str, Any]) -> str:
    listed = [f"'{name}' ({' × '.join(map(str, array.shape))})" for name, array in arrays.items()]
    return f"it holds {', '.join(listed[:10]) or 'no matrix'}"
