"""A user's own Python files, held as text to be hashed, stored and sent to workers."""

import ast
import importlib.util
import os
import re
import sys
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from types import ModuleType

from linsep.common.atomic import write_atomically
from linsep.common.locations import plugins_folder
from linsep.common.sources import digest, files_of, imports_of

_active: dict[Path, ModuleType] = {}


@dataclass(frozen=True)
class Plugin:
    entry: str  # a key of `sources`
    # The file, those below its folder that it imports, and data that they find by `__file__`.
    sources: dict[str, str]
    imports: tuple[str, ...]  # the other dotted names that they import

    @classmethod
    def read(cls, root: Path, entry: str, text: str | None = None) -> "Plugin":
        """`text` is the entry's source, if it is not on disk."""
        sources: dict[str, str] = {}
        imports: set[str] = set()
        waiting = files_of(root, entry.removesuffix(".py").split("/")) or [entry]
        while waiting:
            if (name := waiting.pop()) in sources:
                continue
            sources[name] = text if name == entry and text else _source_at(root / name)
            tree = ast.parse(sources[name], name)
            if "__file__" in sources[name]:
                sources |= dict(_data_beside(root, name, tree))
            for module in imported_names(tree, name):
                if module[0] != "linsep" and (files := files_of(root, module)):
                    waiting += files
                elif module[0] not in sys.stdlib_module_names:
                    imports.add(".".join(module))
        return cls(entry, sources, tuple(sorted(imports)))

    @cached_property
    def key(self) -> str:
        return digest(self.entry, self.sources)[:16]

    def write(self, folder: Path) -> None:
        for name, source in self.sources.items():
            path, content = folder / name, source.encode(errors="surrogateescape")
            if not path.exists() or path.read_bytes() != content:
                write_atomically(path, content)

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


def imported_names(tree: ast.AST, file: str) -> Iterator[list[str]]:
    """After `import linsep`, `linsep.SVM` counts as an import, and any other use as `linsep.*`."""
    yield from imports_of(tree, file)
    nodes = list(ast.walk(tree))
    aliases = {
        alias.asname or "linsep"
        for node in nodes
        if isinstance(node, ast.Import)
        for alias in node.names
        if alias.name == "linsep" or (alias.name.startswith("linsep.") and not alias.asname)
    }
    attributes = {node.value: node.attr for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in aliases:
            yield ["linsep", attributes.get(node, "*")]


def _source_at(path: Path) -> str:
    with tokenize.open(path) as file:
        return file.read()


def _data_beside(root: Path, file: str, tree: ast.AST) -> Iterator[tuple[str, str]]:
    """Workers run a copy, in which `Path(__file__).parent / "weights.txt"` must exist too."""
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    for text in {value for value in constants if isinstance(value, str)}:
        name = PurePosixPath(file).parent / text
        is_below = not Path(name).anchor and ".." not in Path(name).parts
        if is_below and name.suffix != ".py" and os.path.isfile(root / name):
            yield str(name), (root / name).read_bytes().decode(errors="surrogateescape")


def plugin_at(source: str, folder: Path) -> Plugin | None:
    """A file, or a module that lies beside the config. None for an installed module."""
    if source.endswith(".py"):
        path = folder / source
        if stored := re.fullmatch(r"(plugins/[0-9a-f]{8})/(.+)", source):  # in a run's folder
            return Plugin.read(folder / stored[1], stored[2])
        return Plugin.read(path.parent, path.name)
    if source.partition(".")[0] == "linsep":  # in a clone, the package itself lies there
        return None
    stem = source.replace(".", "/")
    entries = [name for name in (f"{stem}.py", f"{stem}/__init__.py") if (folder / name).is_file()]
    return Plugin.read(folder, entries[0]) if entries else None
