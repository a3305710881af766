"""Which of linsep's source files a piece of code depends on, found without running it."""

import ast
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from linsep.common.locations import PACKAGE


def imports_of(tree: ast.AST, file: str) -> Iterator[list[str]]:
    """Each imported name, split at its dots. `file` is the path below the import root."""
    if isinstance(tree, ast.Import):
        yield from (alias.name.split(".") for alias in tree.names)
    elif isinstance(tree, ast.ImportFrom):
        package = file.split("/")[: -tree.level] if tree.level else []
        module = package + (tree.module.split(".") if tree.module else [])
        yield from ([*module, alias.name] for alias in tree.names)
    elif isinstance(tree, ast.If) and getattr(tree.test, "id", "") == "TYPE_CHECKING":
        for node in tree.orelse:
            yield from imports_of(node, file)
    else:
        for block in ("body", "orelse", "handlers", "finalbody", "cases"):
            for node in getattr(tree, block, ()):
                yield from imports_of(node, file)


def files_of(root: Path, module: list[str]) -> list[str]:
    """The files below `root` that Python runs to import a name: its packages', then its own."""
    stems = ["/".join(module[:depth]) for depth in range(1, len(module) + 1)]
    names = [name for stem in stems for name in (f"{stem}.py", f"{stem}/__init__.py")]
    return [name for name in names if (root / name).is_file()]


def own_files(module: str) -> list[str]:
    """As paths below the package, without its own __init__.py, which only lists names."""
    top, *rest = module.split(".")
    return files_of(PACKAGE, rest) if top == "linsep" else []


def with_imports(files: Iterable[str], skip: Callable[[str], bool] = lambda _: False) -> set[str]:
    """Files of linsep's, and all that they import from it, directly or not."""
    found: set[str] = set()
    waiting = list(files)
    while waiting:
        if (file := waiting.pop()) not in found and not skip(file):
            found.add(file)
            waiting += _imported_by(file, text_of(file))
    return found


def digest(*parts: object) -> str:
    """A hash of JSON-ready values that ignores the order of keys."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def hash_of(files: Iterable[str]) -> str:
    texts = (f"{file}\0{text_of(file)}\0" for file in sorted(files))
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def text_of(file: str) -> str:
    """Read as text, so that a checkout with CRLF line ends hashes like any other."""
    return (PACKAGE / file).read_text(encoding="utf-8")


@cache
def _imported_by(file: str, text: str) -> set[str]:
    imported = imports_of(ast.parse(text), f"linsep/{file}")
    return {found for module in imported for found in own_files(".".join(module))}
