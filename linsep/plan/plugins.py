"""A user's own Python files, held as text to be hashed, stored and sent to workers."""

import ast
import importlib.util
import os
import sys
import tempfile
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType

from linsep.locations import plugins_folder
from linsep.plan.task import digest

_active: dict[Path, ModuleType] = {}


@dataclass(frozen=True)
class Plugin:
    entry: str  # a key of `sources`
    sources: dict[str, str]  # the file, and those below its folder that it imports
    libraries: tuple[str, ...]  # the other top-level names that they import

    @classmethod
    def read(cls, root: Path, entry: str) -> "Plugin":
        sources: dict[str, str] = {}
        libraries: set[str] = set()
        waiting = _files_of(root, entry.removesuffix(".py").split("/")) or [entry]
        while waiting:
            if (name := waiting.pop()) in sources:
                continue
            with tokenize.open(root / name) as file:
                sources[name] = file.read()
            for module in _imports(ast.parse(sources[name], name), name):
                files = _files_of(root, module)
                waiting += files
                if not files and not (root / module[0]).is_dir():
                    libraries.add(module[0])
        return cls(entry, sources, tuple(sorted(libraries - sys.stdlib_module_names)))

    @cached_property
    def key(self) -> str:
        return digest(self.entry, self.sources)[:16]

    def write(self, folder: Path) -> None:
        for name, source in self.sources.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists() or path.read_bytes() != source.encode():
                # Workers unpack the same plug-in at once, and none may import half a file.
                with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
                    file.write(source.encode())
                os.replace(file.name, path)

    @property
    def unpacked(self) -> Path:
        """Exists once this very code has been run here."""
        return plugins_folder() / self.key

    def load(self) -> ModuleType:
        """Import from a copy named by its hash, so that what runs is exactly what was hashed."""
        folder = self.unpacked
        if folder not in _active:
            _forget_loaded_plugins()
            self.write(folder)
            sys.path.insert(0, str(folder))
            importlib.invalidate_caches()
            _active[folder] = ModuleType("unfinished")
            try:
                _active[folder] = self._import(folder)
            except BaseException:
                _forget_loaded_plugins()
                raise
        return _active[folder]

    def _import(self, folder: Path) -> ModuleType:
        name = self.entry.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if "/" in self.entry:
            return importlib.import_module(name)
        if name in sys.modules or name in sys.stdlib_module_names:
            name = f"{name}_{self.key}"
        spec = importlib.util.spec_from_file_location(name, folder / self.entry)
        assert spec is not None and spec.loader is not None
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module


def _forget_loaded_plugins() -> None:
    """Two plug-ins, or two versions of one, may each have a `helpers.py`."""
    for folder in _active:
        sys.path[:] = [entry for entry in sys.path if entry != str(folder)]
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(folder)):
                del sys.modules[name]
    _active.clear()


def _imports(tree: ast.AST, file: str) -> Iterator[list[str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.split("/")[: -node.level] if node.level else []
            module = package + (node.module.split(".") if node.module else [])
            yield from ([*module, alias.name] for alias in node.names)


def _files_of(root: Path, module: list[str]) -> list[str]:
    stems = ["/".join(module[:depth]) for depth in range(1, len(module) + 1)]
    names = [name for stem in stems for name in (f"{stem}.py", f"{stem}/__init__.py")]
    return [name for name in names if (root / name).is_file()]
