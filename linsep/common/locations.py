"""Where linsep keeps and finds things outside a run's folder."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parents[1]


def cache_folder() -> Path:
    return Path(os.environ.get("LINSEP_CACHE") or platformdirs.user_cache_dir("linsep"))


def downloads_folder() -> Path:
    return cache_folder() / "downloads"


def tasks_folder() -> Path:
    return cache_folder() / "tasks"


def plugins_folder() -> Path:
    return cache_folder() / "plugins"


def compiled_folders() -> list[Path]:
    """For numba's machine code. The first that can be written to is used."""
    beside_the_code = Path(os.environ.get("NUMBA_CACHE_DIR") or PACKAGE / "__pycache__")
    return [beside_the_code, cache_folder() / "compiled"]


def shipped_configs() -> dict[str, Path]:
    """A wheel holds the configs inside the package; a checkout holds them beside it."""
    folder = PACKAGE / "configs" if (PACKAGE / "configs").is_dir() else PACKAGE.parent / "configs"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}
