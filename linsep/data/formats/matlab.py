"""The variables of a .mat file, as arrays. The field of a struct is named as in `data.X`."""

from collections.abc import Iterator
from io import BytesIO
from math import prod
from typing import TYPE_CHECKING

import numpy as np
import scipy.io
import scipy.sparse

from linsep.data.formats.arrays import Array, Arrays
from linsep.data.limits import check_bytes

if TYPE_CHECKING:
    import h5py

_OPAQUE = np.empty((0, 0), object)  # stands for a table, a function or another object


def matlab_variables(source: str, content: bytes) -> Arrays:
    if content.startswith(b"MATLAB 7.3") or content[512:516] == b"\x89HDF":
        import h5py

        with h5py.File(BytesIO(content)) as file:
            sizes: list[int] = []
            file.visititems(lambda _, item: sizes.append(getattr(item, "nbytes", 0)))
            check_bytes(source, sum(sizes))
            return dict(_hdf5_variables(file, ""))
    variables = {}
    # Listing a MATLAB string or table fails, so each variable is taken by itself.
    is_version_5 = scipy.io.matlab.matfile_version(BytesIO(content))[0] == 1
    whole, size = [("", BytesIO(content))], 0
    for name, part in scipy.io.matlab.varmats_from_mat(whole[0][1]) if is_version_5 else whole:
        if name == "None":  # SciPy's name for any object
            variables["a MATLAB object"] = _OPAQUE
        elif name or not is_version_5:  # the variable without a name holds the objects' contents
            listed = scipy.io.whosmat(part)
            size += sum(8 * prod(shape) for _, shape, kind in listed if kind != "sparse")
            check_bytes(source, size)
            for key, array in scipy.io.loadmat(part).items():
                variables.update(() if key.startswith("__") else _fields(key, array))
    return variables


def _fields(name: str, array: Array) -> Iterator[tuple[str, Array]]:
    if isinstance(array, scipy.io.matlab.MatlabOpaque):
        yield name, _OPAQUE
    elif array.dtype.names and array.size == 1:
        for field in array.dtype.names:
            yield from _fields(f"{name}.{field}", array[field].item())
    else:
        yield name, _cells_as_text(array)


def _cells_as_text(array: Array) -> Array:
    """A cell array of words or numbers, as an array of text. Any other array stays as it is."""
    if array.dtype != object or not all(
        isinstance(c, np.ndarray) and c.size < 2 for c in array.flat
    ):
        return array
    words = [str(cell.item()) if cell.size else "" for cell in array.flat]
    return np.array(words).reshape(array.shape)


def _hdf5_variables(group: "h5py.Group", prefix: str) -> Iterator[tuple[str, Array]]:
    import h5py

    for name in group:
        if name.startswith("#") or not isinstance(group.get(name, getlink=True), h5py.HardLink):
            continue  # MATLAB's own bookkeeping, or a link out of the file
        item = group[name]
        if isinstance(item, h5py.Group) and "MATLAB_sparse" not in item.attrs:
            yield from _hdf5_variables(item, f"{prefix}{name}.")
        else:
            yield prefix + name, _hdf5_array(item)


def _hdf5_array(item: "h5py.Dataset | h5py.Group") -> Array:
    """Version 7.3 stores each array transposed, text as UTF-16, and cells as references."""
    kind = item.attrs.get("MATLAB_class", b"")
    if "MATLAB_sparse" in item.attrs:
        shape = int(item.attrs["MATLAB_sparse"]), len(item["jc"]) - 1
        if "data" not in item:
            return scipy.sparse.csc_array(shape)
        return scipy.sparse.csc_array(tuple(item[part][()] for part in ("data", "ir", "jc")), shape)
    if "MATLAB_object_decode" in item.attrs or not hasattr(item, "dtype") or item.external:
        return _OPAQUE
    if item.attrs.get("MATLAB_empty"):
        return np.empty((0, 0))
    array = np.asarray(item[()]).T
    if kind == b"char":
        return np.array([row.astype("<u2").tobytes().decode("utf-16-le") for row in array])
    if kind == b"cell":
        cells = np.empty(array.shape, object)
        for place, reference in np.ndenumerate(array):
            cells[place] = _hdf5_array(item.file[reference])
        return _cells_as_text(cells)
    return array
