"""The part of a task's cache key that stands for code: all that can move its score, and no more."""

import ast
import hashlib
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from linsep.common.locations import PACKAGE
from linsep.common.sources import digest, hash_of, own_files, with_imports
from linsep.plan.method import KNOWN_PACKAGES, Method
from linsep.plan.plugins import Plugin, imported_names
from linsep.plan.provenance import NUMERIC_LIBRARIES, library_imports, top_package, versions

_PROTOCOLS = "evaluate/protocols.py"
_REGISTRY = "algorithms/registry.py"
# The readers' output is covered by the data's fingerprint, and the others compute nothing.
_MOVES_NO_SCORE = (
    *("data/catalogue/", "data/columns/", "data/formats/", "plan/plugins.py"),
    *("common/atomic.py", "common/errors.py", "common/locations.py", "common/resources.py"),
    *("common/wording.py", "solvers/compiled.py"),
)


def code_key(method: Method) -> str:
    """Changes when any code that can move the method's scores does."""
    built_in, libraries, files = _dependencies(method)
    plugins = sorted(plugin.key for plugin in method.plugins.values())
    numeric = [versions()[name] for name in NUMERIC_LIBRARIES]
    return digest(numeric, built_in, hash_of(files), plugins, libraries)


def own_files_of(method: Method) -> set[str]:
    """The files of linsep's on which the method's tasks depend."""
    return _dependencies(method)[2]


def _dependencies(method: Method) -> tuple[list[str], dict[str, str], set[str]]:
    built_in = [
        f"{found.__module__}.{found.__name__}"
        for found in (method.estimator_class(name) for name in method.names if ":" not in name)
    ]
    imports = library_imports(method).union(built_in)
    libraries = {}
    for library in sorted(set(map(top_package, imports)) - KNOWN_PACKAGES):
        libraries[library], from_linsep = _library_code(library)
        imports |= from_linsep
    files = with_imports(
        (file for name in imports for file in _files_behind(name)), _moves_no_score
    )
    if _REGISTRY in files:  # code that looks algorithms up by name may use any of them
        files = with_imports([*files, *_every_algorithm()], _moves_no_score)
    protocols = with_imports([_PROTOCOLS], lambda file: file == _REGISTRY or _moves_no_score(file))
    return built_in, libraries, files | protocols


def _moves_no_score(file: str) -> bool:
    return file.startswith(_MOVES_NO_SCORE)


def _every_algorithm() -> Iterator[str]:
    paths = (PACKAGE / "algorithms").rglob("*.py")
    return (path.relative_to(PACKAGE).as_posix() for path in paths)


def _files_behind(name: str) -> list[str]:
    if name in ("linsep.*", "linsep.algorithms"):
        return [_REGISTRY]
    package = import_module("linsep")
    if name.startswith("linsep.") and (exported := name.split(".")[1]) in package.__all__:
        return own_files(getattr(package, exported).__module__)
    return own_files(name)


def _library_code(name: str) -> tuple[str, set[str]]:
    """A hash of its files, since an edit changes no version, and what it imports from linsep."""
    spec = find_spec(name)
    if spec is None:
        return "", set()
    if spec.submodule_search_locations:
        folders = map(Path, spec.submodule_search_locations)
        code = (".py", ".so", ".pyd")
        files = [path for folder in folders for path in folder.rglob("*") if path.suffix in code]
        return _hash_and_imports(files)
    path = Path(spec.origin or "")
    if path.suffix != ".py" or path.parent.name == "site-packages":
        return _hash_and_imports([path] if path.is_file() else [])
    plugin = Plugin.read(path.parent, path.name)
    return plugin.key, {name for name in plugin.imports if top_package(name) == "linsep"}


def _hash_and_imports(paths: list[Path]) -> tuple[str, set[str]]:
    hashed, imports = hashlib.sha256(), set()
    for path in sorted(paths, key=Path.as_posix):
        content = path.read_bytes()
        if path.suffix == ".py":
            content = content.replace(b"\r\n", b"\n")
            if b"linsep" in content:
                with suppress(SyntaxError):
                    names = imported_names(ast.parse(content), path.name)
                    imports |= {".".join(name) for name in names if name[0] == "linsep"}
        hashed.update(path.name.encode() + content)
    return hashed.hexdigest(), imports
